//! Pictures, booklets, pages to play on, and plots. Each that is too large to be of use is refused.
//!
//! Every picture is SVG, and [`png`] turns one into pixels. For text, see `Display` and `write_text` on instances and answers.
//!
//! ```
//! use trefoil::draw::View;
//!
//! let lotus: trefoil::Instance = trefoil::examples::named("lotus")?.parse()?;
//! let answer = trefoil::solve(&lotus, &Default::default())?;
//! assert!(lotus.svg()?.contains("<svg") && answer.svg(View::Strip)?.contains("<svg"));
//! # Ok::<(), trefoil::Error>(())
//! ```

use std::fmt;
use std::io::{self, Write};

use trefoil_draw::svg;
pub use trefoil_draw::svg::Paper;
pub use trefoil_draw::text::Style;
pub use trefoil_puzzle::svg::View;

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::read::{Reader, sketch};

/// Plots of solvers' runs, as `trefoil compare` draws them.
pub mod plot {
    pub use trefoil_draw::svg::runs::{Trace, cactus, progress, scatter};
}

impl Instance {
    /// Draws it, without its solution.
    pub fn svg(&self) -> Result<String, Error> {
        Ok(self.inner.svg()?)
    }

    /// Refuses it if its answer would be too large to draw, so that it need not be solved first.
    pub fn require_drawable(&self) -> Result<(), Error> {
        Ok(self.inner.require_drawable()?)
    }

    /// Refuses it if it is too large for a [`page`].
    pub fn require_playable(&self) -> Result<(), Error> {
        Ok(self.inner.require_playable()?)
    }
}

impl Answer {
    /// Draws it.
    pub fn svg(&self, view: View) -> Result<String, Error> {
        Ok(self.solved.whole.svg(view, self.instance().title())?)
    }
}

/// A picture as PNG, in its light colours. It needs the feature `render`.
pub fn png(svg: &str) -> Result<Vec<u8>, Error> {
    Ok(trefoil_draw::png::render(svg)?)
}

/// A page of HTML to play an instance on, which works offline. `name` is shown on it, and begins the names of the files
/// that it saves. `solve` answers the instances that this takes.
pub fn page(
    instance: &Instance,
    name: &str,
    solve: impl Fn(&Instance) -> Result<Answer, Error>,
) -> Result<String, Error> {
    instance.inner.page(name, &|played| Ok(solve(&Instance::new(played, [])?)?.solved))
}

/// A contact sheet. It keeps the first pictures that fit, and says how many more there were.
#[derive(Default)]
pub struct Sheet(svg::Sheet);

impl Sheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an instance, without its solution.
    pub fn add_instance(&mut self, instance: &Instance, caption: &str) -> Result<(), Error> {
        Ok(instance.inner.add_to(&mut self.0, caption)?)
    }

    /// Adds an answer's solution, or each that it lists.
    pub fn add_answer(&mut self, answer: &Answer, caption: &str) -> Result<(), Error> {
        Ok(answer.solved.whole.add_to(&mut self.0, caption)?)
    }

    /// Adds a position that breaks the rules.
    pub fn add_sketch(&mut self, sketch: &Sketch, caption: &str) -> Result<(), Error> {
        Ok(sketch.0.add_to(&mut self.0, caption)?)
    }

    /// Whether further pictures would only be counted, so that solving for them is of no use.
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// The picture, under a title.
    pub fn finish(self, title: &str) -> String {
        self.0.finish(title)
    }
}

/// Pages to print: each puzzle on a card, and the solutions at the back.
#[derive(Default)]
pub struct Booklet(svg::Booklet);

impl Booklet {
    /// An empty booklet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses an instance that cannot be the card with this number, from 1, so that it need not be solved first.
    pub fn require_card(instance: &Instance, number: usize) -> Result<(), Error> {
        svg::Booklet::require_cards(number)?;
        Ok(instance.inner.require_card()?)
    }

    /// Adds the next card.
    pub fn add(&mut self, answer: &Answer, title: &str) -> Result<(), Error> {
        Ok(self.0.add(answer.solved.whole.card(title)?)?)
    }

    /// The booklet as PDF. It needs the feature `render`.
    pub fn pdf(&self, paper: Paper) -> Result<Vec<u8>, Error> {
        Ok(trefoil_draw::pdf::render(&self.0.pages(paper))?)
    }
}

/// A position that breaks its puzzle's rules, drawn with its faults marked.
pub struct Sketch(Box<dyn trefoil_puzzle::Sketch>);

impl Sketch {
    /// What can be drawn of a file that `reader` refuses, such as a layout with a loop.
    pub fn parse(reader: &Reader, bytes: &[u8], name: &str) -> Option<Self> {
        sketch(bytes, name, &reader.0).map(Self)
    }

    /// Draws it.
    pub fn svg(&self) -> Result<String, Error> {
        Ok(self.0.svg()?)
    }

    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        self.0.write_text(out, style)
    }
}

macro_rules! opaque {
    ($($name:ident),+) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

opaque!(Sheet, Booklet, Sketch);
