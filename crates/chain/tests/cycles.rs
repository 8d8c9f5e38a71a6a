//! Hamiltonian cycles and paths, and covers of directed graphs.
#![cfg(test)]

#[allow(dead_code, reason = "each test crate uses some of the helpers")]
mod common;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Argument, Claim, Rules, Status};
use trefoil_backends::{Backend, Search};
use trefoil_chain::rules::{ARGUMENTS, Answer, Chain, Rule, Solution, Task};
use trefoil_control::Control;
use trefoil_engine::{Listeners, Portfolio, Purpose, Request, Route};
use trefoil_graph_io::{Graph, Names};

use common::{argued_bound, graph, is_refuted, on, portfolios, portfolios_with, solve, verify};

fn digraph(vertices: usize, arcs: &[[u32; 2]]) -> Graph {
    Graph::directed(Names::numbered(1, vertices), arcs).unwrap().0
}

fn asking(task: Task, graph: Graph) -> Chain {
    Chain::new(graph, Rule::KeepEnd, task).unwrap()
}

fn decide(chain: &Chain, portfolio: &Portfolio) -> Answer {
    let answer =
        portfolio.solve_checked(&*trefoil_chain::problem(chain), None, Listeners::default()).unwrap();
    assert!(answer.status.is_proven() && answer.value.is_none(), "{portfolio:?} on {chain:?}");
    answer
}

fn random_edges(vertices: u32, count: u32, rng: &mut ChaCha8Rng) -> Vec<[u32; 2]> {
    (0..count).map(|_| [0; 2].map(|_| rng.random_range(0..vertices))).collect()
}

/// Any of the questions, on a graph with these edges or arcs.
fn question(vertices: u32, edges: &[[u32; 2]], is_directed: bool, rng: &mut ChaCha8Rng) -> Chain {
    let graph = if is_directed { digraph } else { graph }(vertices as usize, edges);
    if rng.random_bool(0.4) {
        return asking(Task::Cycle, graph);
    }
    let path = asking(Task::Path, graph);
    path.clone()
        .with_ends([0; 2].map(|_| rng.random_bool(0.5).then(|| rng.random_range(0..vertices))))
        .unwrap_or(path)
}

fn small_questions(count: usize, most_vertices: u32) -> impl Iterator<Item = Chain> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    (0..count).map(move |_| {
        let (vertices, is_directed) = (rng.random_range(1..=most_vertices), rng.random_bool(0.5));
        let count = vertices * rng.random_range(2..=if is_directed { 5 } else { 3 });
        question(vertices, &random_edges(vertices, count, &mut rng), is_directed, &mut rng)
    })
}

/// Calls `visit` with every order of the vertices.
fn each_order(order: &mut [u32], placed: usize, visit: &mut impl FnMut(&[u32])) {
    if placed == order.len() {
        return visit(order);
    }
    for next in placed..order.len() {
        order.swap(placed, next);
        each_order(order, placed + 1, visit);
        order.swap(placed, next);
    }
}

/// The number of solutions that differ in their edges.
fn brute_force(chain: &Chain) -> usize {
    let (graph, mut found) = (chain.graph(), std::collections::HashSet::new());
    let is_cycle = chain.task() == Task::Cycle;
    each_order(&mut Vec::from_iter(graph.vertices()), 0, &mut |order| {
        let (first, last) = (order[0], order[order.len() - 1]);
        let steps = order.windows(2).map(|pair| [pair[0], pair[1]]).chain(is_cycle.then_some([last, first]));
        let has_ends =
            chain.ends().into_iter().zip([first, last]).all(|(given, end)| given.unwrap_or(end) == end);
        if has_ends && steps.clone().all(|[a, b]| graph.successors(a).contains(&b)) {
            let undirected =
                |[a, b]: [u32; 2]| if graph.digraph().is_some() { [a, b] } else { [a.min(b), a.max(b)] };
            let edges: std::collections::BTreeSet<_> = steps.map(undirected).collect();
            found.extend((!is_cycle || edges.len() == order.len()).then_some(edges));
        }
    });
    found.len()
}

