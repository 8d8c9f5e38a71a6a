//! An instance of any puzzle: the one place where its type is erased.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use trefoil_answer::{Evidence, Sense};
use trefoil_control::Control;
use trefoil_draw::DrawError;
use trefoil_draw::svg::Sheet;
use trefoil_draw::text::Style;
use trefoil_engine::Listeners;
use trefoil_formats::answers::{Answers, Envelope};
use trefoil_formats::{Parsed, Source};
use trefoil_model::Model;
use trefoil_puzzle::{Puzzle, game, json, svg, text, write_instance};

use crate::answer::Answer;
use crate::error::Error;
use crate::options::Options;
use crate::{audit, exchange, pipeline};

/// An instance of any puzzle, which is cheap to clone.
pub type Shared = Arc<dyn AnyInstance>;

/// Forgets which puzzle an instance is of.
pub fn erase(instance: impl Puzzle) -> Shared {
    erase_titled(instance, None)
}

/// The same for an instance that may have a title.
pub(crate) fn erase_titled(instance: impl Puzzle, title: Option<String>) -> Shared {
    Arc::new(Erased(Arc::new(instance), title.map(Arc::from)))
}

/// All that is done with an instance, whatever its puzzle.
pub trait AnyInstance: Debug + Send + Sync + RefUnwindSafe {
    /// The puzzle's name.
    fn puzzle(&self) -> &'static str;

    /// The task's name.
    fn task(&self) -> &'static str;

    /// What its file calls it.
    fn title(&self) -> Option<&str>;

    /// Which way the task optimises; `None` if it has no value.
    fn sense(&self) -> Option<Sense>;

    /// The instance, for a caller that knows its puzzle.
    fn as_any(&self) -> &dyn Any;

    /// Whether another instance is the same.
    fn equals(&self, other: &dyn AnyInstance) -> bool;

    /// Writes it as TOML, below a comment.
    fn write_toml(&self, out: &mut dyn Write, comment: &str) -> io::Result<()>;

    /// Solves it, and checks the answer.
    fn solve(&self, options: &Options, listeners: Listeners<'_, Answer>) -> Result<Answer, Error>;

    /// Reads an answer to it from anywhere.
    fn read_answer(&self, envelope: &Envelope) -> Parsed<Box<dyn StoredAnswer>>;

    /// Its complete model, held to solutions as good as `bound`, and the lines that introduce that.
    fn complete_model(&self, bound: Option<i64>, control: &Control) -> Result<(Model, String), Error>;

    /// The checked answer that a solver's output for that model stands for.
    fn import(&self, output: &Source, control: &Control) -> Result<Answer, Error>;

    /// Writes it for people, without its solution.
    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()>;

    /// Refuses it if its solution would be too large to draw.
    fn require_drawable(&self) -> Result<(), DrawError>;

    /// Refuses it if it makes no card.
    fn require_card(&self) -> Result<(), DrawError>;

    /// Draws it, without its solution.
    fn svg(&self) -> Result<String, DrawError>;

    /// Adds it to a contact sheet, without its solution.
    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError>;

    /// Refuses it if it is too large to play.
    fn require_playable(&self) -> Result<(), DrawError>;

    /// The page to play it on. `solve` answers the instances that this needs.
    fn page(&self, name: &str, solve: &dyn Fn(Shared) -> Result<Answer, Error>) -> Result<String, Error>;
}

impl dyn AnyInstance + '_ {
    /// The instance, if it is one of this puzzle.
    pub fn downcast<P: Puzzle>(&self) -> Option<&P> {
        self.as_any().downcast_ref()
    }
}

impl PartialEq for dyn AnyInstance {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn AnyInstance {}

/// An instance and its title.
#[derive(Debug)]
struct Erased<P>(Arc<P>, Option<Arc<str>>);

impl<P: Puzzle> AnyInstance for Erased<P> {
    fn puzzle(&self) -> &'static str {
        self.0.name()
    }

