//! Lines, lists and colour, in one [`Style`].

use std::io::{self, BufWriter, Write};

use trefoil_formats::printable;
use unicode_width::UnicodeWidthStr;

use super::style::Style;
use crate::numbers;

/// What everything below a heading begins with.
pub const INDENT: &str = "  ";
/// The longest list that a terminal shows whole, in lines.
pub const SCREENFUL: usize = 72;
/// The longest run of short items that a terminal shows whole.
const MOST_ITEMS: usize = 240;

/// The terminal's own colours, so that they suit its background.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Headings.
    Bold,
    /// Keys and asides.
    Faint,
    /// What can move, or is lit.
    Warm,
    /// The largest tree, the moves, the bars.
    Cool,
    /// What breaks the rules.
    Alarm,
}

/// Buffered output.
pub struct Page<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// How it is written.
    pub style: Style,
}

impl<'a> Page<'a> {
    /// Begins to write.
    pub fn new(out: &'a mut dyn Write, style: &Style) -> Self {
        Self { out: BufWriter::new(out), style: Style { width: style.width.clamp(20, 1000), ..*style } }
    }

    /// Writes out what is buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// The columns left after the indent.
    pub fn room(&self) -> usize {
        self.style.width - INDENT.len()
    }

    /// Writes part of a line. Everything passes through here, so nothing can act on the terminal.
    pub fn put(&mut self, ink: Ink, text: &str) -> io::Result<()> {
        let code = match ink {
            Ink::Bold if self.style.color => "1",
            Ink::Faint if self.style.color => "2",
            Ink::Warm if self.style.color => "33",
            Ink::Cool if self.style.color => "36",
            Ink::Alarm if self.style.color => "1;31",
            _ => return self.out.write_all(printable(text).as_bytes()),
        };
        write!(self.out, "\x1b[{code}m{}\x1b[0m", printable(text))
    }

    /// Ends the line, or leaves an empty one.
    pub fn gap(&mut self) -> io::Result<()> {
        self.out.write_all(b"\n")
    }

    /// An indented line.
    pub fn line(&mut self, ink: Ink, text: &str) -> io::Result<()> {
        self.put(Ink::Plain, INDENT)?;
        self.put(ink, text)?;
        self.gap()
    }

    /// A bold line after an empty one.
    pub fn heading(&mut self, text: &str) -> io::Result<()> {
        self.gap()?;
        self.sentence(Ink::Bold, text)
    }

    /// Prose: wrapped on a terminal, and one line in a pipe, where it may be searched.
    pub fn sentence(&mut self, ink: Ink, text: &str) -> io::Result<()> {
        let (mut rest, width) = (text, self.style.width);
        while self.style.terminal && rest.chars().nth(width).is_some() {
            let Some((at, _)) =
                rest.char_indices().take(width + 1).filter(|&(_, letter)| letter == ' ').last()
            else {
                break;
            };
            self.put(ink, &rest[..at])?;
            self.gap()?;
            rest = &rest[at + 1..];
        }
        self.put(ink, rest)?;
        self.gap()
    }

    /// Says why there is no picture.
    pub fn too_large(&mut self) -> io::Result<()> {
        self.gap()?;
        self.sentence(Ink::Faint, "Too large to draw as text; `trefoil show -o OUT.svg` has more room.")
    }

    /// Writes each item, but only the first and last few if a terminal would get more than `most`.
    pub fn abridged<T>(
        &mut self,
        most: usize,
        noun: &str,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let hidden = self.hidden(most, items.len());
        for (index, item) in items.enumerate() {
            if !hidden.contains(&index) {
                write(self, item)?;
            } else if index == hidden.start {
                self.line(Ink::Faint, &omission(hidden.len(), noun))?;
            }
        }
        Ok(())
    }

    /// Writes short items after `lead`, as many to a line as fit, each but the last followed by `separator`.
    pub fn run<T>(
        &mut self,
        lead: &str,
        separator: &str,
        noun: &str,
        items: &[T],
        show: impl Fn(&T) -> String,
    ) -> io::Result<()> {
        let hidden = self.hidden(MOST_ITEMS, items.len());
        let omitted = (!hidden.is_empty()).then(|| omission(hidden.len(), noun));
        let mut shown = (items[..hidden.start].iter().map(&show))
            .chain(omitted)
            .chain(items[hidden.end..].iter().map(&show))
            .peekable();
        let (margin, mut used) = (INDENT.len() + lead.width().min(self.room() / 2), 0);
        self.put(Ink::Plain, INDENT)?;
        self.put(Ink::Faint, lead)?;
        while let Some(item) = shown.next() {
            let end = if shown.peek().is_some() { separator } else { "" };
            let width = item.width() + end.width();
            if used > 0 && margin + used + 1 + width > self.style.width {
                write!(self.out, "\n{:margin$}", "")?;
                used = 0;
            }
            let space = if used > 0 { " " } else { "" };
            self.put(Ink::Plain, space)?;
            self.put(Ink::Plain, &item)?;
            self.put(Ink::Plain, end)?;
            used += space.len() + width;
        }
        self.gap()
    }

    /// The lines of a grid, cut down on a terminal.
    pub fn grid(&mut self, rows: impl ExactSizeIterator<Item = String>) -> io::Result<()> {
        let (room, terminal) = (self.room(), self.style.terminal);
        self.abridged(SCREENFUL, "row", rows, |page, row| match row.char_indices().nth(room - 1) {
            Some((at, _)) if terminal && row.len() > room => {
                page.line(Ink::Plain, &format!("{}…", &row[..at]))
            }
            _ => page.line(Ink::Plain, &row),
        })
    }

    fn hidden(&self, most: usize, len: usize) -> std::ops::Range<usize> {
        if self.style.terminal && len > most { most / 3..len - most / 6 } else { len..len }
    }
}

fn omission(count: usize, noun: &str) -> String {
    format!("… {} left out (a pipe or --json gets all) …", numbers::counted(count, noun))
}
