//! Random layouts and rectangles.

use std::collections::BTreeMap;

use trefoil_control::Control;
use trefoil_lotus::generate::{random_layout, rectangle};
use trefoil_lotus::rules::{Board, Require};

use crate::common::{brute_force, rng};

#[test]
fn random_layouts_are_uniform_on_a_hexagon() {
    const EACH: usize = 200;
    let (board, mut rng) = (rectangle(trefoil_lotus::rules::Design::LOTUS, 2, 3).unwrap(), rng(1));
    let mut drawn: BTreeMap<_, _> =
        brute_force(&board, &Require::default()).into_iter().map(|(layout, _)| (layout, 0.0)).collect();
    assert_eq!(drawn.len(), 320);
    for _ in 0..EACH * drawn.len() {
        *drawn.get_mut(&random_layout(&board, &mut rng, &Control::new()).unwrap()).unwrap() += 1.0;
    }
    // With 319 degrees of freedom, chi-squared has a mean of 319 and a standard deviation of 25.
    let chi_squared: f64 = drawn.values().map(|seen: &f64| (seen - EACH as f64).powi(2) / EACH as f64).sum();
    assert!((220.0..420.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_seed_gives_one_valid_layout() {
    let board = Board::disc(30).unwrap();
    let draw = |seed| random_layout(&board, &mut rng(seed), &Control::new()).unwrap();
    assert!(board.validate(&draw(1)).is_ok() && draw(1) == draw(1) && draw(1) != draw(2));
}

#[test]
fn rectangles_are_full_and_of_a_possible_size() {
    let board = rectangle(trefoil_lotus::rules::Design::LOTUS, 4, 7).unwrap();
    assert_eq!((board.rows(), board.cols(), board.len()), (4, 7, 28));
    for (rows, cols) in [(0, 5), (5, 0), (usize::MAX, 2)] {
        assert!(
            rectangle(trefoil_lotus::rules::Design::LOTUS, rows, cols)
                .unwrap_err()
                .to_string()
                .contains("1 to 2000000 places")
        );
    }
}
