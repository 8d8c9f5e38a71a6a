//! Shortening a plan by large neighbourhood search: the turns of a few neighbouring flowers are planned
//! anew, as few as can be, among the turns of all the others.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::window::{Timeline, Window};
use crate::methods::moves::packed::pegs_like;
use crate::methods::moves::pair::{Pair, undone};
use crate::rules::{Board, Dir, Turn};

/// The time between a move and one that waits for it, which leaves slack for new moves between.
const TICK: u64 = 1 << 28;
/// The flowers of the largest window.
const MAX_WINDOW: usize = 8;

/// A run of passes, whose windows grow as they go by.
pub struct Neighbourhoods {
    rng: ChaCha8Rng,
    passes: usize,
}

impl Neighbourhoods {
    pub fn new(control: &Control) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(control.seed()), passes: 0 }
    }

    /// Makes one more pass over each of some plans.
    pub fn pass<'a>(
        &mut self,
        plans: impl IntoIterator<Item = (Pair<'a>, &'a mut Vec<Turn>)>,
        control: &Control,
    ) -> Result<(), SolveError> {
        self.passes += 1;
        let largest = (self.passes.ilog2() as usize + 1).min(MAX_WINDOW);
        let size = self.rng.random_range(largest.div_ceil(2)..=largest);
        for (pair, plan) in plans {
            control.check()?;
            *plan = improve(pair, plan, pegs_like(pair.board, size), &mut self.rng, control)?;
        }
        Ok(())
    }
}

/// Plans anew a window of up to `size` pegs round each flower that turns more than once. The result is no
/// longer than `plan`. A stop ends the round early.
fn improve(
    pair: Pair<'_>,
    plan: &[Turn],
    size: usize,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Vec<Turn>, SolveError> {
    // Scheduling puts moves early, so every other round, on average, runs backwards.
    let backwards = !rng.random::<bool>();
    let (pair, plan) =
        if backwards { (pair.reversed(), &undone(pair.start, plan)[..]) } else { (pair, plan) };
    let mut timeline = schedule(pair, plan, rng);
    let mut centres: Vec<usize> = (0..pair.board.len()).collect();
    centres.shuffle(rng);
    for (done, &centre) in (0..).zip(&centres).take_while(|_| !control.stopped()) {
        if done % 256 == 255 {
            control.report_stage("shortening the plan", done, centres.len() as u64);
        }
        if timeline[centre].len() > 1 {
            Window::new(pair, grow(pair.board, centre, size, rng), &timeline)?.replan(&mut timeline, rng);
        }
    }
    let turns = timeline.iter().enumerate();
    let mut moves: Vec<_> =
        turns.flat_map(|(peg, turns)| turns.iter().map(move |&(time, to)| (time, peg as u32, to))).collect();
    moves.sort_unstable_by_key(|&(time, peg, _)| (time, peg));
    let plan: Vec<Turn> = moves.into_iter().map(|(_, peg, to)| Turn { peg: peg as usize, to }).collect();
    Ok(if backwards { undone(pair.start, &plan) } else { plan })
}

/// Gives the moves random times that keep only the order that the rules need.
fn schedule(Pair { board, start, .. }: Pair<'_>, plan: &[Turn], rng: &mut ChaCha8Rng) -> Timeline {
    let mut timeline: Timeline = vec![Vec::new(); board.len()];
    // When each flower last turned or ceased to be pointed at.
    let mut free_from = vec![0; board.len()];
    let mut layout: Vec<Dir> = start.to_vec();
    for &Turn { peg, to } in plan {
        let targets_turned = board.targets(peg, to).filter_map(|target| timeline[target].last());
        let earliest = targets_turned.map(|&(time, _)| time).fold(free_from[peg], u64::max);
        let spread = TICK << rng.random_range(0..6);
        let time = earliest + TICK + rng.random_range(0..spread);
        for freed in board.targets(peg, layout[peg]).chain([peg]) {
            free_from[freed] = free_from[freed].max(time);
        }
        layout[peg] = to;
        timeline[peg].push((time, to));
    }
    timeline
}

/// A random connected set of up to `size` pegs.
fn grow(board: &Board, centre: usize, size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut pegs = vec![centre];
    while pegs.len() < size {
        let near = pegs.iter().flat_map(|&peg| board.neighbours(peg)).map(|(_, other)| other);
        let Some(&next) = near.filter(|peg| !pegs.contains(peg)).collect::<Vec<_>>().choose(rng) else {
            break;
        };
        pegs.push(next);
    }
    pegs
}
