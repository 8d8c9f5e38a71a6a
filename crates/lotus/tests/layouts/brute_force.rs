//! Every route against brute force, on random small boards under random conditions.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use trefoil_answer::{Sense, Status};
use trefoil_backends::{Backend, Outcome, Search};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request, Route};
use trefoil_lotus::rules::{Board, Dir, Layout, Measures, Require, Task};
use trefoil_model::Model;

use crate::common::{brute_force, lotus, random_board, random_require, rng, solve};
use crate::routes::{on, portfolios_with, verify};

type Case = (Board, Require, Vec<(Layout, Measures)>);

/// Random boards, and now and then a disc, which has three-fold symmetry and an inside.
fn cases(seed: u64, count: usize, pegs: usize) -> impl Iterator<Item = Case> {
    let mut rng = rng(seed);
    (0..count).map(move |case| {
        let disc = (case % 10 == 0).then_some(if pegs >= 12 { 2 } else { 1 });
        let board = disc.map_or_else(|| random_board(&mut rng, pegs), |radius| Board::disc(radius).unwrap());
        let require = random_require(&mut rng, &board);
        let all = brute_force(&board, &require);
        (board, require, all)
    })
}

fn optimum(all: &[(Layout, Measures)], task: Task) -> Option<i64> {
    let values = all.iter().map(|(_, measures)| i64::from(measures.of(task)));
    if task.sense() == Some(Sense::Minimize) { values.min() } else { values.max() }
}

fn cadical(model: &Model) -> Outcome {
    Search::new(Backend::Cadical).solve(model).unwrap()
}

#[test]
fn every_route_finds_the_four_extremes() {
    let mut infeasible = 0;
    for (board, require, all) in cases(1, 60, 12) {
        infeasible += usize::from(all.is_empty());
        for &task in Task::EXTREMAL {
            let (lotus, value) = (lotus(&board, &require, task), optimum(&all, task));
            let status = if value.is_some() { Status::Optimal } else { Status::Infeasible };
            // ILP solvers are slow to prove conditions on dependents infeasible.
            for portfolio in portfolios_with(|backend| board.len() <= 9 || !backend.is_ilp()) {
                let answer = solve(&lotus, &portfolio);
                assert_eq!((answer.status, answer.value), (status, value), "{portfolio:?} on {lotus:?}");
                let checks = verify(&lotus, &answer).unwrap().checks;
                assert_eq!(checks.len(), 1 + usize::from(value.is_some()), "{checks:?} on {lotus:?}");
            }
        }
    }
    assert!((3..30).contains(&infeasible), "{infeasible}");
}

#[test]
fn exported_models_have_the_optimum_and_refute_only_what_is_better() {
    let control = Control::new();
    for (board, require, all) in cases(2, 50, 11) {
        for &task in Task::EXTREMAL {
            let (lotus, value) = (lotus(&board, &require, task), optimum(&all, task));
            let problem = trefoil_lotus::problem(&lotus);
            assert_eq!(
                cadical(&problem.encode(&Request::export(&on(Route::Auto))).unwrap().model).value(),
                value,
                "{lotus:?}"
            );
            let better =
                |bound| cadical(&problem.better_than(bound, &[], &control).unwrap()) != Outcome::Infeasible;
            let worse = value.map(|value| value + if task.sense() == Some(Sense::Minimize) { 1 } else { -1 });
            assert!(!better(value), "{lotus:?}");
            assert_eq!(better(worse), value.is_some(), "{lotus:?}");
        }
    }
}

#[test]
fn listing_and_counting_give_every_layout() {
    for (board, require, all) in cases(3, 60, 12) {
        let mut listed = Vec::new();
        let complete = trefoil_lotus::layouts(&board, &require, &Control::new(), &mut |layout| {
            listed.push(layout.to_vec());
            ControlFlow::Continue(())
        });
        listed.sort();
        assert!(complete.unwrap());
        assert!(listed.iter().eq(all.iter().map(|(layout, _)| layout)), "{require:?} on {board:?}");
        if require.is_empty() {
            assert_eq!(trefoil_lotus::count(&board, &Control::new()).unwrap(), all.len().into());
        }
    }
}

