//! Pictures made of characters that are each one column wide.

use std::io;

use super::page::{INDENT, Ink, Page};

const GUTTER: usize = 4;

/// A small picture under a title.
pub struct Canvas {
    title: String,
    width: usize,
    rows: Vec<Vec<(char, Ink)>>,
}

impl Canvas {
    /// A blank picture.
    pub fn new(title: &str, width: usize, height: usize) -> Self {
        Self {
            title: title.into(),
            width: width.max(title.len()),
            rows: vec![vec![(' ', Ink::Plain); width]; height],
        }
    }

    /// Puts one character.
    pub fn set(&mut self, x: usize, y: usize, letter: char, ink: Ink) {
        self.rows[y][x] = (letter, ink);
    }

    /// Writes the pictures side by side, as many as fit, without the rows that are blank in all of them.
    pub fn write_all(page: &mut Page, pictures: &[Self]) -> io::Result<()> {
        let pitch = pictures.iter().map(|picture| picture.width).max().unwrap_or(0) + GUTTER;
        for band in pictures.chunks(((page.room() + GUTTER) / pitch).max(1)) {
            let titles: String = band.iter().map(|picture| format!("{:pitch$}", picture.title)).collect();
            page.gap()?;
            if !titles.trim_end().is_empty() {
                page.line(Ink::Bold, titles.trim_end())?;
            }
            for y in 0..band.iter().map(|picture| picture.rows.len()).max().unwrap_or(0) {
                let mut line = Vec::new();
                for (index, picture) in band.iter().enumerate() {
                    line.resize(index * pitch, (' ', Ink::Plain));
                    line.extend(picture.rows.get(y).into_iter().flatten());
                }
                if let Some(last) = line.iter().rposition(|&(letter, _)| letter != ' ') {
                    page.put(Ink::Plain, INDENT)?;
                    write_cells(page, &line[..=last])?;
                    page.gap()?;
                }
            }
        }
        Ok(())
    }
}

/// Writes characters, with one change of colour for each run of them.
pub fn write_cells(page: &mut Page, cells: &[(char, Ink)]) -> io::Result<()> {
    cells
        .chunk_by(|a, b| a.1 == b.1)
        .try_for_each(|run| page.put(run[0].1, &run.iter().map(|&(letter, _)| letter).collect::<String>()))
}
