//! A layout that need not be valid, with each overlap and loop marked.

use std::io::{self, Write};

use trefoil_draw::svg::{Sheet, document};
use trefoil_draw::text::{Ink, Page, Style};
use trefoil_draw::{DrawError, sentence};
use trefoil_puzzle::Sketch;

use super::plane::Plane;
use super::{marks, svg, text, words};
use crate::files::Drawing;

impl Sketch for Drawing {
    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        let Self { board, layout } = self;
        marks::require_layout(board, layout).map_err(io::Error::other)?;
        let mut page = Page::new(out, style);
        page.sentence(Ink::Bold, &words::verdict(board, layout))?;
        if let Err(fault) = board.validate(layout) {
            page.sentence(Ink::Plain, &sentence(&fault.to_string()))?;
        }
        text::layout_and_picture(&mut page, board, layout)?;
        page.finish()
    }

    fn svg(&self) -> Result<String, DrawError> {
        let Self { board, layout } = self;
        marks::require_layout(board, layout)?;
        let picture = svg::layouts(&Plane::new(board)?, &[("", layout)], &[]);
        let place = board.validate(layout).err().map(|fault| sentence(&fault.to_string()));
        Ok(document(&words::verdict(board, layout), picture, &place.unwrap_or_default()))
    }

    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError> {
        let Self { board, layout } = self;
        marks::require_layout(board, layout)?;
        sheet.add(name, words::faults(board, layout), board.len(), || {
            Ok(Plane::new(board)?.layout(layout, false))
        })
    }
}
