//! Rotating pieces in words.

use trefoil_answer::Status;
use trefoil_draw::numbers::{brief, counted, duration, grouped};
use trefoil_puzzle::Words;

use crate::rules::question::Question;
use crate::rules::{Board, COMPASS, Design, Dir, Goal, Lotus, Measures, Solution, Task, Turn, label};

impl Words for Lotus {
    fn subject(&self) -> String {
        let (board, locked) = (self.board(), self.locked().len());
        let noun = if *board.design() == Design::GINKGO { "Ginkgo piece" } else { board.noun() };
        let locks =
            match (locked > 0).then(|| (0..board.len()).filter_map(|peg| board.held(peg)).count() - locked) {
                None => String::new(),
                Some(0) => format!(" ({locked} locked)"),
                Some(kept) => format!(" ({locked} locked, which keeps {kept} more still)"),
            };
        format!("the board of {}{locks}", counted(board.len(), noun))
    }

    fn challenge(&self) -> String {
        if self.task() == Task::Transform {
            format!("turn {} into {}", self.subject(), goal(self))
        } else {
            self.subject()
        }
    }

    fn claim(&self, value: i64) -> String {
        let within = if self.require().is_empty() { "" } else { "under the given conditions, " };
        let (quantity, noun) = (self.quantity(value), self.board().noun());
        let predicate = match self.task() {
            Task::Transform => format!("reaches {} in {quantity}", goal(self)),
            Task::MinIndependent | Task::MaxIndependent => {
                format!("has a layout with {}", counted(value, &format!("independent {noun}")))
            }
            Task::MinDependents => format!("has a layout where no {noun} has more than {quantity}"),
            Task::MaxDependents => format!("has a layout where one {noun} has {quantity}"),
            Task::Farthest => format!("has a layout {quantity} from the start"),
            Task::MostWork => format!("has two layouts {quantity} apart"),
            Task::Measure | Task::Count => format!("is solved in {quantity}"),
        };
        format!("{within}{} {predicate}", self.subject())
    }

    fn unproven_claim(&self, value: i64) -> String {
        if self.task() == Task::MostWork {
            format!("{} has two layouts at least {} apart", self.subject(), self.quantity(value))
        } else {
            self.claim(value)
        }
    }

    fn quantity(&self, value: i64) -> String {
        match self.task() {
            Task::MinIndependent | Task::MaxIndependent => format!("{value} independent"),
            Task::MinDependents | Task::MaxDependents => counted(value, "dependent"),
            _ => counted(value, "move"),
        }
    }

    fn tally(&self, solution: &Solution) -> Option<String> {
        match solution {
            Solution::Count(count) => Some(format!("{} has {} valid layouts", self.subject(), brief(count))),
            Solution::Measures(measures) => Some(format!(
                "the layout has {}, and its largest number of dependents is {}",
                counted(measures.independent, &format!("independent {}", self.board().noun())),
                grouped(measures.dependents)
            )),
            _ => None,
        }
    }

    fn steps(&self, solution: &Solution) -> Vec<String> {
        let Solution::Plan { moves, .. } = solution else { return Vec::new() };
        steps(self.board(), self.start(), moves).collect()
    }

    fn count(solution: &Solution) -> Option<String> {
        if let Solution::Count(count) = solution { Some(count.to_string()) } else { None }
    }

    fn brief_tally(solution: &Solution) -> Option<String> {
        match solution {
            Solution::Count(count) => Some(format!("{} layouts", brief(count))),
            Solution::Measures(found) => Some(measures(found)),
            _ => None,
        }
    }
}

/// Where a `transform` ends: `the mirror image`.
pub(crate) fn goal(lotus: &Lotus) -> String {
    let (board, noun) = (lotus.board(), lotus.board().noun());
    match lotus.goal() {
        Some(Goal::Reverse) => "the reverse layout".into(),
        Some(Goal::Mirror) => "the mirror image".into(),
        Some(Goal::Horizontal) => "the horizontal layout".into(),
        Some(Goal::Extremal(Task::MinIndependent)) => format!("a layout with the fewest independent {noun}s"),
        Some(Goal::Extremal(Task::MaxIndependent)) => format!("a layout with the most independent {noun}s"),
        Some(Goal::Extremal(Task::MinDependents)) => "a layout with the fewest dependents".into(),
        Some(Goal::Extremal(_)) => "a layout with the most dependents".into(),
        Some(Goal::Layout(layout)) => {
            let named =
                COMPASS.into_iter().find(|&(_, degrees)| board.facing(degrees).as_ref() == Some(layout));
            named.map_or("the goal".into(), |(name, _)| format!("the layout that points {name}"))
        }
        Some(Goal::Pattern(_)) | None => "the goal".into(),
    }
}

