//! What SVG and HTML share: escaping, and the style sheets.

use std::fmt;

use trefoil_formats::printable;

pub(crate) const PALETTE: &str = include_str!("../assets/palette.css");
pub(crate) const PICTURE: &str = include_str!("../assets/picture.css");

/// The shapes `#head`, `#tip` and `#blossom`, pointing up.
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
    let classes = body.split("class=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let used: std::collections::HashSet<&str> = classes.flat_map(str::split_whitespace).collect();
    let rules: Vec<&str> = PICTURE
        .lines()
        .filter(|line| {
            line.strip_prefix('.')
                .and_then(|rule| rule.split(' ').next())
                .is_some_and(|class| used.contains(class))
        })
        .collect();
    let colours: Vec<(&str, &str)> = PALETTE
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--")?.strip_suffix(';')?.split_once(": "))
        .collect();
    let (light, dark) = colours.split_at(colours.len() / 2);
    let paint = |colours: &[(&str, &str)]| {
        colours
            .iter()
            .fold(rules.join("\n"), |rules, (name, colour)| rules.replace(&format!("var(--{name})"), colour))
    };
    format!("{}\n@media (prefers-color-scheme: dark) {{\n{}\n}}", paint(light), paint(dark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_gets_both_its_colours() {
        let classes = PICTURE.lines().filter_map(|line| line.strip_prefix('.')?.split(' ').next());
        let sheet = stylesheet(&format!("class=\"{}\"", classes.collect::<Vec<_>>().join(" ")));
        assert!(!sheet.contains("var("), "{sheet}");
        assert_eq!(sheet.matches(".card").count(), 2);
        assert!(!stylesheet("<g class=\"card\">").contains(".bar"));
    }
}
