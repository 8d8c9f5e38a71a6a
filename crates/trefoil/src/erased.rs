//! An instance of any puzzle: the one place where its type is erased.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use trefoil_answer::Sense;
use trefoil_control::Control;
use trefoil_draw::DrawError;
use trefoil_draw::svg::Sheet;
use trefoil_draw::text::Style;
use trefoil_engine::Listeners;
use trefoil_formats::answers::{Envelope, Heading};
use trefoil_formats::{Parsed, Source};
use trefoil_model::export::FileFormat;
use trefoil_puzzle::{Puzzle, game, json, svg, text};

use crate::audit::audit;
use crate::certificate::Subject;
use crate::error::Error;
use crate::exchange::{self, Export};
use crate::options::Options;
use crate::parts::{self, Part, Returned};
use crate::pipeline::{self, Finished};
use crate::posed::Posed;
use crate::solution::{Solution, Typed};
use crate::solved::Solved;

/// An instance of any puzzle, which is cheap to clone.
pub type Shared = Arc<dyn AnyInstance>;

/// Forgets which puzzle an instance is of.
pub fn erase(instance: impl Typed) -> Shared {
    Arc::new(Posed { puzzle: Arc::new(instance), title: None, part: None })
}

/// All that is done with an instance, whatever its puzzle.
pub trait AnyInstance: Debug + Send + Sync + RefUnwindSafe {
    /// The puzzle's name.
    fn puzzle(&self) -> &'static str;

    /// The task's name.
    fn task(&self) -> &'static str;

    /// The names with which an answer says that it answers this instance.
    fn heading(&self) -> Heading;

    /// What its file calls it.
    fn title(&self) -> Option<&str>;

    /// Which way the task optimises; `None` if it has no value.
    fn sense(&self) -> Option<Sense>;

    /// The instance, for a caller that knows its puzzle.
    fn as_any(&self) -> &dyn Any;

    /// Whether another instance is the same, but for which part of a job it may be.
    fn is_same_puzzle(&self, other: &dyn AnyInstance) -> bool;

    /// The part of a job that it is.
    fn part(&self) -> Option<&Part>;

    /// The same puzzle as another part, or whole.
    fn with_part(&self, part: Option<Part>) -> Shared;

    /// Cuts it into at most so many parts, after a first search from the solution of a `start` if there is one.
    fn split(&self, count: usize, start: Option<&Solved>, options: &Options) -> Result<Vec<Part>, Error>;

    /// Its answer, from those to its parts.
    fn merge(&self, parts: &[Returned<'_, Solved>], options: &Options) -> Result<Solved, Error>;

    /// Writes it as TOML, below a comment.
    fn write_toml(&self, out: &mut dyn Write, comment: &str) -> io::Result<()>;

    /// Solves it, from the solution of a `start` if there is one, and checks the answer.
    fn solve(
        &self,
        options: &Options,
        start: Option<&Solved>,
        listeners: Listeners<'_, Solved>,
    ) -> Result<Solved, Error>;

    /// Solves it on this thread, tells `on_answer`, and then visits each optimal solution. It is an error if that ends early.
    fn each_optimum(
        &self,
        options: &Options,
        on_answer: &dyn Fn(Solved),
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<(), Error>;

    /// Reads an answer to it from anywhere, without any check.
    fn read_answer(&self, envelope: &Envelope) -> Parsed<Solved>;

    /// Checks what the rules alone decide of such an answer.
    fn replay(&self, claimed: &Solved) -> Result<(), Error>;

    /// Checks all of it, by the certificate that the options name if they do.
    fn audit(&self, claimed: &Solved, options: &Options) -> Result<Solved, Error>;

    /// Its complete model, held to solutions as good as `bound`.
    fn export(&self, format: FileFormat, bound: Option<i64>, options: &Options) -> Result<Export, Error>;

    /// The checked answer that a solver's output for that model stands for.
    fn import(&self, output: &Source, control: &Control) -> Result<Solved, Error>;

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
    fn page(&self, name: &str, solve: &dyn Fn(Shared) -> Result<Solved, Error>) -> Result<String, Error>;
}

impl dyn AnyInstance + '_ {
    /// The instance, if it is one of this puzzle.
    pub fn downcast<P: Puzzle>(&self) -> Option<&P> {
        self.as_any().downcast_ref()
    }
}

impl PartialEq for dyn AnyInstance {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_puzzle(other) && self.part() == other.part()
    }
}

impl Eq for dyn AnyInstance {}

impl<P: Typed> AnyInstance for Posed<P> {
    fn puzzle(&self) -> &'static str {
        self.puzzle.name()
    }

