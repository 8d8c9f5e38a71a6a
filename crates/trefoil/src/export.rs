//! An instance's way to another solver and back.

use trefoil_formats::Source;
use trefoil_model::export::FileFormat;

use crate::answer::Answer;
use crate::error::Error;
use crate::exchange::Export;
use crate::instance::Instance;
use crate::options::Options;

/// The complete model of an instance, for another solver. With a `bound`, it has only the solutions of that value or better.
///
/// Of the options, the limits and the choices of [`cardinality`](Options::cardinality) and
/// [`acyclicity`](Options::acyclicity) count.
///
/// ```
/// use trefoil::{Instance, ModelFormat, Options};
///
/// let wheel: Instance = "puzzle = 'wheel'\nspan = 3\nstart = '1000000'".parse()?;
/// let file = trefoil::export(&wheel, ModelFormat::Cnf, Some(5), &Options::new())?.to_string();
/// assert!(file.contains("p cnf"));
///
/// let answer = trefoil::import(&wheel, b"s SATISFIABLE\nv 1 -2 3 4 -5 6 7 0", "output", &Options::new())?;
/// assert_eq!(answer.value(), Some(5));
/// # Ok::<(), trefoil::Error>(())
/// ```
pub fn export(
    instance: &Instance,
    format: FileFormat,
    bound: Option<i64>,
    options: &Options,
) -> Result<Export, Error> {
    instance.inner.export(format, bound, &options.started())
}

/// The checked answer that a solver's `output` for an [`export`] stands for. `name` appears in errors.
///
/// An answer with a value is `feasible` even if the solver says that it is optimal, since its output proves nothing.
pub fn import(instance: &Instance, output: &[u8], name: &str, options: &Options) -> Result<Answer, Error> {
    let solved = instance.inner.import(&Source::decode(output, name)?, &options.started().control)?;
    Ok(Answer::new(instance, solved))
}
