//! What SVG and HTML share: escaping, and the style sheets.

use std::fmt;

use trefoil_formats::printable;

pub(crate) const PALETTE: &str = include_str!("../assets/palette.css");
pub(crate) const PICTURE: &str = include_str!("../assets/picture.css");
const PRINT: &str = include_str!("../assets/print.css");

/// The shapes `#head`, `#tip`, `#nose`, `#scale` and `#blossom`, pointing up.
pub(crate) const SHAPES: &str = include_str!("../assets/flower.svg");

/// Text that stays text inside an element or a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            // XML forbids these two, even as references.
            '\u{fffe}' | '\u{ffff}' => write!(f, "{}", letter.escape_default()),
            _ => fmt::Write::write_char(f, letter),
        })
    }
}

/// The rules for the classes that `body` uses, light and then dark. Colours are written out, because
/// few programs besides browsers know CSS variables.
pub(crate) fn stylesheet(body: &str) -> String {
    let (rules, colours) = (rules_for(body, PICTURE), colours(PALETTE));
    let (light, dark) = colours.split_at(colours.len() / 2);
    format!("{}\n@media (prefers-color-scheme: dark) {{\n{}\n}}", paint(&rules, light), paint(&rules, dark))
}

/// The same in black, white and grey.
pub(crate) fn print_stylesheet(body: &str) -> String {
    paint(&format!("{}\n{}", rules_for(body, PICTURE), rules_for(body, PRINT)), &colours(PRINT))
}

fn rules_for(body: &str, sheet: &str) -> String {
    let classes = body.split("class=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let used: std::collections::HashSet<&str> = classes.flat_map(str::split_whitespace).collect();
    let rules: Vec<&str> = sheet
        .lines()
        .filter(|line| {
            line.strip_prefix('.')
                .and_then(|rule| rule.split(' ').next())
                .is_some_and(|class| used.contains(class))
        })
        .collect();
    rules.join("\n")
}

fn colours(sheet: &str) -> Vec<(&str, &str)> {
    sheet
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--")?.strip_suffix(';')?.split_once(": "))
        .collect()
}

fn paint(rules: &str, colours: &[(&str, &str)]) -> String {
    colours
        .iter()
        .fold(rules.into(), |rules, (name, colour)| rules.replace(&format!("var(--{name})"), colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_gets_both_its_colours() {
        let classes = PICTURE.lines().filter_map(|line| line.strip_prefix('.')?.split(' ').next());
        let names = classes.collect::<Vec<_>>().join(" ");
        let sheet = stylesheet(&format!("class=\"{names}\""));
        assert!(!sheet.contains("var("), "{sheet}");
        assert!(!print_stylesheet(&format!("class=\"{names}\"")).contains("var("));
        assert_eq!(sheet.matches(".card").count(), 2);
        assert!(!stylesheet("<g class=\"card\">").contains(".bar"));
    }
}
