//! Path covers of general graphs.
#![cfg(test)]

mod common;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Argument, Rules, Status};
use trefoil_backends::{Backend, Outcome, Search};
use trefoil_chain::generate::planted_cover;
use trefoil_chain::rules::{Answer, Chain, Rule, SEPARATOR, Solution, Task};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request, Route};
use trefoil_graph_io::Graph;

use common::{
    all, argued_bound, brute_force, graph, is_refuted, on, portfolios, portfolios_with, solve, verify,
};

fn cover(graph: Graph) -> Chain {
    Chain::new(graph, Rule::KeepEnd, Task::Cover).unwrap()
}

/// Unions of small cliques, which have the leaves, twins and cut vertices that the reductions look for.
fn graphs(count: usize, sizes: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = Chain> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    (0..count).map(move |_| {
        let (vertices, largest) = (rng.random_range(sizes.clone()), rng.random_range(2..=4));
        let (mut edges, wanted) = (Vec::new(), rng.random_range(vertices..=2 * vertices) as usize);
        while edges.len() < wanted {
            let size = rng.random_range(2..=largest);
            let clique: Vec<u32> = (0..size).map(|_| rng.random_range(0..vertices)).collect();
            edges.extend(
                (0..size).flat_map(|a| (0..a).map(move |b| [a, b])).map(|pair| pair.map(|at| clique[at])),
            );
        }
        cover(graph(vertices as usize, &edges))
    })
}

/// The generalised Petersen graph on `2 * rim` vertices.
fn petersen(rim: u32) -> Chain {
    let edges =
        (0..rim).flat_map(|at| [[at, (at + 1) % rim], [at, rim + at], [rim + at, rim + (at + 2) % rim]]);
    cover(graph(2 * rim as usize, &edges.collect::<Vec<_>>()))
}

#[test]
fn every_route_agrees_with_brute_force() {
    for chain in graphs(150, 1..=13) {
        let paths = brute_force(chain.graph()).0;
        for portfolio in portfolios() {
            assert_eq!(solve(&chain, &portfolio).value, Some(paths), "{portfolio:?} on {chain:?}");
        }
    }
}

#[test]
fn reductions_keep_the_optimum() {
    for chain in graphs(3000, 6..=16) {
        assert_eq!(solve(&chain, &on(Route::Direct)).value, Some(brute_force(chain.graph()).0), "{chain:?}");
    }
}

#[test]
fn routes_agree_beyond_brute_force() {
    // With no reductions, the other backends are slow on graphs of this size.
    let mut portfolios = portfolios_with(|backend| *backend == Backend::Cadical);
    let others = Backend::built_in().into_iter().filter(|backend| *backend != Backend::Cadical);
    portfolios.extend(others.map(Route::Backend).map(on));
    for chain in graphs(40, 40..=120) {
        let values: Vec<_> = portfolios.iter().map(|portfolio| solve(&chain, portfolio).value).collect();
        assert!(values.iter().all(|&value| value == values[0]), "{values:?} on {chain:?}");
    }
}

#[test]
fn the_complete_model_has_the_same_optimum() {
    for (chain, eager) in graphs(40, 1..=9).zip([false, false, true].into_iter().cycle()) {
        let (problem, paths) = (trefoil_chain::problem(&chain), brute_force(chain.graph()).0);
        let encoding = problem.encode(&Request::export(&on(Route::Auto))).unwrap();
        for backend in Backend::built_in() {
            let outcome = Search::new(backend.clone()).eager(eager).solve(&encoding.model).unwrap();
            let value = chain.replay(&encoding.decode(outcome.assignment().unwrap()).unwrap()).unwrap();
            assert_eq!((value, outcome.bound()), (Some(paths), Some(paths)), "{backend:?} on {chain:?}");
        }
        for (bound, refuted) in [(paths, true), (paths + 1, false)] {
            let better = problem.better_than(Some(bound), &[], &Control::new()).unwrap();
            assert_eq!(Search::new(Backend::Cadical).solve(&better).unwrap() == Outcome::Infeasible, refuted);
        }
    }
}

