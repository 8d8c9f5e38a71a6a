//! What the tests share: random graphs, brute force and the routes.

use std::ops::ControlFlow;

use trefoil_answer::{Rules, Status};
use trefoil_backends::Backend;
use trefoil_chain::rules::{Answer, Chain, Solution};
use trefoil_control::Control;
use trefoil_engine::{Listeners, Portfolio, Route, SolveError};
use trefoil_graph_io::{Graph, Names};

pub fn graph(vertices: usize, edges: &[[u32; 2]]) -> Graph {
    Graph::new(Names::numbered(1, vertices), edges).unwrap().0
}

pub fn on(route: Route) -> Portfolio {
    Portfolio::new(route, &Control::new())
}

/// Each built-in backend that `takes` accepts, after a warm start and pure.
pub fn backends(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    let both = |backend: Backend| [false, true].map(|pure| on(Route::Backend(backend.clone())).pure(pure));
    Backend::built_in().into_iter().filter(takes).flat_map(both).collect()
}

/// The puzzle's own methods, `auto`, and the backends that `takes` accepts.
pub fn portfolios_with(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    [vec![on(Route::Direct), on(Route::Auto)], backends(takes)].concat()
}

pub fn portfolios() -> Vec<Portfolio> {
    portfolios_with(|_| true)
}

/// A proven answer that has passed the rules and the cross-checks.
pub fn solve(chain: &Chain, portfolio: &Portfolio) -> Answer {
    let answer =
        portfolio.solve_checked(&*trefoil_chain::problem(chain), None, Listeners::default()).unwrap();
    assert_eq!(answer.status, Status::Optimal, "{portfolio:?} on {chain:?}");
    answer
}

/// An answer from elsewhere, with the checks that it passes.
pub fn verify(chain: &Chain, answer: &Answer) -> Result<Answer, SolveError> {
    on(Route::Auto).verify(&*trefoil_chain::problem(chain), answer.clone(), false)
}

/// Whether an answer is shown to be false. It has to be one that the rules alone let pass.
pub fn is_refuted(chain: &Chain, answer: &Answer) -> bool {
    trefoil_answer::check(chain, answer).unwrap();
    matches!(verify(chain, answer), Err(SolveError::Mismatch(_)))
}

/// The bound that the problem's short proof shows, if it has one.
pub fn argued_bound(chain: &Chain, answer: &Answer) -> Option<i64> {
    let argument = trefoil_chain::problem(chain).argument(answer, &Control::new())?;
    chain.verify(&argument).unwrap().bound
}

/// Every optimal solution, each replayed.
pub fn all(chain: &Chain, portfolio: &Portfolio, value: i64) -> Vec<Solution> {
    let (best, mut found) = (solve(chain, portfolio).solution.unwrap(), Vec::new());
    let complete = portfolio.each_optimum(&*trefoil_chain::problem(chain), &best, value, &mut |solution| {
        assert_eq!(chain.replay(&solution), Ok(Some(value)));
        assert!(!found.contains(&solution));
        found.push(solution);
        ControlFlow::Continue(())
    });
    assert!(complete.unwrap());
    found
}

/// The fewest paths and the number of covers with that many, by trying every set of edges.
pub fn brute_force(graph: &Graph) -> (i64, usize) {
    fn extend(edges: &[[u32; 2]], degree: &mut [u8], other_end: &[u32], paths: i64, best: &mut (i64, usize)) {
        let Some((&[a, b], rest)) = edges.split_first() else {
            if paths <= best.0 {
                *best = (paths, if paths == best.0 { best.1 + 1 } else { 1 });
            }
            return;
        };
        if paths - edges.len() as i64 > best.0 {
            return;
        }
        let (a, b) = (a as usize, b as usize);
        if degree[a] < 2 && degree[b] < 2 && other_end[a] as usize != b {
            let mut joined = other_end.to_vec();
            joined[other_end[a] as usize] = other_end[b];
            joined[other_end[b] as usize] = other_end[a];
            (degree[a], degree[b]) = (degree[a] + 1, degree[b] + 1);
            extend(rest, degree, &joined, paths - 1, best);
            (degree[a], degree[b]) = (degree[a] - 1, degree[b] - 1);
        }
        extend(rest, degree, other_end, paths, best);
    }
    let (edges, ends): (Vec<_>, Vec<_>) = (graph.edges().collect(), graph.vertices().collect());
    let mut best = (i64::MAX, 0);
    extend(&edges, &mut vec![0; ends.len()], &ends, ends.len() as i64, &mut best);
    best
}
