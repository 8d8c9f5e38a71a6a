//! What every page shares.

use crate::markup::{Escaped, PALETTE, PICTURE, SHAPES};
use crate::svg::figure::{Figure, N};

/// The style of a report, in sections with captioned figures.
pub const REPORT_STYLE: &str = include_str!("../../assets/report.css");
const PAGE: &str = include_str!("../../assets/page.css");

/// A whole page. Its policy forbids it to load anything.
pub fn page(title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{PALETTE}{PICTURE}{PAGE}{style}</style>
</head>
<body>
<svg class="shapes" aria-hidden="true">{SHAPES}</svg>
{body}</body>
</html>
"#,
        Escaped(title)
    )
}

/// A figure as an element of a page.
pub fn inline(figure: &Figure, description: &str) -> String {
    let (width, height) = (N(figure.width), N(figure.height));
    format!(
        r#"<svg class="art" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{}">{}</svg>"#,
        Escaped(description),
        figure.body
    )
}
