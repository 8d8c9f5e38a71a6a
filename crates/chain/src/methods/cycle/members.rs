//! The searches for a cycle in one part of a reduced graph, as members of the portfolio.

use trefoil_control::{MemoryWatch, TooLarge};
use trefoil_engine::{Budget, Incumbent, Member, Provenance, Role, SolveError, Step};
use trefoil_graph_io::Adjacency;
use trefoil_hamilton::{ForcedGraph, Solver, Verdict};
use trefoil_matching::Matching;

use super::local_search::LocalSearch;
use super::opening::{closed, opened};
use crate::methods::cover::members::{seeded, table_work};
use crate::methods::cover::part::Part;
use crate::methods::cover::tree_dp::{self, Decomposition, GaveUp};
use crate::rules::Solution;

/// The first round's budget, for each vertex and edge.
const FIRST_ROUND: Budget = Budget::nanos(512);
/// A tick takes about three times this. Clause learning gets that much more, as it alone can decide any graph.
const TICK: Budget = Budget::nanos(2);
/// The ticks between two looks at the memory.
const TICKS_PER_LOOK: u64 = 1 << 22;
/// On a graph that is thin enough, dynamic programming is the likeliest to finish, and gets so many shares.
const TABLE_SHARES: u64 = 16;
/// Local search mostly succeeds soon or never. Past so many times the first round, each nanosecond of it counts as more.
const LOCAL_ROUNDS: u64 = 64;
const LATE_LOCAL_COST: Budget = Budget::nanos(4);

pub(crate) const CLAUSE_LEARNING: &str = "clause learning";
pub(crate) const SEARCH_FINDS_NONE: &str = "an exhaustive search finds no way through every vertex";

pub(crate) fn first_round(graph: &ForcedGraph) -> Budget {
    FIRST_ROUND.times((graph.vertex_count() + graph.edge_count()) as u64)
}

/// The member that searches by clause learning. `conclude` gets the graph and the edges of its cycle, if it has one.
pub(crate) fn clause_learning<'a>(
    graph: impl Fn() -> Result<ForcedGraph, TooLarge> + 'a,
    conclude: impl Fn(&ForcedGraph, Option<&[u32]>, &Incumbent<'_, Solution>, Provenance) + 'a,
) -> impl FnMut(Budget, &Incumbent<'_, Solution>) -> Result<Step, SolveError> + 'a {
    let mut solver = None;
    move |budget, incumbent| {
        let (control, memory) = (incumbent.control(), MemoryWatch::new("its learnt clauses"));
        let solver = match &mut solver {
            Some(solver) => solver,
            None => solver.insert(Solver::new(graph()?, control)?),
        };
        let mut ticks = budget.count(TICK);
        while ticks > 0 {
            memory.check(0)?;
            let edges = match solver.run(ticks.min(TICKS_PER_LOOK), control)? {
                Verdict::Cycle(edges) => Some(edges),
                Verdict::NoCycle => None,
                Verdict::Open => {
                    ticks = ticks.saturating_sub(TICKS_PER_LOOK);
                    continue;
                }
            };
            conclude(&graph()?, edges.as_deref(), incumbent, Provenance::search(CLAUSE_LEARNING));
            return Ok(Step::Finished);
        }
        Ok(Step::Paused)
    }
}

/// For a cover: the member that decides whether one path will do, for as long as that is open.
pub(crate) fn whether_one_path<'a>(
    graph: impl Fn() -> Result<ForcedGraph, TooLarge> + 'a,
    path: impl Fn(&ForcedGraph, &[u32]) -> Solution + 'a,
    first_round: Budget,
) -> Member<'a, Solution> {
    let mut learning = clause_learning(graph, move |graph, edges, incumbent, provenance| match edges {
        Some(edges) => incumbent.offer(1, path(graph, edges)),
        None => incumbent.prove_bound(2, provenance),
    });
    Member::from_fn(CLAUSE_LEARNING, Role::Prover, move |budget, incumbent| match incumbent.bound() {
        Some(2..) => Ok(Step::Finished),
        // Most covers are settled in the first round, by methods that need no setting up.
        _ if budget <= first_round => Ok(Step::Paused),
        _ => learning(budget, incumbent),
    })
}

