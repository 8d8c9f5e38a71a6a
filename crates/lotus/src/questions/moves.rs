//! The questions about moves: 2, and 8 to 10.

use num_bigint::BigUint;
use trefoil_answer::{Status, require};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};

use super::reply::{Reply, counted, grouped};
use crate::methods::moves::most_work::last_layers::LastLayers;
use crate::rules::question::Exhibit;
use crate::rules::{Answer, Board, Goal, Lotus, Require, Solution, Task};
use crate::tasks::most_work::MostWork;
use crate::tasks::problem;

const BY_CONSTRUCTION: &str = "construction: any layout can be built, flower by flower from the rim, \
    out of one whose flowers all point along their rows";

/// Question 2. `count` is the determinant.
pub fn sets(swept: &Result<LastLayers, SolveError>, count: Option<&BigUint>) -> Result<Reply, SolveError> {
    let one = "One: every layout can be turned into every other.";
    let reply = match (swept, count) {
        (Ok(LastLayers { reached, .. }), Some(count)) => {
            require!(
                *count == (*reached).into(),
                "a sweep reaches {reached} layouts, but the determinant is {count}"
            );
            let answer = format!(
                "{one} Moves from one layout reach {}, as many as the determinant.",
                grouped(reached)
            );
            Reply::new(true, answer, "a breadth-first sweep over every layout, compared with the determinant")
                .figure("value", 1u8)
                .figure("reached", *reached)
                .figure("layouts", count.clone())
        }
        (Err(error), _) => {
            let answer =
                format!("{one} This holds on every board, but was not confirmed by a sweep here: {error}.");
            Reply::new(true, answer, BY_CONSTRUCTION).figure("value", 1u8)
        }
        (Ok(_), None) => Reply::new(true, one, BY_CONSTRUCTION).figure("value", 1u8),
    };
    Ok(reply)
}

/// The answer to `most-work`, from the sweep that question 2 has made.
pub fn farthest_pair(
    board: &Board,
    swept: Result<LastLayers, SolveError>,
    control: &Control,
) -> Result<Answer, SolveError> {
    let lotus = Lotus::new(board.clone(), None, None, Require::default(), Task::MostWork)?;
    Portfolio::direct(control).solve(&MostWork::new(&lotus, swept.ok()))
}

/// Questions 8 and 9.
pub fn pair_and_distance(answer: Answer) -> [Reply; 2] {
    let (Some(value), Some(bound), Some(Solution::Pair { start, moves, layout })) =
        (answer.value, answer.bound, answer.solution.clone())
    else {
        return [(); 2].map(|()| Reply::unknown("no pair was found"));
    };
    let (proven, apart) = (answer.status == Status::Optimal, counted(value, "move"));
    let texts = if proven {
        [format!("These two, {apart} apart. No pair is farther, though others may tie."), format!("{apart}.")]
    } else {
        let why = answer.reason.as_deref().unwrap_or("the time ran out");
        [
            format!("Not settled: {why}. These two are at least {apart} apart."),
            format!("At least {apart}, and at most {}.", grouped(bound)),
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

/// Question 10.
pub fn mirror(lotus: &Lotus, control: &Control) -> Result<Reply, SolveError> {
    let (board, start) = (lotus.board(), lotus.start().to_vec());
    if board.mirror().is_none() {
        let answer = "No, none can: the board is lopsided, so a mirror image does not fit on it.";
        return Ok(Reply::new(true, answer, "the shape of the board"));
    }
    let reply = Reply::new(
        true,
        "Yes. The mirror image of a valid layout is valid, and every layout can be turned into every other.",
        "the answer to question 2",
    );
    let example = Lotus::new(
        board.clone(),
        Some(start.clone()),
        Some(Goal::Mirror),
        Require::default(),
        Task::Transform,
    )?;
    let answer = match Portfolio::auto(control).solve(&*problem(&example)) {
        Err(SolveError::TooLarge(_)) => return Ok(reply),
        answer => answer?,
    };
    let Some(Solution::Plan { moves, layout }) = answer.solution else { return Ok(reply) };
    let (count, exactly) =
        (counted(moves.len(), "move"), if answer.status == Status::Optimal { "" } else { "at most " });
    Ok(reply
        .adding(&format!("The start needs {exactly}{count}."))
        .figure("moves", moves.len())
        .witness(format!("the start mirrored in {count}"), Exhibit::Moves { start, moves, layout }))
}
