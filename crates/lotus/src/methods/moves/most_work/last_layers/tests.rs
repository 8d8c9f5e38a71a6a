use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::*;
use crate::generate::rectangle;
use crate::methods::moves::packed::Wiring;
use crate::rules::Design;

/// Every layout with its distance from one, by a plain breadth-first search.
fn distances(board: &Board, source: Wide) -> Vec<(Wide, u32)> {
    let (wiring, mut seen) = (Wiring::new(board), FxHashSet::from_iter([source]));
    let mut queue = vec![(source, 0)];
    for next in 0.. {
        let Some(&(layout, distance)) = queue.get(next) else { break };
        let fresh = wiring.moves(layout).filter(|&(_, other)| seen.insert(other));
        queue.extend(fresh.map(|(_, other)| (other, distance + 1)));
    }
    queue
}

#[test]
fn landmarks_and_pruning_lose_no_pair_that_is_far_enough_apart() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(1));
    for (design, rows, cols) in [(Design::LOTUS, 2, 3), (Design::LOTUS, 2, 4), (Design::GINKGO, 3, 3)] {
        let board = rectangle(design, rows, cols).unwrap();
        let layouts = distances(&board, Wide::new(&centre(&board)));
        let far = |&(start, _): &(Wide, u32)| {
            let ends = distances(&board, start).into_iter().rev().take(50);
            ends.map(move |(end, distance)| (distance, [start, end]))
        };
        let pairs: Vec<(u32, Couple)> = layouts.iter().flat_map(far).collect();
        let distance = pairs.iter().map(|pair| pair.0).max().unwrap() - 1;

        let mut layers = LastLayers::new(&board, 1, 0, &control).unwrap();
        let listed = layers.classes.len();
        for _ in 0..4 {
            let landmark = layouts.choose(&mut rng).unwrap().0.layout(board.len());
            layers.add_landmark(&board, &landmark, &control).unwrap();
            layers.prune(distance, &control).unwrap();
        }
        assert!(layers.classes.len() < listed);

        let mut left = FxHashSet::default();
        for couple in layers.couples(distance, 1 << 30, |_| false, &control).unwrap() {
            for symmetry in board.symmetries() {
                let [a, b] = couple.map(|end| Wide::new(&symmetry.apply(&end.layout(board.len()))));
                left.extend([[a, b], [b, a]]);
            }
        }
        assert!(pairs.iter().all(|(apart, couple)| *apart < distance || left.contains(couple)));
    }
}
