//! Small random boards of many designs, and their layouts and distances by brute force. Who blocks whom is worked out
//! here from the pegs' places in the plane.

use std::collections::{BTreeMap, HashMap};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_lotus::rules::{Board, Design, Dir, Lattice, Layout, Lotus, PegKind, Require, Task};

const QUARTERS: &[u16] = &[0, 90, 180, 270];
const THIRDS: &[u16] = &[0, 120, 240];
const SIXTHS: &[u16] = &[30, 90, 150, 210, 270, 330];
/// The last four cannot all be turned two opposite ways, so their layouts may fall into several sets.
const DESIGNS: [(Lattice, &[u16], &[u16]); 11] = [
    (Lattice::Honeycomb, THIRDS, &[0]),
    (Lattice::Diamond, QUARTERS, &[135, 225]),
    (Lattice::Square, QUARTERS, &[0]),
    (Lattice::Square, QUARTERS, &[0, 90]),
    (Lattice::Triangular, SIXTHS, &[0]),
    (Lattice::Triangular, SIXTHS, &[0, 60, 300]),
    (Lattice::Triangular, &[30, 150, 270], &[0, 60]),
    (Lattice::Honeycomb, THIRDS, &[120, 240]),
    (Lattice::Square, &[0, 90], &[0, 180]),
    (Lattice::Square, &[0, 90], &[0, 90]),
    (Lattice::Triangular, &[30, 90, 150], &[0, 120]),
];

pub struct Case {
    /// A start, perhaps with a lock.
    pub base: Lotus,
    /// The valid layouts that keep the lock, each with its independent pieces and its largest number of dependents.
    pub layouts: BTreeMap<Layout, [u32; 2]>,
    pub rng: ChaCha8Rng,
    blocks: &'static [u16],
}

/// So many cases, whose boards have up to `codes` ways for their pieces to stand.
pub fn cases(count: u64, codes: usize) -> impl Iterator<Item = Case> {
    (0..count).filter_map(move |seed| {
        let (mut rng, (lattice, positions, blocks)) =
            (ChaCha8Rng::seed_from_u64(seed), DESIGNS[seed as usize % DESIGNS.len()]);
        let design = Design::new(lattice, positions, blocks).unwrap();
        let (mut left, cols) = (codes.ilog(positions.len()), if lattice.is_staggered() { 5 } else { 3 });
        let mut cell = |place: usize| {
            let has_peg =
                left > 0 && (!lattice.is_staggered() || place.is_multiple_of(2)) && rng.random_bool(0.9);
            left -= u32::from(has_peg);
            has_peg.then_some([PegKind::B, PegKind::A][place % 2])
        };
        let grid = Vec::from_iter((0..3).map(|row| Vec::from_iter((0..cols).map(|col| cell(row + col)))));
        let board = Board::new(design, &grid).ok()?;
        let base = Lotus::new(board.clone(), None, None, Require::default(), Task::Count);
        let mut all = vec![Vec::new()];
        for _ in 0..board.len() {
            all = all
                .iter()
                .flat_map(|head| board.positions().map(move |dir| [&head[..], &[dir]].concat()))
                .collect();
        }
        let measured = |layout: Layout| measures(&board, blocks, &layout).map(|measures| (layout, measures));
        let mut layouts = BTreeMap::from_iter(all.into_iter().filter_map(measured));
        assert_eq!(base.is_ok(), !layouts.is_empty(), "{seed}");
        let start = (*Vec::from_iter(layouts.keys()).choose(&mut rng)?).clone();
        let locked = Vec::from_iter((seed % 3 == 2).then(|| rng.random_range(0..board.len())));
        let held = Vec::from_iter(
            locked.iter().flat_map(|&peg| reach(&board, blocks, &start, peg).into_iter().chain([peg])),
        );
        layouts.retain(|layout, _| held.iter().all(|&peg| layout[peg] == start[peg]));
        let base = Lotus::new(board, Some(start), None, Require::default(), Task::Count)
            .unwrap()
            .with_locked(locked)
            .unwrap();
        Some(Case { base, layouts, rng, blocks })
    })
}

fn targets(board: &Board, blocks: &[u16], peg: usize, dir: Dir) -> Vec<usize> {
    let is_at = |other: usize, angle: u16| {
        let ((x, y), (right, up)) = (board.point(peg), board.point(other));
        let (sin, cos) = f64::from(board.degrees(peg, dir) + angle).to_radians().sin_cos();
        (x - sin - right).hypot(y + cos - up) < 1e-6
    };
    (0..board.len()).filter(|&other| blocks.iter().any(|&angle| is_at(other, angle))).collect()
}

/// The pegs that the blocking of one leads to.
fn reach(board: &Board, blocks: &[u16], layout: &[Dir], peg: usize) -> Vec<usize> {
    let (mut found, mut waiting) = (Vec::new(), vec![peg]);
    while let Some(at) = waiting.pop() {
        for target in targets(board, blocks, at, layout[at]) {
            if !found.contains(&target) {
                found.push(target);
                waiting.push(target);
            }
        }
    }
    found
}

fn measures(board: &Board, blocks: &[u16], layout: &[Dir]) -> Option<[u32; 2]> {
    let mut each = vec![0; layout.len()];
    for peg in 0..layout.len() {
        let reached = reach(board, blocks, layout, peg);
        (!reached.contains(&peg)).then_some(())?;
        reached.into_iter().for_each(|other| each[other] += 1);
    }
    Some([each.iter().filter(|&&count| count == 0).count() as u32, each.into_iter().max()?])
}

impl Case {
    /// The layouts one move away, each with the peg that turns.
    pub fn moves(&self, layout: &[Dir]) -> Vec<(usize, Layout)> {
        let board = self.base.board();
        let blocked =
            Vec::from_iter((0..board.len()).flat_map(|peg| targets(board, self.blocks, peg, layout[peg])));
        let free = (0..board.len()).filter(|peg| !blocked.contains(peg) && !self.base.locked().contains(peg));
        let turned = |peg: usize, dir| (peg, [&layout[..peg], &[dir], &layout[peg + 1..]].concat());
        free.flat_map(|peg| {
            board.positions().filter(move |&dir| dir != layout[peg]).map(move |dir| turned(peg, dir))
        })
        .collect()
    }

    pub fn distances(&self, source: &[Dir]) -> HashMap<Layout, i64> {
        let (mut distances, mut level) = (HashMap::from([(source.to_vec(), 0)]), vec![source.to_vec()]);
        for distance in 1.. {
            let next = level.iter().flat_map(|layout| self.moves(layout)).map(|(_, layout)| layout);
            level = next
                .filter(|layout| *distances.entry(layout.clone()).or_insert(distance) == distance)
                .collect();
            level.sort();
            level.dedup();
            if level.is_empty() {
                break;
            }
        }
        distances
    }
}
