//! Random instances that are small enough for brute force.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use trefoil::internal::{Shared, erase};
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_flips::rules::{Flip, Shape, Task as FlipTask};
use trefoil_graph_io::{Graph, Names};
use trefoil_lotus::rules::{
    Board, Dir, Goal, Layout, Lotus, PegKind, Require, Task as LotusTask, WantedSymmetry,
};

pub fn instance(rng: &mut ChaCha8Rng) -> Shared {
    match rng.random_range(0..4) {
        0 => erase(flip(rng)),
        1 => erase(chain(rng)),
        _ => erase(std::iter::repeat_with(|| lotus(rng)).flatten().next().unwrap()),
    }
}

fn flip(rng: &mut ChaCha8Rng) -> Flip {
    let cells = rng.random_range(1..=11);
    let shape = match rng.random_range(0..3) {
        0 => Shape::Wheel { slices: cells, span: rng.random_range(1..=cells) },
        1 => Shape::Grid { rows: rng.random_range(1..=3), cols: rng.random_range(1..=4), wrap: rng.random() },
        _ => {
            let moves = (0..rng.random_range(1..=12))
                .map(|_| (0..cells as u32).filter(|_| rng.random_bool(0.4)).collect());
            Shape::General { cells, moves: moves.collect() }
        }
    };
    let goal: Vec<bool> = (0..shape.cells()).map(|_| rng.random()).collect();
    let mut start: Vec<bool> = (0..shape.cells()).map(|_| rng.random()).collect();
    if rng.random_bool(0.7) {
        start.clone_from(&goal);
        shape
            .play(&mut start, &(0..shape.moves() as u32).filter(|_| rng.random()).collect::<Vec<_>>())
            .unwrap();
    }
    Flip::new(
        shape,
        Some(start),
        Some(goal),
        if rng.random_bool(0.2) { FlipTask::Worst } else { FlipTask::Solve },
    )
    .unwrap()
}

/// The tasks that have values. The chain's own tests compare the others with brute force.
fn chain(rng: &mut ChaCha8Rng) -> Chain {
    let (task, rule) =
        (*[ChainTask::Straighten, ChainTask::Cover].choose(rng).unwrap(), *Rule::ALL.choose(rng).unwrap());
    let count = rng.random_range(1..=if task == ChainTask::Cover { 12 } else { 7 });
    let edges: Vec<[u32; 2]> = match task {
        ChainTask::Cover => (0..rng.random_range(0..2 * count))
            .map(|_| [rng.random_range(0..count), rng.random_range(0..count)])
            .collect(),
        _ => (1..count).map(|link| [link, rng.random_range(0..link)]).collect(),
    };
    Chain::new(Graph::new(Names::numbered(1, count as usize), &edges).unwrap().0, rule, task).unwrap()
}

/// `None` where the random parts do not fit together.
fn lotus(rng: &mut ChaCha8Rng) -> Option<Lotus> {
    let (rows, cols, parity) = (rng.random_range(1..=3), rng.random_range(1..=4), rng.random_range(0..2));
    let mut peg = |sum: usize| rng.random_bool(0.85).then_some([PegKind::A, PegKind::B][(sum + parity) % 2]);
    let grid: Vec<Vec<_>> = (0..rows).map(|row| (0..cols).map(|col| peg(row + col)).collect()).collect();
    let board = Board::from_grid(&grid).ok().filter(|board| board.len() <= 8)?;
    let layout = |rng: &mut ChaCha8Rng| -> Layout {
        let any = || (0..board.len()).map(|_| *Dir::ALL.choose(rng).unwrap()).collect::<Layout>();
        std::iter::repeat_with(any).find(|layout| board.validate(layout).is_ok()).unwrap()
    };
    let range = |rng: &mut ChaCha8Rng| {
        rng.random_bool(0.3).then(|| rng.random_range(0..5)).map(|low| low..=low + rng.random_range(0..3))
    };
    let require = Require {
        independent: range(rng),
        dependents: range(rng),
        pinned: Vec::from_iter(
            rng.random_bool(0.3).then(|| (rng.random_range(0..board.len()), *Dir::ALL.choose(rng).unwrap())),
        ),
        symmetry: rng.random_bool(0.2).then_some(WantedSymmetry::Mirror),
    };
    let extremal = *LotusTask::EXTREMAL.choose(rng).unwrap();
    let (goal, require) = match rng.random_range(0..8) {
        0 | 1 => (Some(Goal::Layout(layout(rng))), Require::default()),
        2 => (
            Some([Goal::Mirror, Goal::Reverse, Goal::Horizontal].choose(rng).unwrap().clone()),
            Require::default(),
        ),
        3 => (Some(Goal::Extremal(extremal)), require),
        _ => (None, require),
    };
    let task = if goal.is_some() { LotusTask::Transform } else { extremal };
    Lotus::new(board.clone(), Some(layout(rng)), goal, require, task).ok()
}

/// A question about paths in a graph that may be directed, or a rotating piece that is not Lotus's.
#[cfg(feature = "cadical")]
pub fn other_instance(rng: &mut ChaCha8Rng) -> trefoil::Instance {
    let text = |rng: &mut ChaCha8Rng| {
        if rng.random_bool(0.2) {
            let (goal, locked) =
                (["'west'", "'south'", "'max-independent'"].choose(rng).unwrap(), rng.random_range(1..=3));
            let question = match LotusTask::EXTREMAL.get(rng.random_range(0..6)) {
                Some(task) => format!("task = '{task}'"),
                None => format!("goal = {goal}"),
            };
            let locks = if rng.random() {
                format!("locked = [[{locked}, {}]]", rng.random_range(1..=3))
            } else {
                String::new()
            };
            return format!("puzzle = 'ginkgo'\nradius = 1\n{question}\n{locks}");
        }
        let (count, task) = (rng.random_range(1..=9), *["cover", "cycle", "path"].choose(rng).unwrap());
        let links = Vec::from_iter(
            (0..rng.random_range(1..=3 * count)).map(|_| [(); 2].map(|()| rng.random_range(1..=count))),
        );
        let ends = ["from", "to"].map(|end| {
            (task == "path" && rng.random()).then(|| format!("{end} = {}\n", rng.random_range(1..=count)))
        });
        let ends: String = ends.into_iter().flatten().collect();
        format!(
            "puzzle = 'chain'\ntask = '{task}'\ndirected = {}\n{ends}links = {links:?}",
            rng.random::<bool>()
        )
    };
    std::iter::repeat_with(|| text(rng).parse().ok()).flatten().next().unwrap()
}
