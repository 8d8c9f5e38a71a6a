//! The example instances, which are built in.

use trefoil_formats::suggest;

use crate::error::Error;

/// The names and contents of the files in `instances/`.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// The name and the text of each.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.iter().copied()
}

/// The text of the one with this name.
///
/// ```
/// let lotus: trefoil::Instance = trefoil::examples::named("lotus")?.parse()?;
/// assert_eq!(lotus.task(), trefoil::Task::Transform);
/// # Ok::<(), trefoil::Error>(())
/// ```
pub fn named(name: &str) -> Result<&'static str, Error> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    all().find(|example| example.0.eq_ignore_ascii_case(stem)).map(|example| example.1).ok_or_else(|| {
        let names = Vec::from_iter(all().map(|example| example.0));
        let guess = suggest(stem, names.iter().copied()).map(|guess| format!("did you mean `{guess}`? "));
        let (guess, names) = (guess.unwrap_or_default(), names.join(", "));
        Error::input(format!("there is no example `{name}`; {guess}the examples are {names}"))
    })
}
