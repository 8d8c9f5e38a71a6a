//! Every task on every route, against brute force.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::IteratorRandom;
use trefoil_answer::{Sense, Status};
use trefoil_control::Control;
use trefoil_engine::{Listeners, Portfolio, Route};
use trefoil_lotus::rules::{Answer, Dir, Goal, Lotus, Require, Solution, Task, agrees, whole};
use trefoil_lotus::{count, layouts, problem, questions};

use crate::reference::{Case, cases};
use crate::routes::{on, portfolios, portfolios_with};

fn asking(case: &Case, goal: Option<Goal>, require: Require, task: Task) -> Lotus {
    case.base.asking(case.base.start().to_vec(), goal, require, task).unwrap()
}

fn checked(portfolio: &Portfolio, lotus: &Lotus) -> Answer {
    let answer = portfolio.solve_checked(&*problem(lotus), None, Listeners::default());
    answer.unwrap_or_else(|error| panic!("{error}: {portfolio:?} {lotus:?}"))
}

fn assert_optimum(portfolio: &Portfolio, lotus: &Lotus, optimum: Option<i64>) {
    let answer = checked(portfolio, lotus);
    let status = if optimum.is_some() { Status::Optimal } else { Status::Infeasible };
    assert_eq!((answer.status, answer.value), (status, optimum), "{portfolio:?} {lotus:?}");
}

#[test]
fn counts_listings_measures_and_symmetries() {
    for Case { base, layouts: all, .. } in cases(66, 8_000) {
        let (board, mut listed) = (base.board(), 0);
        assert_eq!(count(board, &Control::new()).unwrap(), all.len().into(), "{base:?}");
        let symmetries = board.symmetries();
        let visit = &mut |layout: &[Dir]| {
            let measures = board.measure(layout).unwrap();
            assert_eq!(all[layout], [measures.independent, measures.dependents]);
            assert!(symmetries.iter().all(|symmetry| all[&symmetry.apply(layout)] == all[layout]));
            listed += 1;
            ControlFlow::Continue(())
        };
        assert!(layouts(board, &Require::default(), &Control::new(), visit).unwrap());
        assert_eq!(listed, all.len());
    }
}

#[test]
fn extremes_under_conditions() {
    for mut case in cases(44, 5_000) {
        for (&task, which) in Task::EXTREMAL.iter().zip([0, 0, 1, 1]) {
            let low = case.rng.random_range(0..4);
            let range = case.rng.random_bool(0.5).then_some(low..=low + 1);
            let allowed = case
                .layouts
                .values()
                .filter(|own| range.as_ref().is_none_or(|range| range.contains(&own[1 - which])));
            let values = allowed.map(|own| i64::from(own[which]));
            let optimum = if task.sense() == Some(Sense::Minimize) { values.min() } else { values.max() };
            let [independent, dependents] = if which == 0 { [None, range] } else { [range, None] };
            let lotus = asking(&case, None, Require { independent, dependents, ..Require::default() }, task);
            portfolios().iter().for_each(|portfolio| assert_optimum(portfolio, &lotus, optimum));
        }
    }
}

#[test]
fn shortest_plans_to_layouts_patterns_and_extremes() {
    let mut out_of_reach = 0;
    for mut case in cases(88, 5_000) {
        let (distances, board) = (case.distances(case.base.start()), case.base.board().clone());
        for kept in [1.0, 0.4] {
            let (rng, mut layout) = (&mut case.rng, case.base.start().to_vec());
            layout.clone_from(case.layouts.keys().choose(rng).unwrap());
            // A slip in one position may be against the lock, or close a loop.
            let (peg, slip) = (rng.random_range(0..board.len()), board.positions().choose(rng).unwrap());
            layout[peg] = if kept < 1.0 { slip } else { layout[peg] };
            let pattern = Vec::from_iter(
                (0..).zip(layout).map(|(at, dir)| (rng.random_bool(kept) || at == peg).then_some(dir)),
            );
            let optimum = distances
                .iter()
                .filter(|(layout, _)| agrees(&pattern, layout))
                .map(|(_, &moves)| moves)
                .min();
            let is_valid = case.layouts.keys().any(|layout| agrees(&pattern, layout));
            let goal = whole(&pattern).filter(|_| is_valid).map_or(Goal::Pattern(pattern), Goal::Layout);
            let lotus = asking(&case, Some(goal), Require::default(), Task::Transform);
            // A backend alone cannot show that a valid goal is out of reach.
            let is_stuck = is_valid && optimum.is_none();
            out_of_reach += usize::from(is_stuck);
            let portfolios = portfolios_with(|backend| !is_stuck && (!backend.is_ilp() || optimum < Some(5)));
            portfolios.iter().for_each(|portfolio| assert_optimum(portfolio, &lotus, optimum));
        }
        let most = case.layouts.values().map(|own| own[0]).max().unwrap();
        let optimum = distances
            .iter()
            .filter(|(layout, _)| case.layouts[*layout][0] == most)
            .map(|(_, &moves)| moves)
            .min();
        let lotus =
            asking(&case, Some(Goal::Extremal(Task::MaxIndependent)), Require::default(), Task::Transform);
        let portfolios = portfolios_with(|backend| optimum.is_some() && !backend.is_ilp());
        portfolios.iter().for_each(|portfolio| assert_optimum(portfolio, &lotus, optimum));
    }
    assert!(out_of_reach > 0);
}

#[test]
fn farthest_layouts() {
    for case in cases(66, 8_000) {
        let distances = case.distances(case.base.start());
        let answer = checked(&on(Route::Auto), &asking(&case, None, Require::default(), Task::Farthest));
        let Some(Solution::Farthest { histogram, .. }) = answer.solution else { panic!("{answer:?}") };
        assert_eq!((answer.status, answer.value), (Status::Optimal, distances.values().copied().max()));
        for (distance, count) in (0..).zip(histogram) {
            assert_eq!(count, distances.values().filter(|&&own| own == distance).count().into());
        }
    }
}

#[test]
fn farthest_pairs_sets_and_mirrors() {
    let mut split = 0;
    for case in cases(55, 300) {
        let all = Vec::from_iter(case.layouts.keys().map(|layout| (layout, case.distances(layout))));
        let diameter = all.iter().flat_map(|(_, distances)| distances.values().copied()).max();
        assert_optimum(&on(Route::Auto), &asking(&case, None, Require::default(), Task::MostWork), diameter);
        let sets = HashSet::<_>::from_iter(all.iter().map(|(_, distances)| distances.keys().min())).len();
        split += usize::from(sets > 1);
        let can_mirror = (case.base.board().mirror()).is_some_and(|mirror| {
            all.iter().all(|(layout, distances)| distances.contains_key(&mirror.apply(layout)))
        });
        let mut replies = Vec::new();
        questions(&case.base, &Control::new(), &mut |question| {
            replies.push(question);
            ControlFlow::Continue(())
        })
        .unwrap();
        assert!(replies.iter().all(|reply| reply.status == Status::Optimal), "{replies:?}");
        assert_eq!(replies[1].figure("value"), Some(&sets.into()));
        assert_eq!(replies[9].answer.starts_with("Yes"), can_mirror, "{:?}", case.base);
    }
    assert!(split > 0);
}
