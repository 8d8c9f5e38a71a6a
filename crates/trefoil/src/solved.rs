//! An answer to an instance of any puzzle: the one place where the type of its solutions is erased.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use trefoil_draw::DrawError;
use trefoil_draw::svg::{Card, Sheet};
use trefoil_draw::text::Style;
use trefoil_formats::answers::About;
use trefoil_puzzle::svg::{self, View};
use trefoil_puzzle::{json, text};

use crate::error::Error;
use crate::pipeline::Finished;
use crate::solution::{Solution, Typed};

/// An answer, and what came of its certificate and its listing.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) whole: Arc<dyn AnyAnswer>,
    /// All of it but its solutions.
    pub(crate) outline: Finished<()>,
}

impl Solved {
    pub(crate) fn new<P: Typed>(instance: &Arc<P>, finished: Finished<P::Solution>) -> Self {
        let Finished { answer, certificate, shortfall } = finished;
        let outline = Finished { answer: answer.outline(), certificate, shortfall };
        Self { whole: Arc::new(WithInstance { instance: Arc::clone(instance), answer }), outline }
    }

    /// The answer with its solutions, for a caller that knows its puzzle.
    pub(crate) fn downcast<P: Typed>(&self) -> Result<&trefoil_answer::Answer<P::Solution>, Error> {
        self.whole.as_any().downcast_ref().ok_or_else(|| Error::mismatch("the answer is to another puzzle"))
    }
}

/// All that is done with an answer's solutions.
pub(crate) trait AnyAnswer: Debug + Send + Sync + RefUnwindSafe {
    fn as_any(&self) -> &dyn Any;
    fn solution(&self) -> Option<Solution>;
    fn listed(&self) -> Box<dyn Iterator<Item = Solution> + '_>;
    fn count(&self) -> Option<String>;
    fn write_json(&self, out: &mut dyn Write, about: About) -> io::Result<()>;
    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()>;
    fn svg(&self, view: View, title: Option<&str>) -> Result<String, DrawError>;
    fn card(&self, title: &str) -> Result<Card, DrawError>;
    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError>;
}

#[derive(Debug)]
struct WithInstance<P: Typed> {
    instance: Arc<P>,
    answer: trefoil_answer::Answer<P::Solution>,
}

impl<P: Typed> AnyAnswer for WithInstance<P> {
    fn as_any(&self) -> &dyn Any {
        &self.answer
    }

    fn solution(&self) -> Option<Solution> {
        self.answer.solution.as_ref().map(|solution| self.instance.typed(solution))
    }

    fn listed(&self) -> Box<dyn Iterator<Item = Solution> + '_> {
        Box::new(
            self.answer
                .all
                .iter()
                .flat_map(|all| &all.solutions)
                .map(|solution| self.instance.typed(solution)),
        )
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