#[test]
fn every_route_agrees_with_brute_force() {
    let mut infeasible = 0;
    for chain in small_questions(300, 7) {
        let expected = if brute_force(&chain) > 0 { Status::Optimal } else { Status::Infeasible };
        for portfolio in portfolios() {
            let answer = decide(&chain, &portfolio);
            assert_eq!(answer.status, expected, "{portfolio:?} on {chain:?}");
            assert_eq!(answer.reason.is_some(), expected == Status::Infeasible);
        }
        infeasible += u32::from(expected == Status::Infeasible);
    }
    assert!((60..240).contains(&infeasible), "{infeasible}");
}

#[test]
fn a_listing_has_each_solution_once() {
    for chain in small_questions(120, 6) {
        let (portfolio, problem) = (on(Route::Auto), trefoil_chain::problem(&chain));
        let mut answer = decide(&chain, &portfolio);
        portfolio.list(&*problem, &mut answer, trefoil_engine::Listing::up_to(usize::MAX)).unwrap();
        trefoil_answer::check(&chain, &answer).unwrap();
        let all = answer.all.unwrap();
        assert_eq!((all.solutions.len(), all.complete), (brute_force(&chain), true), "{chain:?}");
    }
}

/// These are too large for backtracking, so they go through the reductions and the other searches.
#[test]
fn routes_agree_beyond_brute_force() {
    let (mut rng, mut found) = (ChaCha8Rng::seed_from_u64(5), 0);
    for _ in 0..120 {
        let (vertices, is_directed) = (rng.random_range(65..=110), rng.random_bool(0.5));
        // Two sets of short cycles give nearly every vertex enough edges.
        let mut edges = random_edges(vertices, rng.random_range(0..vertices / 4), &mut rng);
        let mut order: Vec<u32> = (0..vertices).collect();
        for _ in 0..2 {
            let cycles = order.chunks(rng.random_range(3..=9));
            let arcs = cycles
                .flat_map(|cycle| (0..cycle.len()).map(|at| [cycle[at], cycle[(at + 1) % cycle.len()]]));
            edges.extend(arcs.filter(|_| rng.random_bool(if is_directed { 0.995 } else { 0.85 })));
            rand::seq::SliceRandom::shuffle(&mut order[..], &mut rng);
        }
        let chain = question(vertices, &edges, is_directed, &mut rng);
        let portfolios = portfolios_with(|backend| *backend == Backend::Cadical);
        let statuses: Vec<_> = portfolios.iter().map(|portfolio| decide(&chain, portfolio).status).collect();
        assert!(statuses.iter().all(|&status| status == statuses[0]), "{statuses:?} on {chain:?}");
        found += u32::from(statuses[0] == Status::Optimal);
    }
    assert!((15..105).contains(&found), "{found}");
}

#[test]
fn no_argument_rules_out_a_solution_that_exists() {
    let mut shown = [0; 4];
    for chain in small_questions(400, 6) {
        let (count, has_solution) = (chain.graph().vertex_count() as u32, brute_force(&chain) > 0);
        let sets =
            (0..1u32 << count).map(|set| Vec::from_iter((0..count).filter(|vertex| set >> vertex & 1 == 1)));
        for witness in sets.flat_map(|set| [set.iter().copied().rev().collect(), set]) {
            for (&kind, shown) in ARGUMENTS.iter().zip(&mut shown) {
                let holds = chain.verify(&Argument { kind, witness: witness.clone() }).is_ok();
                assert!(!(holds && has_solution), "{kind:?} {witness:?} on {chain:?}");
                *shown += u32::from(holds);
            }
        }
    }
    assert!(shown[1..].iter().all(|&count| count > 100), "{shown:?}");
}