    fn task(&self) -> &'static str {
        self.0.task_name()
    }

    fn title(&self) -> Option<&str> {
        self.1.as_deref()
    }

    fn sense(&self) -> Option<Sense> {
        self.0.sense()
    }

    fn as_any(&self) -> &dyn Any {
        &*self.0
    }

    fn equals(&self, other: &dyn AnyInstance) -> bool {
        other.downcast() == Some(&*self.0)
    }

    fn write_toml(&self, out: &mut dyn Write, comment: &str) -> io::Result<()> {
        write_instance(out, &*self.0, comment)
    }

    fn solve(&self, options: &Options, listeners: Listeners<'_, Answer>) -> Result<Answer, Error> {
        Ok(Answer { title: self.1.clone(), ..pipeline::solve(&self.0, options, None, listeners)? })
    }

    fn read_answer(&self, envelope: &Envelope) -> Parsed<Box<dyn StoredAnswer>> {
        let answer = json::read_answer(&*self.0, envelope)?;
        Ok(Box::new(Stored { instance: Arc::clone(&self.0), title: self.1.clone(), answer }))
    }

    fn complete_model(&self, bound: Option<i64>, control: &Control) -> Result<(Model, String), Error> {
        exchange::complete_model(&*self.0, bound, control)
    }

    fn import(&self, output: &Source, control: &Control) -> Result<Answer, Error> {
        Ok(Answer { title: self.1.clone(), ..exchange::import(&self.0, output, control)? })
    }

    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        text::write_title(out, self.title(), style)?;
        text::write_puzzle(out, &*self.0, style)
    }

    fn require_drawable(&self) -> Result<(), DrawError> {
        svg::require_drawable(&*self.0)
    }

    fn require_card(&self) -> Result<(), DrawError> {
        svg::require_card(&*self.0).map(drop)
    }

    fn svg(&self) -> Result<String, DrawError> {
        svg::puzzle(&*self.0, self.title())
    }

    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError> {
        svg::add_to_sheet(sheet, name, &*self.0, None)
    }

    fn require_playable(&self) -> Result<(), DrawError> {
        self.0.require_playable()
    }

    fn page(&self, name: &str, solve: &dyn Fn(Shared) -> Result<Answer, Error>) -> Result<String, Error> {
        let prepared = game::prepare(&*self.0, |instance| solve(erase(instance.clone()))?.downcast::<P>())?;
        Ok(game::page(&prepared, name, self.title())?)
    }
}

/// An answer from anywhere that has been read, but not checked.
pub trait StoredAnswer {
    /// What it says stands behind its bound.
    fn evidence(&self) -> Option<Evidence>;

    /// Checks it, by the certificate in this folder if there is one.
    fn audit(self: Box<Self>, certificate: Option<&Path>, control: &Control) -> Result<Answer, Error>;

    /// Solves its instance, beginning from its solution.
    fn improve(self: Box<Self>, options: &Options, listeners: Listeners<'_, Answer>)
    -> Result<Answer, Error>;
}

struct Stored<P: Puzzle> {
    instance: Arc<P>,
    title: Option<Arc<str>>,
    answer: trefoil_answer::Answer<P::Solution>,
}

impl<P: Puzzle> StoredAnswer for Stored<P> {
    fn evidence(&self) -> Option<Evidence> {
        self.answer.evidence
    }

    fn audit(self: Box<Self>, certificate: Option<&Path>, control: &Control) -> Result<Answer, Error> {
        audit::audit(&self.instance, self.answer, certificate, control)
    }

    fn improve(
        self: Box<Self>,
        options: &Options,
        listeners: Listeners<'_, Answer>,
    ) -> Result<Answer, Error> {
        Ok(Answer {
            title: self.title,
            ..pipeline::solve(&self.instance, options, Some(self.answer), listeners)?
        })
    }
}

/// Reads one answer for each instance, in order.
pub(crate) fn read_answers(
    answers: &Answers,
    instances: &[&Shared],
) -> Result<Vec<Box<dyn StoredAnswer>>, Error> {
    Ok(answers.to(instances, |instance, envelope| instance.read_answer(envelope))?)
}
