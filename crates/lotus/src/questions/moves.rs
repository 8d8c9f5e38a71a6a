//! The questions about moves: 8 to 10, and the example for question 2.

use std::time::Duration;

use trefoil_answer::Status;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};

use super::reply::{Reply, counted, grouped};
use crate::methods::moves::most_work::last_layers::LastLayers;
use crate::methods::moves::packed::Wide;
use crate::methods::moves::sets::each_set;
use crate::rules::question::Exhibit;
use crate::rules::{Answer, Board, Goal, Layout, Lotus, Require, Solution, Symmetry, Task, Turn};
use crate::tasks::most_work::MostWork;
use crate::tasks::problem;

/// The most moves of the example: enough to change the look of the classic board.
const EXAMPLE_MOVES: usize = 12;

/// A few moves from the start, each by another piece, and the layout that they reach.
pub fn example(lotus: &Lotus) -> (Vec<Turn>, Layout) {
    let (board, mut layout, mut moves) = (lotus.board(), lotus.start().to_vec(), Vec::<Turn>::new());
    while moves.len() < EXAMPLE_MOVES {
        let may_turn = |&peg: &usize| {
            board.blockers(&layout, peg).next().is_none() && moves.iter().all(|turn| turn.peg != peg)
        };
        let turned = |peg| Some(Turn { peg, to: board.positions().find(|&to| to != layout[peg])? });
        let Some(turn) = (0..board.len()).find(may_turn).and_then(turned) else { break };
        layout[turn.peg] = turn.to;
        moves.push(turn);
    }
    (moves, layout)
}

/// Adds the [`example`] to a reply.
pub fn shown_by(reply: Reply, lotus: &Lotus, (moves, layout): (Vec<Turn>, Layout)) -> Reply {
    let caption = "for example, the start turned into the layout of question 1";
    reply.witness(caption, Exhibit::Moves { start: lotus.start().to_vec(), moves, layout })
}

/// The answer to `most-work`, from the sweep that question 2 has made.
pub fn farthest_pair(
    lotus: &Lotus,
    swept: Result<LastLayers, SolveError>,
    control: &Control,
) -> Result<Answer, SolveError> {
    let lotus = lotus.asking(lotus.start().to_vec(), None, Require::default(), Task::MostWork)?;
    Portfolio::direct(control).solve(&MostWork::new(&lotus, swept.ok()))
}

/// Questions 8 and 9.
pub fn pair_and_distance(answer: Answer) -> [Reply; 2] {
    let (Some(value), Some(Solution::Pair { start, moves, layout })) =
        (answer.value, answer.solution.clone())
    else {
        return [(); 2].map(|()| Reply::unknown("no pair was found"));
    };
    let (proven, apart) = (answer.status == Status::Optimal, counted(value, "move"));
    let texts = if proven {
        [format!("These two, {apart} apart. No pair is farther, though others may tie."), format!("{apart}.")]
    } else {
        let why = answer.reason.as_deref().unwrap_or("the search was cut short");
        [
            format!("Not settled: {why}. These two are at least {apart} apart."),
            format!(
                "At least {apart}{}.",
                answer.bound.map_or(String::new(), |bound| format!(", and at most {}", grouped(bound)))
            ),
        ]
    };
    let [pair, distance] = texts
        .map(|text| Reply::new(proven, text, answer.method.clone().unwrap_or_default()).figures_of(&answer));
    let pair = pair
        .witness("one of the pair", Exhibit::Layout(start.clone()))
        .witness("the other", Exhibit::Layout(layout.clone()));
    let caption = format!("from one to the other in {}", counted(moves.len(), "move"));
    [pair, distance.witness(caption, Exhibit::Moves { start, moves, layout })]
}

/// Question 10. `one_set` is the time in which every layout was shown to reach every other, if it was.
pub fn mirror(lotus: &Lotus, one_set: Option<Duration>, control: &Control) -> Result<Reply, SolveError> {
    let (board, start) = (lotus.board(), lotus.start().to_vec());
    let Some(mirror) = board.mirror() else {
        let answer =
            "No, none can: the board or its piece is lopsided, so a mirror image does not fit on it.";
        return Ok(Reply::new(true, answer, "the shape of the board"));
    };
    let example = lotus.asking(start.clone(), Some(Goal::Mirror), Require::default(), Task::Transform)?;
    let answer = match Portfolio::auto(control).solve(&*problem(&example)) {
        Err(SolveError::TooLarge(_)) => Answer::default(),
        answer => answer?,
    };
    let reply = if answer.status == Status::Infeasible {
        Reply::new(true, "No: the start cannot.", answer.method.unwrap_or_default())
    } else if let Some(earlier) = one_set
        && (!board.holds_any() || board.symmetries().contains(&mirror))
    {
        let yes = "Yes. The mirror image of a valid layout is valid, and every layout can be turned into every other.";
        Reply::new(true, yes, "the answer to question 2").resting_on(earlier)
    } else {
        every_mirror(board, &mirror, control)?
    };
    let Some(Solution::Plan { moves, layout }) = answer.solution else { return Ok(reply) };
    if moves.is_empty() {
        return Ok(reply.adding("The start is its own mirror image.").figure("moves", 0u8));
    }
    let (count, exactly) =
        (counted(moves.len(), "move"), if answer.status == Status::Optimal { "" } else { "at most " });
    Ok(reply
        .adding(&format!("The start needs {exactly}{count}."))
        .figure("moves", moves.len())
        .witness(format!("the start mirrored in {count}"), Exhibit::Moves { start, moves, layout }))
}

/// Whether each layout lies in the same set as its mirror image.
fn every_mirror(board: &Board, mirror: &Symmetry, control: &Control) -> Result<Reply, SolveError> {
    let mut stuck = None;
    each_set(board, control, |set| {
        let mut layouts = set.layouts.iter().map(|(layout, _)| layout.layout(board.len()));
        let is_stuck = |layout: &Layout| !set.index.contains_key(&Wide::new(&mirror.apply(layout)));
        stuck = stuck.take().or_else(|| layouts.find(is_stuck));
        Ok(())
    })?;
    let method = "a breadth-first search of every set of layouts";
    Ok(match stuck {
        Some(layout) => Reply::new(true, "No: this one cannot.", method)
            .witness("a counter-example", Exhibit::Layout(layout)),
        None => Reply::new(true, "Yes. Each set of layouts is its own mirror image.", method),
    })
}
