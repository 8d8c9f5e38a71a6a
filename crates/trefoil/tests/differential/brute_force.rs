//! Optima by trying everything that the rules allow.

use std::collections::HashMap;
use std::hash::Hash;

use trefoil::internal::Shared;
use trefoil_answer::Sense;
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_flips::rules::{Flip, Task as FlipTask};
use trefoil_graph_io::Adjacency;
use trefoil_lotus::rules::{Dir, Goal, Layout, Lotus, Task as LotusTask, Turn};

/// `None` if there is no solution.
pub fn optimum(instance: &Shared) -> Option<i64> {
    if let Some(puzzle) = instance.downcast() {
        return flip(puzzle);
    }
    if let Some(puzzle) = instance.downcast() {
        return lotus(puzzle);
    }
    let puzzle: &Chain = instance.downcast().unwrap();
    if puzzle.task() == ChainTask::Cover { Some(cover(puzzle.graph())) } else { straighten(puzzle) }
}

/// The distance of each state from `start`, up to the first level that holds a goal.
fn distances<S: Clone + Eq + Hash>(
    start: S,
    is_goal: impl Fn(&S) -> bool,
    next: impl Fn(&S) -> Vec<S>,
) -> HashMap<S, i64> {
    let (mut seen, mut level) = (HashMap::from([(start.clone(), 0)]), vec![start]);
    let mut distance = 0;
    while !level.is_empty() && !level.iter().any(&is_goal) {
        distance += 1;
        let reached = level.iter().flat_map(&next);
        level = reached
            .filter(|state| !seen.contains_key(state) && seen.insert(state.clone(), distance).is_none())
            .collect();
    }
    seen
}

fn flip(puzzle: &Flip) -> Option<i64> {
    let press = |state: &Vec<bool>, index: usize| {
        let mut state = state.clone();
        puzzle.shape().flipped_by(index).into_iter().for_each(|cell| state[cell as usize] ^= true);
        state
    };
    let distances = distances(
        puzzle.goal().to_vec(),
        |_| false,
        |state| (0..puzzle.shape().moves()).map(|index| press(state, index)).collect(),
    );
    if puzzle.task() == FlipTask::Worst {
        distances.into_values().max()
    } else {
        distances.get(puzzle.start()).copied()
    }
}

fn lotus(puzzle: &Lotus) -> Option<i64> {
    let board = puzzle.board();
    let every = (0..3usize.pow(board.len() as u32)).map(|code| {
        (0..board.len()).map(|peg| Dir::ALL[code / 3usize.pow(peg as u32) % 3]).collect::<Layout>()
    });
    let value = |layout: &Layout, task: LotusTask| {
        let measures = board
            .measure(layout)
            .ok()
            .filter(|measures| puzzle.require().check(board, layout, measures).is_ok())?;
        Some(i64::from(measures.of(task)))
    };
    let best = |task: LotusTask| {
        let values = every.clone().filter_map(|layout| value(&layout, task));
        if task.sense() == Some(Sense::Maximize) { values.max() } else { values.min() }
    };
    let is_goal: Box<dyn Fn(&Layout) -> bool> = match puzzle.goal() {
        None => return best(puzzle.task()),
        Some(&Goal::Extremal(task)) => {
            let best = best(task)?;
            Box::new(move |layout| value(layout, task) == Some(best))
        }
        Some(_) => {
            let goal = puzzle.goal_layout()?;
            Box::new(move |layout| *layout == goal)
        }
    };
    let moves = |layout: &Layout| {
        let turns = (0..board.len()).flat_map(|peg| Dir::ALL.map(|to| Turn { peg, to }));
        turns
            .filter_map(|turn| {
                Some(layout.clone()).and_then(|mut next| board.turn(&mut next, turn).ok().map(|()| next))
            })
            .collect()
    };
    distances(puzzle.start().to_vec(), &is_goal, moves)
        .into_iter()
        .find_map(|(layout, distance)| is_goal(&layout).then_some(distance))
}

/// The fewest paths, by the best way to cover each set of vertices and end at each.
fn cover(graph: &Adjacency) -> i64 {
    let count = graph.vertex_count();
    let mut paths = vec![vec![i64::MAX / 2; count]; 1 << count];
    for (set, last) in (1..1usize << count)
        .flat_map(|set| (0..count).map(move |last| (set, last)))
        .filter(|(set, last)| set >> last & 1 == 1)
    {
        let before = set ^ 1 << last;
        let extend = |end: usize| paths[before][end] + i64::from(!graph.has_edge(end as u32, last as u32));
        paths[set][last] = if before == 0 { 1 } else { (0..count).map(extend).min().unwrap() };
    }
    paths.pop().unwrap().into_iter().min().unwrap()
}

fn straighten(puzzle: &Chain) -> Option<i64> {
    let count = puzzle.graph().vertex_count();
    let is_straight = |edges: &Vec<[u32; 2]>| {
        let graph = Adjacency::new(count, edges);
        graph.vertices().all(|link| graph.neighbours(link).len() <= 2) && cover(&graph) == 1
    };
    let steps = |edges: &Vec<[u32; 2]>| {
        let joins = (0..count as u32)
            .flat_map(|a| (a + 1..count as u32).map(move |b| [a, b]))
            .filter(|join| !edges.contains(join));
        let steps = joins.flat_map(|join| (0..edges.len()).map(move |cut| (cut, join)));
        let allowed = steps.filter(|&(cut, join)| {
            puzzle.rule() == Rule::Free || edges[cut].iter().any(|end| join.contains(end))
        });
        let after = |(cut, join): (usize, [u32; 2])| {
            let mut edges = edges.clone();
            edges[cut] = join;
            edges.sort_unstable();
            edges
        };
        allowed.map(after).collect()
    };
    distances(puzzle.graph().edges().collect(), is_straight, steps)
        .into_iter()
        .find_map(|(edges, distance)| is_straight(&edges).then_some(distance))
}
