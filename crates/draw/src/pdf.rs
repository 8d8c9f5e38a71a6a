//! Pages as a PDF.

use std::collections::HashMap;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use resvg::usvg::Tree;
use svg2pdf::ConversionOptions;

use crate::error::DrawError;
use crate::fonts;

/// A PDF's points in each unit of an SVG.
const POINTS: f32 = 72.0 / 96.0;
const PICTURE: Name = Name(b"Picture");

/// Makes each of some pictures from [`svg`](crate::svg) a page of its own size. Text stays text.
pub fn render(pictures: &[String]) -> Result<Vec<u8>, DrawError> {
    let (options, mut pdf, mut ids, mut pages) =
        (fonts::options(pictures), Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, parent] = [ids.bump(), ids.bump()];
    for svg in pictures {
        let tree = Tree::from_str(svg, &options).map_err(failed)?;
        let (chunk, picture) = svg2pdf::to_chunk(&tree, ConversionOptions::default()).map_err(failed)?;
        let mut renumbered = HashMap::new();
        let mut renumber = |old| *renumbered.entry(old).or_insert_with(|| ids.bump());
        pdf.extend(&chunk.renumber(&mut renumber));
        let (picture, id, contents) = (renumber(picture), ids.bump(), ids.bump());
        let (width, height) = (tree.size().width() * POINTS, tree.size().height() * POINTS);
        let mut page = pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, width, height)).parent(parent).contents(contents);
        page.resources().x_objects().pair(PICTURE, picture);
        page.finish();
        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(PICTURE);
        pdf.stream(contents, &content.finish());
        pages.push(id);
    }
    pdf.catalog(catalog).pages(parent);
    pdf.pages(parent).count(pages.len() as i32).kids(pages);
    Ok(pdf.finish())
}

fn failed(cause: impl ToString) -> DrawError {
    DrawError::Pdf(cause.to_string())
}