#[test]
fn every_route_lists_the_optima_and_their_classes() {
    for (board, require, all) in cases(4, 16, 7) {
        let symmetries = board.symmetries();
        let class = |layout: &Layout| symmetries.iter().map(|symmetry| symmetry.apply(layout)).min().unwrap();
        for &task in Task::EXTREMAL {
            let (lotus, value) = (lotus(&board, &require, task), optimum(&all, task));
            let optimal = all.iter().filter(|(_, measures)| Some(measures.of(task).into()) == value);
            let optimal: Vec<Layout> = optimal.map(|(layout, _)| layout.clone()).collect();
            let list = |portfolio: &Portfolio, distinct| {
                let mut listed = Vec::new();
                let result = trefoil_lotus::optima(&lotus, portfolio, distinct, &mut |layout| {
                    listed.push(layout.to_vec());
                    ControlFlow::Continue(())
                });
                assert!(result.unwrap().1);
                listed.sort();
                listed
            };
            for portfolio in portfolios_with(|backend| optimal.len() <= 30 || !backend.is_ilp()) {
                assert_eq!(list(&portfolio, false), optimal, "{portfolio:?} on {lotus:?}");
            }
            let mut classes: Vec<_> = list(&on(Route::Auto), true).iter().map(class).collect();
            classes.sort();
            assert!(classes.into_iter().eq(optimal.iter().map(class).collect::<BTreeSet<_>>()));
        }
    }
}

#[test]
fn a_callers_pointers_form_exactly_the_required_layouts() {
    for (board, require, all) in cases(5, 30, 7) {
        let mut model = Model::new();
        let points: Vec<_> = (0..board.len()).map(|_| Dir::ALL.map(|_| model.var()).to_vec()).collect();
        trefoil_lotus::state_layout(&mut model, &board, &points, &require, &Control::new()).unwrap();
        let mut found = 0;
        let complete = Search::new(Backend::Cadical).enumerate(&model, &points.concat(), |assignment| {
            let stands =
                |lits: &Vec<_>| Dir::ALL.into_iter().find(|&dir| assignment[lits[dir.index()]]).unwrap();
            let layout: Layout = points.iter().map(stands).collect();
            assert!(all.binary_search_by_key(&&layout, |(layout, _)| layout).is_ok());
            found += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((complete.unwrap(), found), (true, all.len()));
    }
}

#[test]
fn the_trade_off_has_exactly_the_pairs_that_occur() {
    for (board, require, all) in cases(6, 20, 12) {
        let pairs: BTreeSet<_> =
            all.iter().map(|(_, measures)| (measures.independent, measures.dependents)).collect();
        for portfolio in portfolios_with(|backend| *backend == Backend::Cadical) {
            let trade_off = trefoil_lotus::trade_off(&board, &require, &portfolio).unwrap();
            assert!(
                trade_off.open.is_empty() && trade_off.witnesses.keys().eq(&pairs),
                "{require:?} on {board:?}"
            );
            for (&pair, layout) in &trade_off.witnesses {
                let measures = &all[all.binary_search_by_key(&layout, |(layout, _)| layout).unwrap()].1;
                assert_eq!((measures.independent, measures.dependents), pair);
            }
        }
    }
}

/// Too large for brute force, but here the broken profile has work to do, and holes and pins to do it round.
#[test]
fn the_direct_methods_agree_with_sat_on_middling_boards() {
    let mut rng = rng(7);
    for _ in 0..25 {
        let board = random_board(&mut rng, 36);
        let require = Require { pinned: random_require(&mut rng, &board).pinned, ..Require::default() };
        for &task in Task::EXTREMAL {
            let lotus = lotus(&board, &require, task);
            let (direct, sat) =
                (solve(&lotus, &on(Route::Direct)), solve(&lotus, &on(Route::Backend(Backend::Cadical))));
            assert!(direct.status.is_proven());
            assert_eq!((direct.status, direct.value), (sat.status, sat.value), "{lotus:?}");
        }
    }
}

/// The closed walks that extend a walk, never repeat a peg, and have its first peg as their least.
fn closed_walks(board: &Board, walk: &[usize]) -> u64 {
    let onwards = |(_, next): (Dir, usize)| match walk.iter().position(|&peg| peg == next) {
        None if next > walk[0] => closed_walks(board, &[walk, &[next]].concat()),
        at => u64::from(at == Some(0) && walk.len() > 2),
    };
    board.neighbours(walk[walk.len() - 1]).map(onwards).sum()
}

#[test]
fn loops_are_all_the_cycles_of_boards_with_holes() {
    let (mut rng, mut total) = (rng(8), 0);
    for _ in 0..100 {
        let board = random_board(&mut rng, 45);
        let loops = trefoil_lotus::loops(&board, &Control::new());
        let walks: u64 = (0..board.len()).map(|peg| closed_walks(&board, &[peg])).sum();
        assert_eq!((2 * loops.cycles, loops.complete), (walks, true), "{board:?}");
        total += walks;
    }
    assert!(total > 1000);
}
