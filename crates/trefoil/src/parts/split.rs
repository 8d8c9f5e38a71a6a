//! Finding a first solution, and cutting a job or one of its parts.

use trefoil_answer::Answer;
use trefoil_engine::{Budget, Confined, Listeners, Request, Verifiable};
use trefoil_formats::keys::PartKeys;
use trefoil_puzzle::json::solution_to_json;
use trefoil_puzzle::{Puzzle, write_instance};

use super::part::{Part, VERSION};
use crate::digest::digest;
use crate::error::Error;
use crate::options::Options;

/// The most parts of one split. Any of them can be split again.
const MAX_PARTS: usize = 10_000;
/// The largest step of the search for a first solution, where it has no time limit. With all the smaller ones of all its
/// members, that is a few seconds.
const FIRST_SEARCH: Budget = Budget::millis(1_100);

/// Up to `count` parts of a puzzle, or of one of its parts.
pub(crate) fn split<P: Puzzle>(
    puzzle: &P,
    part: Option<&Part>,
    count: usize,
    start: Option<Answer<P::Solution>>,
    options: &Options,
) -> Result<Vec<Part>, Error> {
    if !(1..=MAX_PARTS).contains(&count) {
        return Err(Error::input(format!(
            "a job is split into 1 to {MAX_PARTS} parts at a time, not {count}"
        )));
    }
    let (whole, root, cutting) =
        (puzzle.problem(), part.map_or(&[][..], |part| &part.cube), options.portfolio()?);
    let confined = Confined { whole: &*whole, cube: root };
    let problem: &dyn Verifiable<_> = if part.is_some() { &confined } else { &*whole };
    // A task with no encoding is refused before any search.
    whole.encode_for_parts(&Request::export(&cutting))?;

    let searching = options.started().portfolio()?;
    let searching = if options.time_limit.is_some() { searching } else { searching.within(FIRST_SEARCH) };
    let best = searching.solve_checked(problem, start, Listeners::default())?;
    let cubes = cutting.split(&*whole, root, &best, count)?;

    let solution = best
        .solution
        .as_ref()
        .map(|solution| solution_to_json(puzzle, solution))
        .transpose()
        .map_err(Error::refused)?;
    let job = match part {
        Some(part) => part.keys.job.clone(),
        None => digest(|out| {
            write_instance(out, puzzle, None, solution.as_deref().unwrap_or_default())?;
            cubes.iter().flatten().try_for_each(|choice| write!(out, "{} ", choice.signed()))
        }),
    };
    let found_by = best.found_by.filter(|_| solution.is_some());
    let keys = PartKeys {
        version: VERSION,
        job,
        cube: Vec::new(),
        inherited: root.len(),
        best: best.value,
        solution,
        found_by,
    };
    let part = |cube: Vec<_>| {
        let signed = cube.iter().copied().map(trefoil_proof::Choice::signed).collect();
        Part { keys: PartKeys { cube: signed, ..keys.clone() }, cube }
    };
    Ok(cubes.into_iter().map(part).collect())
}
