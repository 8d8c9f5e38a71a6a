//! Telling a file's format from its content, and finding where that content begins.

use trefoil_formats::keys::Dialect;
use trefoil_formats::text::{TITLE_LINES, content_lines, from_slice, strip_keyword};
use trefoil_formats::{Fault, Format, Parsed, ReadOptions, extension, fail};
use trefoil_graph_io::{could_be_graph6, foreign_beginning, foreign_table, is_edge_list};

use crate::bare_grid::is_surely_grid;

/// The formats whose sign looks like a comment.
const BANNERED: [Format; 2] = [Format::Nexus, Format::MatrixMarket];

/// The formats that show in their first line, the least mistakable first.
const SIGNED: [Format; 12] = [
    Format::Nexus,
    Format::Graphml,
    Format::Tsplib,
    Format::Dot,
    Format::Gml,
    Format::Toml,
    Format::Json,
    Format::Dimacs,
    Format::Newick,
    Format::Graph6,
    Format::Contest,
    Format::Adjlist,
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
    let extension = extension(file_name);
    let named = extension.parse::<Format>().ok();
    let whole = |format| Ok(Detected { format, title: Vec::new(), body: text });
    let is_open = options.format.is_none() && options.columns.is_none();
    let lines: Vec<_> = content_lines(text).take(TITLE_LINES + 1).collect();
    if is_open && options.puzzle.is_none() && named != Some(Format::Adjlist) && is_surely_grid(text) {
        fail!(
            text.trim_start(),
            "this looks like a bare grid, which `--puzzle lights` reads, or an adjacency matrix, which is not read; \
             `--format` names another format"
        );
    }
    let Some(&first) = lines.first() else {
        // In CSV, every name may begin with `#`.
        if options.format.or(named) == Some(Format::Csv) && !text.trim().is_empty() {
            return whole(Format::Csv);
        }
        return Err(Fault::new("the file is empty, or has nothing but comments"));
    };
    let foreign = |name| {
        fail!(first, "this is a format that is not read: {name}. If it is another, `--format` names it")
    };
    if let Some(name) =
        foreign_beginning(text).filter(|_| is_open && !trefoil_graph_io::opens(Format::Dot, text))
    {
        return foreign(name);
    }
    let allowed = |format: Format| match (options.format, format) {
        (Some(wanted), _) => format == wanted,
        // A first line of one word is also a vertex with no neighbours.
        (None, Format::Contest | Format::Graph6) if named == Some(Format::Adjlist) => false,
        (None, Format::Contest | Format::Adjlist) => {
            options.header != Some(true) && options.columns.is_none()
        }
        (None, _) => true,
    };
    let below_titles = lines.iter().take(TITLE_LINES).map(|line| &from_slice(text, line)[line.len()..]);
    for (index, body) in std::iter::once(text).chain(below_titles).enumerate() {
        if let Some(format) =
            BANNERED.into_iter().find(|&format| allowed(format) && trefoil_graph_io::opens(format, body))
            && lines[..index].iter().all(|line| could_be_title(line, format, dialects))
        {
            return Ok(Detected { format, title: lines[..index].to_vec(), body });
        }
    }
    for (index, &line) in lines.iter().enumerate() {
        let body = from_slice(text, line);
        if let Some(format) =
            SIGNED.into_iter().find(|&format| allowed(format) && opens(format, line, body, dialects))
        {
            // A title such as `(draft)` or `n = 6` can look like the beginning of another format.
            let mistaken = options.format.is_none()
                && named != Some(format)
                && match format {
                    Format::Newick => {
                        index == 0
                            && !body.contains(';')
                            && matches!(named, Some(Format::Csv | Format::Edges))
                    }
                    Format::Toml => {
                        index == 0 && !has_puzzle(body) && lines.len() > 1 && !lines[1].contains('=')
                    }
                    _ => false,
                };
            let title = &lines[..index];
            if !mistaken && title.iter().all(|line| could_be_title(line, format, dialects)) {
                return Ok(Detected { format, title: title.to_vec(), body });
            }
        }
    }
    if let Some(format) = options.format {
        return whole(format);
    }
    if lines.iter().any(|line| opens(Format::Toml, line, line, dialects) && has_puzzle(line)) {
        return whole(Format::Toml);
    }
    if first.contains('(') && first.ends_with(");") && first.matches(';').count() == 1 {
        return whole(Format::Newick);
    }
    if let Some(name) = is_open.then(|| foreign_table(text, &extension)).flatten() {
        return foreign(name);
    }
    // A broken file of the format that its name promises must not pass for a list of edges.
    let has_no_sign = |format| match (format, &first.split_whitespace().take(4).collect::<Vec<_>>()[..]) {
        (Format::MatrixMarket, [rows, columns, _]) => is_open && rows == columns,
        _ => format == Format::Csv || is_open && format == Format::Adjlist,
    };
    whole(named.filter(|&format| has_no_sign(format) || !is_edge_list(text)).unwrap_or(Format::Edges))
}

/// Whether content of this format begins at `line`, which `body` starts with.
fn opens(format: Format, line: &str, body: &str, dialects: &[Dialect]) -> bool {
    let is_key =
        |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.\"'$".contains(c));
    match format {
        // A key and its value, or at least a try at naming the puzzle.
        Format::Toml => {
            line.split_once('=').is_some_and(|(key, _)| is_key(key.trim_end()))
                || strip_keyword(line, "puzzle").is_some_and(|rest| {
                    let name = rest.trim_matches(|c: char| !c.is_alphanumeric());
                    dialects.iter().any(|dialect| name.eq_ignore_ascii_case(dialect.name))
                })
        }
        Format::Json => {
            let inside = body.strip_prefix('[').unwrap_or(body).trim_start().strip_prefix('{');
            inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'', '}', '/']))
        }
        _ => trefoil_graph_io::opens(format, body),
    }
}

/// Whether some line seems to hold the key `puzzle`.
fn has_puzzle(text: &str) -> bool {
    content_lines(text).any(|line| strip_keyword(line.trim_start_matches(['"', '\'']), "puzzle").is_some())
}

/// Whether a line is prose rather than a damaged piece of the format that follows it.
fn could_be_title(line: &str, format: Format, dialects: &[Dialect]) -> bool {
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=*_".contains(c));
    let first = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or(line).to_lowercase();
    let has_lost_its_sign =
        || line.split_whitespace().count() <= 2 && dialects.iter().any(|dialect| dialect.has_setting(&first));
    let is_prose = line.contains(char::is_alphabetic)
        && match format {
            Format::Toml => !(line.contains('=') || line.starts_with('[') || has_lost_its_sign()),
            Format::Newick => !(line.ends_with([';', ',']) || line.starts_with('(') && line.contains(',')),
            Format::Dot | Format::Json => !line.contains(['{', '}']),
            Format::Gml => !line.contains(['[', ']']),
            Format::Contest => !line.to_lowercase().contains("parent"),
            Format::Graph6 => !could_be_graph6(line),
            // A few words above a list could as well be an edge above a remark.
            Format::Adjlist => {
                !line.contains(':') && !(2..=3).contains(&line.split([' ', '\t', ',', ';']).count())
            }
            _ => true,
        };
    is_rule || is_prose
}