#[test]
fn the_reason_names_the_obstruction() {
    let complete = |left: u32, right: u32| {
        Vec::from_iter((0..left).flat_map(|a| (0..right).map(move |b| [a, left + b])))
    };
    let reason = |task, graph| decide(&asking(task, graph), &on(Route::Auto)).reason.unwrap();
    let petersen = (0..5).flat_map(|at| [[at, (at + 1) % 5], [at, 5 + at], [5 + at, 5 + (at + 2) % 5]]);
    // The hubs have no more edges than the other vertices, some of which are joined.
    let hidden = (0..41).flat_map(|b| (0..3).map(move |step| [(b + 13 * step) % 40, 40 + b])).chain([[0, 1]]);
    for (found, words) in [
        (reason(Task::Cycle, graph(2, &[[0, 1]])), "at least 3"),
        (reason(Task::Path, graph(4, &[[0, 1], [2, 3]])), "not connected"),
        (reason(Task::Cycle, graph(5, &[[0, 1], [1, 2], [2, 0], [2, 3], [3, 4], [4, 2]])), "cut vertex 3"),
        (reason(Task::Cycle, graph(81, &complete(40, 41))), "unequal sides of 40 and 41"),
        (reason(Task::Cycle, graph(5, &[complete(2, 3), vec![[0, 1]]].concat())), "separator 1, 2"),
        (reason(Task::Cycle, graph(81, &Vec::from_iter(hidden))), "separator"),
        (reason(Task::Path, digraph(3, &[[0, 2], [1, 2]])), "nor back"),
        (reason(Task::Cycle, digraph(4, &[[0, 2], [1, 2], [2, 3], [3, 0], [3, 1], [2, 0]])), "can follow"),
        (reason(Task::Cycle, graph(10, &Vec::from_iter(petersen))), "search"),
    ] {
        assert!(found.contains(words), "`{found}` lacks `{words}`");
    }
}

#[test]
fn a_false_claim_that_there_is_none_is_refuted() {
    for chain in small_questions(80, 7) {
        let (none, answer) =
            (Answer { status: Status::Infeasible, ..Answer::default() }, decide(&chain, &on(Route::Auto)));
        assert_eq!(is_refuted(&chain, &none), answer.status == Status::Optimal, "{chain:?}");
        assert_eq!(verify(&chain, &answer).unwrap().claim, Some(Claim::Confirmed));
    }
}

#[test]
fn the_rules_refuse_wrong_tours() {
    let ring = || digraph(3, &[[0, 1], [1, 2], [2, 0]]);
    let (cycle, path) =
        (asking(Task::Cycle, ring()), asking(Task::Path, ring()).with_ends([Some(1), None]).unwrap());
    let open = asking(Task::Cycle, graph(3, &[[0, 1], [1, 2]]));
    for (chain, solution, words) in [
        (&cycle, Solution::Cycle(vec![0, 2, 1]), "against the direction"),
        (&cycle, Solution::Cycle(vec![0, 1]), "misses 3"),
        (&cycle, Solution::Cycle(vec![0, 1, 2, 0]), "twice"),
        (&cycle, Solution::Cycle(vec![]), "at least 2"),
        (&open, Solution::Cycle(vec![0, 1, 2]), "from 3 to 1"),
        (&path, Solution::Paths(vec![vec![0, 1, 2]]), "begins at 1, not at 2"),
        (&path, Solution::Paths(vec![vec![1, 2], vec![0]]), "2 paths"),
    ] {
        let fault = chain.replay(&solution).unwrap_err().to_string();
        assert!(fault.contains(words), "`{fault}` lacks `{words}`");
    }
}

#[test]
fn directed_covers_agree_with_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for _ in 0..200 {
        let vertices = rng.random_range(1..=7);
        let arcs = random_edges(vertices, rng.random_range(0..=3 * vertices), &mut rng);
        let (chain, mut fewest) = (asking(Task::Cover, digraph(vertices as usize, &arcs)), usize::MAX);
        each_order(&mut Vec::from_iter(0..vertices), 0, &mut |order| {
            fewest =
                fewest.min(1 + order.windows(2).filter(|pair| !arcs.contains(&[pair[0], pair[1]])).count());
        });
        let direct = on(Route::Direct).solve(&*trefoil_chain::problem(&chain)).unwrap();
        assert!(direct.bound <= Some(fewest as i64) && Some(fewest as i64) <= direct.value, "{chain:?}");
        for portfolio in portfolios().into_iter().skip(1) {
            assert_eq!(solve(&chain, &portfolio).value, Some(fewest as i64), "{portfolio:?} on {chain:?}");
        }
    }
}

