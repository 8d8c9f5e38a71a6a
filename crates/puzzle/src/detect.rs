//! Telling a file's format from its content, and finding where that content begins.

use trefoil_formats::text::{Source, TITLE_LINES, content_lines, from_slice, strip_keyword};
use trefoil_formats::toml::{self, Dialect, TopLevel, Tree, top_level};
use trefoil_formats::{Fault, Format, Parsed, ReadOptions, fail};
use trefoil_graph_io::{could_be_graph6, is_edge_list};

/// The formats that show in their first line, the least mistakable first.
const SIGNED: [Format; 8] = [
    Format::Nexus,
    Format::Tsplib,
    Format::Dot,
    Format::Toml,
    Format::Dimacs,
    Format::Newick,
    Format::Graph6,
    Format::Contest,
];

/// Beginnings of formats that have no reader, and would otherwise pass for lists of edges.
const FOREIGN: [(&str, &str); 7] = [
    ("{", "JSON"),
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("<!doctype", "HTML"),
    ("<svg", "SVG"),
    ("*vertices", "Pajek"),
    ("graph [", "GML"),
];

/// A file's format and parts.
pub struct Detected<'a> {
    /// The format.
    pub format: Format,
    /// The lines above the content that are not comments.
    pub title: Vec<&'a str>,
    /// The content.
    pub body: &'a str,
}

/// Finds a file's format and parts. `dialects` are those of every puzzle.
pub fn detect<'a>(
    text: &'a str,
    file_name: &str,
    options: &ReadOptions,
    dialects: &[Dialect],
) -> Parsed<Detected<'a>> {
    let lines: Vec<_> = content_lines(text).take(TITLE_LINES + 1).collect();
    let Some(&first) = lines.first() else {
        return Err(Fault::new("the file is empty, or has nothing but comments"));
    };
    let named = Format::of_file(file_name);
    let whole = |format| Detected { format, title: Vec::new(), body: text };
    let allowed = |format: Format| match options.format {
        Some(wanted) => format == wanted,
        None if format == Format::Contest => options.header != Some(true) && options.columns.is_none(),
        None => true,
    };
    if allowed(Format::Nexus) && strip_keyword(text.trim_start(), "#nexus").is_some() {
        return Ok(whole(Format::Nexus));
    }
    for (index, &line) in lines.iter().enumerate() {
        let body = from_slice(text, line);
        if let Some(format) =
            SIGNED.into_iter().find(|&format| allowed(format) && opens(format, line, body, dialects))
        {
            // A title such as `(draft)` or `n = 6` can look like the beginning of another format.
            let mistaken = options.format.is_none()
                && named != Some(format)
                && index == 0
                && match format {
                    Format::Newick => {
                        !body.contains(';') && matches!(named, Some(Format::Csv | Format::Edges))
                    }
                    Format::Toml => !toml::has_puzzle(body) && lines.len() > 1 && !lines[1].contains('='),
                    _ => false,
                };
            let title = &lines[..index];
            if !mistaken && title.iter().all(|line| could_be_title(line, format, dialects)) {
                return Ok(Detected { format, title: title.to_vec(), body });
            }
        }
    }
    if let Some(format) = options.format {
        return Ok(whole(format));
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(start, _)| strip_keyword(first, start).is_some()) {
        let formats: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
        fail!(first, "this looks like {what}, which is not a format of instances ({})", formats.join(", "));
    }
    if lines.iter().any(|line| toml::opens(line, dialects) && toml::has_puzzle(line)) {
        return Ok(whole(Format::Toml));
    }
    if first.contains('(') && first.ends_with(");") && first.matches(';').count() == 1 {
        return Ok(whole(Format::Newick));
    }
    // A broken file of the format that its name promises must not pass for a list of edges.
    Ok(whole(named.filter(|_| !is_edge_list(text)).unwrap_or(Format::Edges)))
}

/// Whether content of this format begins at `line`, which `body` starts with.
fn opens(format: Format, line: &str, body: &str, dialects: &[Dialect]) -> bool {
    match format {
        Format::Toml => toml::opens(line, dialects),
        _ => trefoil_graph_io::opens(format, body),
    }
}

/// Whether a line is prose rather than a damaged piece of the format that follows it.
fn could_be_title(line: &str, format: Format, dialects: &[Dialect]) -> bool {
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=*_".contains(c));
    let is_prose = line.contains(char::is_alphabetic)
        && match format {
            Format::Toml => toml::could_be_title(line, dialects),
            Format::Newick => !line.ends_with([';', ',']),
            Format::Dot => !line.contains(['{', '}']),
            Format::Graph6 => !could_be_graph6(line),
            _ => true,
        };
    is_rule || is_prose
}

/// Looks at the keys of a file, if it is an instance in TOML, whether or not their values make sense.
pub fn peek_toml<T>(
    bytes: &[u8],
    file_name: &str,
    dialects: &[Dialect],
    look: impl FnOnce(&TopLevel) -> Option<T>,
) -> Option<T> {
    let source = Source::decode(bytes, file_name).ok()?;
    let detected = detect(source.text(), file_name, &ReadOptions::default(), dialects).ok()?;
    let tree = (detected.format == Format::Toml).then(|| Tree::parse(detected.body))?.ok()?;
    look(&top_level(&tree, dialects).ok()?)
}
