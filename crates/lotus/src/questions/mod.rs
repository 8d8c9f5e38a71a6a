//! The inventor's ten questions, for any board and piece.

mod layouts;
mod moves;
mod reply;
mod sets;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::methods::moves::most_work::descent::FIRST_SHARE;
use crate::methods::moves::most_work::last_layers::LastLayers;
use crate::rules::question::Question;
use crate::rules::{Lotus, Task};
use crate::{Survey, survey};
use reply::Reply;

/// Without a time limit, what each search gets that might never end on a large board.
const PATIENCE: Duration = Duration::from_secs(20);
/// The share of the time left for the count, which is of no use unless it ends.
const COUNT_SHARE: f64 = 0.3;
/// The share for a sweep of every layout: the longest job, on which several replies rest.
const SWEEP_SHARE: f64 = 0.8;
/// The share for the loops, on which no other reply rests.
const LOOPS_SHARE: f64 = 0.15;
/// The share for each search among the extremes, of which there are six.
const EXTREME_SHARE: f64 = 0.2;

/// Answers the ten questions for an instance's board, and hands each answer to `visit` as it arrives.
/// The instance's start is the example for question 10.
///
/// A question that is too large for the board, or for its share of the time limit, is answered with bounds
/// or with the reason, so there are always ten unless `visit` breaks off. An error means that two methods
/// disagree.
pub fn questions(
    lotus: &Lotus,
    control: &Control,
    visit: &mut dyn FnMut(Question) -> ControlFlow<()>,
) -> Result<(), SolveError> {
    let (mut number, mut since) = (0, Instant::now());
    let mut give = |reply| {
        number += 1;
        let question = Reply::or_unknown(reply).map_err(Some)?.to(
            number,
            lotus.board().noun(),
            since.elapsed().as_secs_f64(),
        );
        let flow = visit(question);
        since = Instant::now();
        flow.continue_value().ok_or(None)
    };
    in_order(lotus, control, &mut give).or_else(|error| error.map_or(Ok(()), Err))
}

/// Ends the questions: with an error, or with `None` because no more are wanted.
type EarlyEnd = Option<SolveError>;

fn in_order(
    lotus: &Lotus,
    control: &Control,
    give: &mut dyn FnMut(Result<Reply, SolveError>) -> Result<(), EarlyEnd>,
) -> Result<(), EarlyEnd> {
    let board = lotus.board();
    // A share of the time that is left; and the same for a search that has no end of its own.
    let share = |part: f64| match control.remaining() {
        Some(left) => control.clone().with_time_limit(left.mul_f64(part)),
        None => control.clone(),
    };
    let open_ended = |part| {
        if control.remaining().is_some() { share(part) } else { share(part).with_time_limit(PATIENCE) }
    };

    let example = moves::example(lotus);
    let (count, counting) = timed(|| crate::count(board, &open_ended(COUNT_SHARE)));
    let total = count.as_ref().ok().cloned();
    give(count.map(|count| layouts::count(board, &count, &example.1)))?;
    let (swept, sweeping) = timed(|| LastLayers::new(board, FIRST_SHARE, 0, &share(SWEEP_SHARE)));
    let (sets, listing) = timed(|| sets::sets(lotus, &swept, total.as_ref(), &open_ended(SWEEP_SHARE)));
    let one_set = sets.as_ref().is_ok_and(|sets| sets.1).then_some(counting + sweeping + listing);
    give(sets.map(|(reply, is_one)| {
        if is_one { moves::shown_by(reply, lotus, example) } else { reply }.resting_on(counting)
    }))?;
    give(Ok(layouts::loops(board, &open_ended(LOOPS_SHARE))))?;

    let mut extremes: Vec<(Option<Survey>, Duration)> = Vec::new();
    for task in [Task::MinIndependent, Task::MaxIndependent] {
        let (extreme, surveying) = timed(|| survey(board, task, &open_ended(EXTREME_SHARE)));
        extremes.push((extreme.as_ref().ok().cloned(), surveying));
        give(extreme.map(|extreme| layouts::independent(board, &extreme)))?;
    }
    for ((independent, surveying), task) in extremes.iter().zip([Task::MaxDependents, Task::MinDependents]) {
        give(independent.as_ref().map_or(
            Ok(Reply::unknown(format_args!("it needs the extreme of independent {}s", board.noun()))),
            |independent| {
                layouts::dependents(
                    board,
                    independent,
                    &survey(board, task, &open_ended(EXTREME_SHARE))?,
                    &open_ended(EXTREME_SHARE),
                )
                .map(|reply| reply.resting_on(*surveying))
            },
        ))?;
    }

    let (farthest, searching) = timed(|| moves::farthest_pair(lotus, swept, &share(SWEEP_SHARE)));
    let [pair, distance] = match farthest {
        Ok(answer) => moves::pair_and_distance(answer),
        Err(error @ SolveError::Mismatch(_)) => return Err(Some(error)),
        Err(error) => [(); 2].map(|()| Reply::unknown(&error)),
    };
    give(Ok(pair.resting_on(sweeping)))?;
    give(Ok(distance.resting_on(sweeping + searching)))?;
    give(moves::mirror(lotus, one_set, &open_ended(1.0)))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}