#[test]
fn an_acyclic_graph_is_covered_by_matching() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for vertices in [10, 50, 300, 20_000] {
        let arcs =
            random_edges(vertices, 3 * vertices, &mut rng).into_iter().map(|[a, b]| [a.min(b), a.max(b)]);
        let chain = asking(Task::Cover, digraph(vertices as usize, &Vec::from_iter(arcs)));
        let answer = solve(&chain, &on(Route::Direct));
        assert!(answer.checks.iter().any(|check| check.contains("augmenting path agrees")));
        assert_eq!(argued_bound(&chain, &answer), answer.value);

        let mut paths = answer.solution.unwrap().paths().to_vec();
        let rest = paths.iter_mut().find(|path| path.len() > 1).unwrap().split_off(1);
        paths.push(rest);
        let value = Some(paths.len() as i64);
        let worse = Answer {
            status: Status::Optimal,
            value,
            bound: value,
            solution: Some(Solution::Paths(paths)),
            ..Answer::default()
        };
        assert!(is_refuted(&chain, &worse));
    }
}

#[test]
fn two_way_streets_and_dense_clusters_are_no_trouble() {
    let streets =
        (0..900).flat_map(|at| [(at % 30 < 29).then_some([at, at + 1]), (at < 870).then_some([at, at + 30])]);
    let grid = digraph(900, &Vec::from_iter(streets.flatten().flat_map(|[a, b]| [[a, b], [b, a]])));
    assert_eq!(decide(&asking(Task::Cycle, grid), &on(Route::Direct)).status, Status::Optimal);

    let cliques = (0..60).flat_map(|a| (a / 20 * 20..a).map(move |b| [a, b]));
    let ties = (0..12).map(|tie| [60 + tie % 2, tie / 4 * 20 + tie % 4]);
    let clusters = asking(Task::Cycle, graph(62, &Vec::from_iter(cliques.chain(ties))));
    assert!(decide(&clusters, &on(Route::Direct)).reason.unwrap().contains("separator 61, 62"));
}

#[test]
fn a_stopped_search_claims_nothing() {
    let edges =
        (0..500).flat_map(|at| [[at, (at + 1) % 500], [at, 500 + at], [500 + at, 500 + (at + 2) % 500]]);
    let (chain, control) = (asking(Task::Cycle, graph(1_000, &Vec::from_iter(edges))), Control::new());
    control.stop();
    let answer = Portfolio::new(Route::Auto, &control).solve(&*trefoil_chain::problem(&chain)).unwrap();
    assert_eq!(answer.status, Status::Unknown);
}

#[test]
fn the_circuit_formulation_matches_brute_force() {
    let portfolio = on(Route::Auto);
    let request = Request { purpose: Purpose::Pure, formulation: 1, ..Request::export(&portfolio) };
    for chain in small_questions(300, 7) {
        let problem = trefoil_chain::problem(&chain);
        let encoding = problem.encode(&request).unwrap();
        for eager in [false, true] {
            let outcome = Search::new(Backend::Cadical).eager(eager).solve(&encoding.model).unwrap();
            let found = outcome.assignment().map(|found| chain.replay(&encoding.decode(found).unwrap()));
            assert_eq!(found, (brute_force(&chain) > 0).then_some(Ok(None)), "{chain:?}");
        }
    }
}

/// The generalised Petersen graph GP(n, 2) has a path, and a cycle unless n is 5 modulo 6 (Alspach).
#[test]
fn formulations_take_turns_or_threads() {
    let ring = |n: u32, first: u32| {
        let edges = (0..n).flat_map(move |at| [[at, (at + 1) % n], [at, n + at], [n + at, n + (at + 2) % n]]);
        edges.map(move |edge| edge.map(|end| end + first))
    };
    for threads in [1, 2] {
        let pure = Portfolio::new(Route::Backend(Backend::Cadical), &Control::new().with_threads(threads))
            .pure(true);
        for (n, status) in [(23, Status::Infeasible), (63, Status::Optimal)] {
            let one = graph(2 * n as usize, &Vec::from_iter(ring(n, 0)));
            let answer = decide(&asking(Task::Cycle, one.clone()), &pure);
            assert_eq!((answer.status, answer.proved_by.as_deref()), (status, Some("cadical")));
            assert_eq!(solve(&asking(Task::Cover, one), &pure).value, Some(1));
        }
        let two = graph(44, &Vec::from_iter(ring(11, 0).chain(ring(11, 22))));
        assert_eq!(solve(&asking(Task::Cover, two), &pure).value, Some(2));
    }
}