    fn task(&self) -> &'static str {
        self.puzzle.task_name()
    }

    fn heading(&self) -> Heading {
        self.puzzle.heading()
    }

    fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn sense(&self) -> Option<Sense> {
        self.puzzle.sense()
    }

    fn as_any(&self) -> &dyn Any {
        &*self.puzzle
    }

    fn is_same_puzzle(&self, other: &dyn AnyInstance) -> bool {
        other.downcast().is_some_and(|other| std::ptr::eq(other, &*self.puzzle) || *other == *self.puzzle)
    }

    fn part(&self) -> Option<&Part> {
        self.part.as_ref()
    }

    fn with_part(&self, part: Option<Part>) -> Shared {
        Arc::new(Self { puzzle: Arc::clone(&self.puzzle), title: self.title.clone(), part })
    }

    fn split(&self, count: usize, start: Option<&Solved>, options: &Options) -> Result<Vec<Part>, Error> {
        let (start, options) =
            (self.start(start.map(Solved::downcast::<P>).transpose()?)?, self.options(options)?);
        pipeline::on_large_stack(|| parts::split(&*self.puzzle, self.part(), count, start, &options))
    }

    fn merge(&self, parts: &[Returned<'_, Solved>], options: &Options) -> Result<Solved, Error> {
        let parts = parts.iter().map(|&Returned { name, part, answer, certificate }| {
            Ok(Returned { name, part, answer: answer.map(Solved::downcast::<P>).transpose()?, certificate })
        });
        let parts: Vec<_> = parts.collect::<Result<_, Error>>()?;
        let merge =
            || self.with_problem(|problem| parts::merge(&*self.puzzle, self, problem, &parts, options));
        Ok(Solved::new(&self.puzzle, pipeline::on_large_stack(merge)?))
    }

    fn write_toml(&self, out: &mut dyn Write, comment: &str) -> io::Result<()> {
        self.write_file(out, comment)
    }

    fn solve(
        &self,
        options: &Options,
        start: Option<&Solved>,
        listeners: Listeners<'_, Solved>,
    ) -> Result<Solved, Error> {
        let (start, options) =
            (self.start(start.map(Solved::downcast::<P>).transpose()?)?, self.options(options)?);
        let [on_solution, on_overdue] = [listeners.on_solution, listeners.on_overdue].map(|listener| {
            listener.map(|listener| {
                move |finished: Finished<P::Solution>| listener(Solved::new(&self.puzzle, finished))
            })
        });
        let [on_solution, on_overdue] =
            [&on_solution, &on_overdue].map(|relay| relay.as_ref().map(|relay| relay as _));
        let relays = Listeners { on_solution, on_overdue };
        let finished = pipeline::on_large_stack(|| {
            self.with_problem(|problem| pipeline::solve(self, problem, &options, start, relays))
        })?;
        Ok(Solved::new(&self.puzzle, finished))
    }

    fn each_optimum(
        &self,
        options: &Options,
        on_answer: &dyn Fn(Solved),
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        // The listing goes on from what the problem has kept of the search.
        self.with_problem(|problem| {
            let solved = Solved::new(
                &self.puzzle,
                pipeline::solve(self, problem, options, None, Listeners::default())?,
            );
            on_answer(solved.clone());
            pipeline::each_optimum(problem, solved.downcast::<P>()?, options, &mut |solution| {
                visit(self.puzzle.typed(&solution))
            })
        })
    }

    fn read_answer(&self, envelope: &Envelope) -> Parsed<Solved> {
        Ok(Solved::new(&self.puzzle, json::read_answer(&*self.puzzle, envelope)?.into()))
    }

    fn replay(&self, claimed: &Solved) -> Result<(), Error> {
        Ok(trefoil_answer::check(&*self.puzzle, claimed.downcast::<P>()?)?)
    }

    fn audit(&self, claimed: &Solved, options: &Options) -> Result<Solved, Error> {
        let (answer, folder) = (claimed.downcast::<P>()?.clone(), options.certificate.as_deref());
        let check = || self.with_problem(|problem| audit(self, problem, answer, folder, &options.control));
        Ok(Solved::new(&self.puzzle, pipeline::on_large_stack(check)?))
    }

    fn export(&self, format: FileFormat, bound: Option<i64>, options: &Options) -> Result<Export, Error> {
        self.with_problem(|problem| Export::new(self, problem, (format, bound), options))
    }

    fn import(&self, output: &Source, control: &Control) -> Result<Solved, Error> {
        Ok(Solved::new(
            &self.puzzle,
            self.with_problem(|problem| exchange::import(self, problem, output, control))?,
        ))
    }

    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        text::write_title(out, self.title(), style)?;
        text::write_puzzle(out, &*self.puzzle, style)
    }

    fn require_drawable(&self) -> Result<(), DrawError> {
        svg::require_drawable(&*self.puzzle)
    }

    fn require_card(&self) -> Result<(), DrawError> {
        svg::require_card(&*self.puzzle).map(drop)
    }

    fn svg(&self) -> Result<String, DrawError> {
        svg::puzzle(&*self.puzzle, self.title())
    }

    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError> {
        svg::add_to_sheet(sheet, name, &*self.puzzle, None)
    }

    fn require_playable(&self) -> Result<(), DrawError> {
        self.puzzle.require_playable()
    }

    fn page(&self, name: &str, solve: &dyn Fn(Shared) -> Result<Solved, Error>) -> Result<String, Error> {
        let solve = |instance: &P| solve(erase(instance.clone()))?.downcast::<P>().cloned();
        let prepared = game::prepare(&*self.puzzle, solve)?;
        Ok(game::page(&prepared, name, self.title())?)
    }
}
