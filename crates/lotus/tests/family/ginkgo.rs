//! Ginkgo's answers from separate programs.

use trefoil_control::Control;
use trefoil_engine::Route;
use trefoil_lotus::rules::{Board, Design, Goal, Lattice, Lotus, Require, Task};
use trefoil_lotus::{count, problem};

use crate::routes::{on, portfolios_with};

fn ginkgo(radius: u32, goal: Option<u16>, task: Task) -> Lotus {
    let board = Board::disc_of(Design::GINKGO, radius).unwrap();
    let goal = goal.map(|degrees| Goal::Layout(board.facing(degrees).unwrap()));
    Lotus::new(board, None, goal, Require::default(), task).unwrap()
}

#[test]
fn the_named_designs_are_cases_of_the_rule() {
    assert_eq!(Design::new(Lattice::Honeycomb, &[0, 120, 240], &[0]), Ok(Design::LOTUS));
    assert_eq!(Design::new(Lattice::Diamond, &[0, 270, 180, 90], &[135, 225]), Ok(Design::GINKGO));
}

#[test]
fn counts_on_either_square_lattice() {
    let upright = Design::new(Lattice::Square, &[45, 135, 225, 315], &[135, 225]).unwrap();
    for (radius, layouts) in [(1, 256u32), (2, 121_728), (3, 172_865_024)] {
        for design in [Design::GINKGO, upright] {
            assert_eq!(
                count(&Board::disc_of(design, radius).unwrap(), &Control::new()).unwrap(),
                layouts.into()
            );
        }
    }
}

#[test]
fn distances_from_north() {
    for (radius, goal, moves) in [(1, 180, 5), (2, 180, 13), (3, 180, 25), (1, 90, 7), (2, 90, 21)] {
        for portfolio in portfolios_with(|backend| !backend.is_ilp() || radius == 1) {
            let answer = portfolio.solve(&*problem(&ginkgo(radius, Some(goal), Task::Transform))).unwrap();
            assert_eq!([answer.value, answer.bound], [Some(moves); 2]);
        }
    }
    for (radius, moves) in [(1, 8), (2, 23)] {
        assert_eq!(
            on(Route::Auto).solve(&*problem(&ginkgo(radius, None, Task::Farthest))).unwrap().value,
            Some(moves)
        );
    }
}

#[test]
#[ignore = "takes minutes, and needs 4.1 GB free"]
fn the_farthest_pair_is_60_moves_apart() {
    let answer = on(Route::Auto).solve(&*problem(&ginkgo(3, None, Task::MostWork))).unwrap();
    assert_eq!([answer.value, answer.bound], [Some(60); 2]);
}
