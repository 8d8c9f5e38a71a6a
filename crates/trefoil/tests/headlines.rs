//! The headline results, proven afresh.

#![cfg(test)]

use trefoil::{Backend, Control, Options, Route, Status};

fn assert_optimal(text: &str, value: i64) {
    assert_optimal_with(Options::new(), text, value);
}

fn assert_optimal_with(options: Options, text: &str, value: i64) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let options = options.control(Control::new().with_threads(threads));
    let answer = trefoil::solve(&text.parse().unwrap(), &options).unwrap();
    let found = (answer.status(), answer.value(), answer.bound());
    assert_eq!(found, (Status::Optimal, Some(value), Some(value)), "{:?}", answer.reason());
}

#[test]
#[ignore = "sweeps 6.9 billion layouts, in 2 GB of memory"]
fn the_farthest_layouts_of_the_classic_board_are_65_moves_apart() {
    assert_optimal("puzzle = 'lotus'\ntask = 'most-work'\nradius = 3", 65);
}

#[test]
#[ignore = "takes some seconds each"]
fn lotus_layouts_with_both_measures_tight() {
    assert_optimal(include_str!("cases/hard/lotus6-shallow.toml"), 45);
    assert_optimal(include_str!("cases/hard/lotus6-exactly49.toml"), 12);
}

#[test]
#[ignore = "sweeps 173 million layouts"]
fn the_farthest_layout_of_ginkgo_is_51_moves_from_north() {
    assert_optimal("puzzle = 'ginkgo'\ntask = 'farthest'", 51);
}

#[test]
#[ignore = "searches a kernel of dimension 64, on every core"]
fn the_all_lit_square_of_79_takes_2629_presses() {
    assert_optimal(&format!("puzzle = 'lights'\nstart = {:?}", vec!["1".repeat(79); 79]), 2_629);
}

#[test]
#[ignore = "takes some seconds each"]
fn worst_starts_beyond_the_oeis() {
    assert_optimal("puzzle = 'lights'\ntask = 'worst'\nsize = 29", 443);
    assert_optimal("puzzle = 'lights'\ntask = 'worst'\nrows = 6\ncols = 12\nwrap = true", 28);
}

#[test]
#[ignore = "bounds 2^30 cosets, on every core"]
fn a_random_start_on_the_torus_of_31() {
    assert_optimal(include_str!("cases/hard/torus31.toml"), 370);
}

#[test]
#[ignore = "takes some seconds each"]
fn cadical_alone_proves_the_farthest_pair_and_a_large_grid() {
    let pure = Options::new().route(Route::Backend(Backend::Cadical)).pure(true);
    assert_optimal_with(pure.clone(), include_str!("cases/hard/farthest-pair.toml"), 65);
    assert_optimal_with(pure, "puzzle = 'lights'\nsize = 39\nstart = 'all'", 561);
}
