//! A figure as a whole SVG file.

use super::figure::{Figure, N, Point, Type};
use crate::markup::{Escaped, SHAPES, stylesheet};

const MARGIN: f64 = 24.0;
/// Room for a title above a small picture.
pub const LEAST_WIDTH: f64 = 480.0;
/// The width that rows of figures fill.
pub const PAGE_WIDTH: f64 = 900.0;

/// Puts a picture between its title and its footnote, on a card that is legible on any background.
pub fn document(title: &str, picture: Figure, footnote: &str) -> String {
    let width = picture.width.max(LEAST_WIDTH);
    let footnote = (!footnote.is_empty()).then(|| Figure::paragraph(footnote, Type::Note, width));
    let parts = [Figure::paragraph(title, Type::Title, width), picture].into_iter().chain(footnote);
    let content = Figure::column(parts, 16.0);
    let (width, height) = ((width + 2.0 * MARGIN).ceil(), (content.height + 2.0 * MARGIN - 4.0).ceil());
    let mut card = Figure::default();
    let (inner_width, inner_height) = (N(width - 1.0), N(height - 1.0));
    writeln!(
        card,
        r#"<rect class="card" x=".5" y=".5" width="{inner_width}" height="{inner_height}" rx="12"/>"#
    );
    card.group("art", |card| card.place((MARGIN, MARGIN - 4.0), &content));
    file(title, (width, height), &card.body, &stylesheet(&card.body))
}

/// The same under a name, if there is one, with the title as its first line.
pub fn named_document(name: Option<&str>, title: &str, picture: Figure, footnote: &str) -> String {
    let Some(name) = name else { return document(title, picture, footnote) };
    let line = Figure::paragraph(title, Type::Label, picture.width.max(LEAST_WIDTH));
    document(name, Figure::column([line, picture], 16.0), footnote)
}

/// The file of a body and its styles.
pub(super) fn file(title: &str, (width, height): Point, body: &str, styles: &str) -> String {
    let shapes = if body.contains("<use ") { SHAPES } else { "" };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\">\n<title>{}</title>\n<style>\n{styles}\n</style>\n{shapes}{body}\n</svg>\n",
        Escaped(title)
    )
}
