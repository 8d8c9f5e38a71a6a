//! The headings that mark the columns of an edge's ends.

use trefoil_formats::fold;

use super::rows::Row;

const FROM: [&str; 5] = ["source", "src", "from", "origin", "parent"];
const TO: [&str; 6] = ["target", "dst", "dest", "destination", "to", "child"];

/// Pairs that may as well head other columns, or name vertices.
const WEAK: [[&str; 2]; 3] = [["u", "v"], ["tail", "head"], ["start", "end"]];

/// Pairs that are headings only if something else shows it, as in `node_a,node_b`.
const NUMBERED: [[&str; 2]; 3] = [["1", "2"], ["a", "b"], ["v1", "v2"]];

/// What a heading may add to its stem, as in `from_node_id`, or be by itself.
const GENERIC: [&str; 5] = ["id", "name", "node", "vertex", "link"];

fn stem(heading: &str) -> String {
    let folded = fold(heading.trim_start_matches(['#', ':']));
    GENERIC
        .iter()
        .fold(&*folded, |stem, word| stem.trim_end_matches(word).trim_start_matches(word))
        .to_owned()
}

/// Whether a heading has one of the words that any table of a graph uses.
pub(super) fn is_generic(heading: &str) -> bool {
    heading.split(|c: char| !c.is_alphabetic()).any(|word| GENERIC.contains(&&*word.to_lowercase()))
}

/// Whether a heading names one end of an edge.
pub(super) fn is_end(heading: &str) -> bool {
    FROM.iter().chain(&TO).any(|word| stem(heading) == *word)
}

/// Whether two headings are a weak pair.
pub(super) fn are_weak(ends: &[&str]) -> bool {
    WEAK.iter().any(|pair| ends.iter().map(|end| stem(end)).eq(*pair))
}

/// What two headings such as `city1` and `city2`, or `Person A` and `Person B`, have in common, folded.
pub(super) fn common_stem(ends: &[&str]) -> Option<String> {
    let &[a, b] = ends else { return None };
    let stem = fold(a.strip_suffix(['1', 'a', 'A'])?);
    (stem.len() > 1 && stem == fold(b.strip_suffix(['2', 'b', 'B'])?)).then_some(stem)
}

/// The columns that a row marks as the ends, if it marks just one pair. `below` are the rows under it.
pub(super) fn ends(row: &Row, below: &[Row]) -> Option<[usize; 2]> {
    let stems: Vec<_> = row.fields.iter().map(|field| stem(field)).collect();
    let only = |words: &[&str], prefer: &dyn Fn(usize) -> bool| {
        let mut columns = Vec::from_iter(
            (0..stems.len()).filter(|&at| row.get(at).is_some() && words.contains(&&*stems[at])),
        );
        if columns.len() > 1 {
            columns.retain(|&column| prefer(column));
        }
        columns.pop().filter(|_| columns.is_empty())
    };
    // Of `source_id` and `source_name`, only the first is sure to be unique.
    let best = |words: &[&str]| only(words, &|column| !fold(&row.fields[column]).ends_with("name"));
    // Of a parent table's `id` and `name`, the child is the one that the parents refer to.
    let values = |column| below.iter().filter_map(move |row| row.get(column));
    let child = |parent: usize| {
        let by_heading =
            only(&[""], &|column| fold(&row.fields[parent]).ends_with(&fold(&row.fields[column])));
        by_heading.or_else(|| {
            only(&[""], &|column| values(parent).any(|name| values(column).any(|own| own == name)))
        })
    };
    let strong = best(&FROM).and_then(|from| {
        Some([from, best(&TO).or_else(|| child(from).filter(|_| stems[from] == "parent"))?])
    });
    let mut weak = WEAK.iter().chain(&NUMBERED).filter_map(|&[a, b]| Some([best(&[a])?, best(&[b])?]));
    strong
        .or_else(|| weak.find(|&[a, b]| a.min(b) < 2 || is_generic(&row.fields[a])))
        .or_else(|| common_stem(&[row.get(0)?, row.get(1)?]).map(|_| [0, 1]))
}
