//! Contact sheets: many small pictures on one page.

use super::document::{PAGE_WIDTH, document};
use super::figure::{Figure, Type, shortened};
use crate::error::{DrawError, limit};
use crate::numbers;

const MOST_TILES: usize = 600;
/// Cells, pegs or vertices, in one tile and on the whole sheet.
const MOST_TILE_PARTS: usize = 20_000;
const MOST_PARTS: usize = 100_000;
const GAP: f64 = 24.0;
/// A picture that is so many times as wide as it is high gets a double tile.
const WIDE: f64 = 2.0;

struct Tile {
    figure: Figure,
    name: String,
    note: String,
}

/// A contact sheet. It keeps the first pictures that fit, and says how many more there were.
#[derive(Default)]
pub struct Sheet {
    tiles: Vec<Tile>,
    offered: usize,
    parts: usize,
    largest: usize,
}

impl Sheet {
    /// Whether further pictures would only be counted, so that solving for them is of no use.
    pub fn is_full(&self) -> bool {
        self.tiles.len() >= MOST_TILES || self.parts >= MOST_PARTS
    }

    /// Counts work that no picture shows, in parts, towards filling the sheet.
    pub fn spend(&mut self, parts: usize) {
        self.parts += parts;
    }

    /// Adds a picture of so many parts, which is drawn only if there is room.
    pub fn add(
        &mut self,
        name: &str,
        note: String,
        parts: usize,
        draw: impl FnOnce() -> Result<Figure, DrawError>,
    ) -> Result<(), DrawError> {
        if !self.is_full() {
            limit("a picture on a contact sheet", "cells, pegs or vertices", parts, MOST_TILE_PARTS)?;
            self.tiles.push(Tile { figure: draw()?, name: name.into(), note });
            self.parts += parts;
            self.largest = self.largest.max(parts);
        }
        self.offered += 1;
        Ok(())
    }

    /// The sheet as SVG, under a title.
    pub fn finish(self, title: &str) -> String {
        let shown = self.tiles.len();
        let footnote = if shown < self.offered {
            format!("The first {} of {} are shown.", numbers::grouped(shown), numbers::grouped(self.offered))
        } else {
            String::new()
        };
        let side = match shown {
            ..=3 => 284.0,
            4..=8 => 207.0,
            _ if self.largest > 70 => 207.0,
            9..=48 => 160.0,
            _ => 130.0,
        };
        let width = PAGE_WIDTH.max(((shown as f64).sqrt().ceil() * (side + GAP)) - GAP);
        // A start beside its goal takes the room of two.
        let room =
            |figure: &Figure| if figure.width > WIDE * figure.height { 2.0 * side + GAP } else { side };
        let fit = |figure: &Figure| (room(figure) / figure.width).min(side / figure.height).min(1.6);
        let height = self.tiles.iter().map(|tile| tile.figure.height * fit(&tile.figure)).fold(0.0, f64::max);
        let tiles = self.tiles.into_iter().map(|Tile { figure, name, note }| {
            let side = room(&figure);
            let (scale, name) =
                (fit(&figure), shortened(name.trim_end_matches(".toml"), (side / 6.7) as usize));
            let lines = [(Type::Note, name.as_str()), (Type::Note, note.as_str())];
            figure
                .scaled(scale)
                .centred(side, height)
                .captioned(side, &lines[..if note.is_empty() { 1 } else { 2 }])
        });
        document(title, Figure::flow(tiles, width, GAP, 16.0), &footnote)
    }
}
