//! Proven answers to the wheel, 25 Lotus Flowers and Bob's chain, on SAT and ILP backends.
//!
//! [`solve`] answers an [`Instance`], and replays the answer by the rules before it returns it.
//!
//! ```
//! use trefoil::{Backend, Instance, Options, Route, Status};
//!
//! let wheel: Instance = "puzzle = 'wheel'\nspan = 3\nstart = '1000000'".parse()?;
//! let answer = trefoil::solve(&wheel, &Options::new().route(Route::Backend(Backend::Cadical)))?;
//! assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(5)));
//!
//! let stored = answer.to_json();
//! assert_eq!(trefoil::check(&wheel, &stored, &Options::new())?.value(), Some(5));
//! # Ok::<(), trefoil::Error>(())
//! ```
//!
//! To state a puzzle of your own, see [`model`].
//!
//! This crate is the stable interface. The `trefoil-*` crates behind it, and the items hidden from these
//! pages, are internal and may change in any release.

mod answer;
mod asked;
mod audit;
mod certificate;
mod cli;
mod erased;
mod error;
mod exchange;
mod files;
mod instance;
mod kind;
mod options;
mod pipeline;
mod puzzles;
mod reading;
mod schemas;
mod solved;
mod task;

pub use answer::Answer;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind};
pub use instance::{Instance, Reader};
pub use options::Options;
pub use task::Task;
pub use trefoil_answer::{Claim, Evidence, Status};
pub use trefoil_backends::Backend;
pub use trefoil_chain::rules::Rule;
pub use trefoil_control::{Control, Progress};
pub use trefoil_engine::Route;
pub use trefoil_formats::Format;

/// For the tests and the fuzzers, which read files as the command line does.
#[doc(hidden)]
pub mod internal {
    pub use crate::asked::asked_by;
    pub use crate::erased::{AnyInstance, Shared, erase};
    pub use crate::reading::{dialects, read, sketch};
    pub use crate::schemas::{answer_schema, instance_schema};
}

/// The constraint model, for stating a puzzle of your own and solving it on any backend.
///
/// ```
#[doc = include_str!("../examples/queens.rs")]
/// ```
pub mod model {
    pub use trefoil_backends::{BackendError, Outcome, Search, Strategy};
    pub use trefoil_model::{Assignment, Lit, Model};
}

/// Solves an instance, and checks the answer by the rules and by an independent method.
///
/// At the limit that the options set, or when their [`Control`] is stopped, this returns the best answer so
/// far, usually within a second. It leaves no thread behind, so it waits for a solver that is slow to notice.
pub fn solve(instance: &Instance, options: &Options) -> Result<Answer, Error> {
    let answer = instance.inner.solve(&options.started(), Default::default())?;
    Ok(Answer { notes: instance.notes.clone(), ..answer })
}

/// Checks an answer from anywhere, given as JSON: its solution by the rules, and its claim by the
/// certificate that the options name, or else by other methods and a moment's search.
///
/// An answer that is shown to be wrong is an error. One that is not may still claim more than could be tested:
/// [`Answer::claim`] says whether all of it was established, and [`Answer::checks`] how.
pub fn check(instance: &Instance, json: &str, options: &Options) -> Result<Answer, Error> {
    let source = trefoil_formats::Source::decode(json.as_bytes(), "the answer")?;
    let answers = trefoil_formats::answers::Answers::read(&source, false)?;
    let answer = erased::read_answers(&answers, &[&instance.inner])?
        .pop()
        .ok_or_else(|| Error::input("the answer is empty"))?;
    let answer = answer.audit(options.certificate.as_deref(), &options.started().control)?;
    Ok(Answer { notes: instance.notes.clone(), ..answer })
}