#[test]
fn all_lists_each_set_of_edges_once() {
    for (chain, portfolio) in graphs(80, 1..=7).zip(portfolios().iter().cycle()) {
        let (paths, count) = brute_force(chain.graph());
        assert_eq!(all(&chain, portfolio, paths).len(), count, "{portfolio:?} on {chain:?}");
    }
}

#[test]
fn a_tight_separator_is_found_whenever_there_is_one() {
    let mut missing = 0;
    for chain in graphs(300, 5..=11) {
        let answer = solve(&chain, &on(Route::Direct));
        let best = (0..1 << chain.graph().vertex_count()).map(|set: u32| {
            let witness = chain.graph().vertices().filter(|vertex| set >> vertex & 1 == 1).collect();
            chain.verify(&Argument { kind: SEPARATOR, witness }).unwrap().bound
        });
        let tight = best.max().flatten().filter(|&bound| Some(bound) == answer.value);
        assert_eq!(argued_bound(&chain, &answer), tight, "{chain:?}");
        missing += usize::from(tight.is_none());
    }
    assert!(missing > 0);
}

#[test]
fn planted_covers_are_best() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(4), Control::new());
    for (vertices, paths) in
        [(1, 1), (3, 1), (9, 7), (40, 1), (40, 2), (60, 9), (500, 1), (500, 30), (500, 300)]
    {
        let chain = cover(planted_cover(vertices, paths, 2 * vertices, &mut rng, &control).unwrap());
        assert_eq!(solve(&chain, &on(Route::Auto)).value, Some(paths as i64));
    }
    assert!(planted_cover(9, 8, 5, &mut rng, &control).unwrap_err().to_string().contains("1 to 7 paths"));
}

#[test]
fn the_fringe_of_a_wide_graph_gives_a_bound() {
    // The clique is too wide for tables. No path can pass through all of a Petersen graph that has lost a
    // vertex, so five of those hold five ends, which no linear programme sees.
    let mut edges: Vec<_> = (0..16).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    for (copy, [a, b]) in
        (0..5).flat_map(|copy| Vec::from_iter(petersen(5).graph().edges().map(|edge| (copy, edge))))
    {
        let inner = |vertex| 15 + 9 * copy + vertex;
        edges.push([if a == 0 { 3 * copy + b.saturating_sub(3) } else { inner(a) }, inner(b)]);
    }
    let chain = cover(graph(61, &edges));
    assert_eq!(solve(&chain, &on(Route::Direct)).value, Some(3));
}

#[test]
fn the_model_for_certificates_stays_as_released() {
    let sizes = graphs(20, 30..=60).map(|chain| {
        let model = trefoil_chain::problem(&chain).better_than(Some(5), &[], &Control::new()).unwrap();
        [model.variable_count(), model.constraint_count()]
    });
    assert_eq!(sizes.fold([0, 0], |sum, size| [sum[0] + size[0], sum[1] + size[1]]), [1218, 754]);
}

#[test]
fn one_seed_gives_one_answer() {
    for portfolio in portfolios() {
        let [first, second] = [(); 2].map(|()| Answer { seconds: 0.0, ..solve(&petersen(29), &portfolio) });
        assert_eq!((first.value, &first), (Some(1), &second));
    }
}

#[test]
fn a_stopped_search_still_gives_a_cover_and_a_bound() {
    let control = Control::new().with_threads(2);
    control.stop();
    let routes =
        [Route::Direct, Route::Auto].into_iter().chain(Backend::built_in().into_iter().map(Route::Backend));
    for (chain, route) in [petersen(50), petersen(5000)].iter().cycle().zip(routes) {
        let answer = Portfolio::new(route, &control).solve(&*trefoil_chain::problem(chain)).unwrap();
        assert!(answer.solution.is_some() && answer.bound == Some(1));
    }
}

#[test]
fn a_false_optimum_is_caught() {
    let chain = petersen(5);
    let spokes = Solution::Paths((0..5).map(|at| vec![at, at + 5]).collect());
    let answer =
        Answer { status: Status::Optimal, value: Some(5), solution: Some(spokes), ..Answer::default() };
    assert!(is_refuted(&chain, &answer));
    assert!(verify(&chain, &Answer { status: Status::Feasible, bound: Some(1), ..answer }).is_ok());
}
