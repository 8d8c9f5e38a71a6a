//! An answer with its instance, whatever their puzzle.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use trefoil_draw::DrawError;
use trefoil_draw::svg::{Card, Sheet};
use trefoil_draw::text::Style;
use trefoil_formats::answers::{About, Heading};
use trefoil_puzzle::svg::{self, View};
use trefoil_puzzle::{Puzzle, json, text};

/// All that is done with an answer's solutions.
pub(crate) trait AnyAnswer: Debug + Send + Sync + RefUnwindSafe {
    fn heading(&self) -> Heading;
    fn as_any(&self) -> &dyn Any;
    fn count(&self) -> Option<String>;
    fn write_json(&self, out: &mut dyn Write, about: About) -> io::Result<()>;
    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()>;
    fn svg(&self, view: View, title: Option<&str>) -> Result<String, DrawError>;
    fn card(&self, title: &str) -> Result<Card, DrawError>;
    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError>;
}

#[derive(Debug)]
pub(crate) struct Solved<P: Puzzle> {
    pub instance: Arc<P>,
    pub answer: trefoil_answer::Answer<P::Solution>,
}

impl<P: Puzzle> AnyAnswer for Solved<P> {
    fn heading(&self) -> Heading {
        self.instance.heading()
    }

    fn as_any(&self) -> &dyn Any {
        &self.answer
    }

    fn count(&self) -> Option<String> {
        self.answer.solution.as_ref().and_then(P::count)
    }

    fn write_json(&self, out: &mut dyn Write, about: About) -> io::Result<()> {
        json::write_answer(out, &*self.instance, &self.answer, about)
    }

    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        text::write_answer(out, &*self.instance, &self.answer, style)
    }

    fn svg(&self, view: View, title: Option<&str>) -> Result<String, DrawError> {
        svg::answer(&*self.instance, &self.answer, view, title)
    }

    fn card(&self, title: &str) -> Result<Card, DrawError> {
        svg::card(&*self.instance, &self.answer, title)
    }

    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError> {
        svg::add_to_sheet(sheet, name, &*self.instance, Some(&self.answer))
    }
}
