//! The game's JavaScript modules, joined into one script.

use serde_json::Value;

macro_rules! modules {
    ($($name:literal),+ $(,)?) => {
        [$(include_str!(concat!("../../assets/play/", $name, ".js"))),+]
    };
}

/// They share one scope, so their top-level names are distinct, and `main` comes last.
const MODULES: &[&str] = &modules![
    "words",
    "dom",
    "zoom",
    "routing",
    "game",
    "work",
    "storage",
    "commentary",
    "files",
    "controls",
    "table",
    "gf2",
    "flip-rules",
    "flip-view",
    "lotus-search",
    "lotus-conditions",
    "lotus-rules",
    "lotus-goal",
    "lotus-view",
    "edges",
    "graph-view",
    "chain-rules",
    "chain-view",
    "cover-rules",
    "cover-view",
    "main",
];

/// The elements that hold the puzzle and the program that plays it.
pub(super) fn elements(data: &Value) -> String {
    // In JSON, `<` occurs only within strings. Without it, no name can end the element or open a comment.
    let data = data.to_string().replace('<', "\\u003c");
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let program: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!(
        "<script id=\"data\" type=\"application/json\">{data}</script>\n<script type=\"module\">\n{}\n</script>\n",
        program.join("\n")
    )
}