/// The degrees that a move turns a piece clockwise, the short way round.
pub(crate) fn clockwise(board: &Board, Turn { peg, to }: Turn, from: Dir) -> i32 {
    180 - (i32::from(board.degrees(peg, to)) - i32::from(board.degrees(peg, from)) + 180).rem_euclid(360)
}

/// How a piece turns: `clockwise`, or with the angle if a turn each way can have several.
pub(crate) fn sweep(board: &Board, turn: Turn, from: Dir) -> String {
    let degrees = clockwise(board, turn, from);
    let way = if degrees > 0 { "clockwise" } else { "counter-clockwise" };
    match degrees.abs() {
        180 => "half round".into(),
        _ if board.is_lotus() => way.into(),
        degrees => format!("{degrees}° {way}"),
    }
}

/// What a tip points at: `at L`, `off the board`, `north` or `at 30°`.
pub(crate) fn heading(board: &Board, Turn { peg, to }: Turn) -> String {
    let degrees = board.degrees(peg, to);
    match board.lattice().edge_at(board.kind(peg), degrees).map(|edge| board.neighbour(peg, edge)) {
        Some(Some(other)) => format!("at {}", label(other)),
        Some(None) => "off the board".into(),
        None => COMPASS
            .iter()
            .find(|named| named.1 == degrees)
            .map_or(format!("at {degrees}°"), |named| named.0.into()),
    }
}

/// Each move of a plan: `turn K clockwise, to point at L`.
pub(crate) fn steps<'a>(
    board: &'a Board,
    start: &[Dir],
    moves: &'a [Turn],
) -> impl ExactSizeIterator<Item = String> + use<'a> {
    let mut layout = start.to_vec();
    let befores = Vec::from_iter(moves.iter().map(|turn| std::mem::replace(&mut layout[turn.peg], turn.to)));
    moves.iter().zip(befores).map(|(&turn, from)| {
        format!("turn {} {}, to point {}", label(turn.peg), sweep(board, turn, from), heading(board, turn))
    })
}

/// How a question was answered, and how long that took.
pub(crate) fn proof(question: &Question) -> String {
    let shared = if question.earlier_seconds > 0.0 { ", partly shared with earlier answers" } else { "" };
    let time = duration(question.seconds + question.earlier_seconds) + shared;
    match (question.method.as_str(), question.status) {
        ("", _) => format!("Nothing was proven ({time})."),
        (method, Status::Optimal) => format!("Proven by {method} ({time})."),
        (method, _) => format!("Not settled; the bounds are proven by {method} ({time})."),
    }
}

/// `5 independent, up to 6 dependents`.
pub(crate) fn measures(measures: &Measures) -> String {
    format!(
        "{} independent, up to {}",
        grouped(measures.independent),
        counted(measures.dependents, "dependent")
    )
}

/// `1 overlap and 2 loops`, or `valid`.
pub(crate) fn faults(board: &Board, layout: &[Dir]) -> String {
    let rings = board.loops(layout);
    let overlaps = rings.iter().filter(|ring| ring.len() == 2).count();
    let kinds = [(overlaps, "overlap"), (rings.len() - overlaps, "loop")];
    let found: Vec<_> =
        kinds.into_iter().filter(|kind| kind.0 > 0).map(|(count, noun)| counted(count, noun)).collect();
    if found.is_empty() { "valid".into() } else { found.join(" and ") }
}

/// Whether a layout is valid, in a sentence.
pub(crate) fn verdict(board: &Board, layout: &[Dir]) -> String {
    match board.validate(layout) {
        Ok(()) => "The layout is valid.".into(),
        Err(_) => format!("The layout is not valid: it has {}.", faults(board, layout)),
    }
}
