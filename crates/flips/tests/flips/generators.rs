//! Generated starts are what was asked for.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::Route;
use trefoil_flips::generate::{random_start, start_with_moves, worst_start};
use trefoil_flips::rules::{Shape, Task};

use crate::{answer, ask, brute_force, on, square};

#[test]
fn starts_need_the_moves_asked_for() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(1), Control::new());
    for shape in brute_force::shapes().into_iter().chain([square(5), square(11)]) {
        let most = answer(&ask(shape.clone(), Task::Worst), &on(Route::Auto)).value.unwrap();
        assert_eq!(
            answer(&worst_start(&shape, &mut rng, &control).unwrap(), &on(Route::Auto)).value,
            Some(most)
        );
        for moves in [0, most / 2, most] {
            let flip = start_with_moves(&shape, moves as usize, &mut rng, &control).unwrap();
            assert_eq!(answer(&flip, &on(Route::Auto)).value, Some(moves), "{shape:?}");
        }
        let refusal =
            start_with_moves(&shape, most as usize + 1, &mut rng, &control).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("from 0 to {most}")), "{refusal}");
    }
}

#[test]
fn random_starts_are_uniform_over_the_solvable_ones() {
    let (mut rng, mut seen) = (ChaCha8Rng::seed_from_u64(2), BTreeMap::new());
    for _ in 0..16_000 {
        let flip = random_start(&Shape::Wheel { slices: 6, span: 3 }, &mut rng, &Control::new()).unwrap();
        *seen.entry(flip.start().to_vec()).or_insert(0) += 1;
    }
    assert!(seen.len() == 16 && seen.values().all(|count| (880..1120).contains(count)), "{seen:?}");
}