/// Posts the vertices of a part's cycle, or that it has none.
fn conclude(cycle: Option<Vec<u32>>, incumbent: &Incumbent<'_, Solution>, provenance: Provenance) {
    match cycle {
        Some(cycle) => incumbent.complete(Solution::Cycle(cycle), provenance),
        None => incumbent.prove_infeasible(SEARCH_FINDS_NONE, provenance),
    }
}

/// The members for one part.
pub(crate) fn all(graph: &ForcedGraph) -> Vec<Member<'_, Solution>> {
    let (mut local, mut bags) = (None, None);
    let learning = clause_learning(
        || Ok(graph.clone()),
        |graph, edges, incumbent, provenance| {
            conclude(edges.map(|edges| graph.walk(edges, 0)), incumbent, provenance)
        },
    );
    vec![
        Member::from_fn("local search", Role::WarmStart, move |budget, incumbent| {
            let (search, rng) = match &mut local {
                Some(state) => state,
                None => local.insert((LocalSearch::new(graph, incumbent.control())?, seeded(incumbent))),
            };
            let budget = budget.min(
                first_round(graph).times(LOCAL_ROUNDS).max(Budget::nanos(budget.count(LATE_LOCAL_COST))),
            );
            if let Some(cycle) = search.run(graph, budget, rng, incumbent.control()) {
                incumbent.complete(Solution::Cycle(cycle), Provenance::argument("local search"));
            }
            Ok(Step::Paused)
        }),
        Member::once("a matching", Role::WarmStart, |incumbent| require_two_factor(graph, incumbent)),
        Member::from_fn(CLAUSE_LEARNING, Role::Prover, learning),
        Member::from_fn("dynamic programming", Role::Prover, move |budget, incumbent| {
            tabulate(graph, &mut bags, budget, incumbent)
        }),
    ]
}

/// Rules out a graph whose vertices cannot have two edges each, even with edges taken by halves. A search that
/// cannot count would take exponential time to find that.
fn require_two_factor(graph: &ForcedGraph, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
    let free: Vec<_> =
        graph.edges().filter(|&edge| !graph.is_forced(edge)).map(|edge| graph.ends(edge)).collect();
    let needed = |vertex| 2 - u8::from(graph.around(vertex).iter().any(|at| graph.is_forced(at.edge)));
    let (needed, free) =
        (Vec::from_iter(graph.vertices().map(needed)), Adjacency::new(graph.vertex_count(), &free));
    // The proof is this count, and not the matching: the vertices of the set want more edges than their neighbours have.
    let (set, mut offered) = (
        Matching::new([&needed; 2])?.maximised(&free, incumbent.control())?.hall_set(),
        vec![0; needed.len()],
    );
    for &other in set.iter().flat_map(|&vertex| free.neighbours(vertex)) {
        offered[other as usize] = needed[other as usize].min(offered[other as usize] + 1);
    }
    if set.iter().map(|&vertex| usize::from(needed[vertex as usize])).sum::<usize>()
        > offered.into_iter().map(usize::from).sum()
    {
        let reason = "no choice of edges gives every vertex just two";
        incumbent.prove_infeasible(reason, Provenance::argument("a matching"));
    }
    Ok(())
}

fn tabulate(
    graph: &ForcedGraph,
    bags: &mut Option<(Part, Decomposition)>,
    budget: Budget,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<Step, SolveError> {
    let (control, (work, is_most)) = (incumbent.control(), table_work(budget.times(TABLE_SHARES)));
    if bags.is_none() {
        let part = opened(graph);
        tree_dp::ensure_fits(&part)?;
        *bags = Decomposition::new(&part.graph, control)?
            .filter(|bags| !bags.has_core())
            .map(|bags| (part, bags));
    }
    let Some((part, decomposition)) = bags else { return Ok(Step::Finished) };
    match tree_dp::search(part, decomposition, 1, work, control) {
        Ok((_, cover)) => {
            let provenance = Provenance::search("dynamic programming over a tree decomposition");
            conclude(cover.and_then(|cover| closed(graph, &cover)), incumbent, provenance);
            Ok(Step::Finished)
        }
        Err(GaveUp::Memory(shortage)) => Err(shortage.into()),
        Err(GaveUp::Spent) => Ok(if is_most { Step::Finished } else { Step::Paused }),
    }
}
