//! Where the vertices of a graph go. Neighbours end up about one unit apart.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_graph_io::Adjacency;

use super::figure::Point;
use crate::tree;

/// The most vertices that are placed by their distances, for which the work is quadratic.
pub const MOST_SPREAD: usize = 1_200;
/// The most edges of such a graph, as placing it searches from every vertex.
pub const MOST_SPREAD_EDGES: usize = 30_000;
const ROUNDS: i32 = 30;

/// Places vertices so that distances on the page follow distances in the graph. Each round nudges
/// every pair towards its distance, in random order and by less than the round before.
pub(super) fn spread(graph: &Adjacency) -> Vec<Point> {
    let mut pairs = Vec::new();
    for from in graph.vertices() {
        let distances = distances(graph, from);
        pairs.extend((0..from).map(|to| (from, to, distances[to as usize])));
    }
    let longest = pairs.iter().filter_map(|pair| pair.2).max().map_or(1.0, f64::from);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut points: Vec<Point> = graph.vertices().map(|_| (random.random(), random.random())).collect();
    for round in 0..ROUNDS {
        let step = longest.powi(2) * (0.02 / longest.powi(2)).powf(f64::from(round) / f64::from(ROUNDS - 1));
        pairs.shuffle(&mut random);
        for &(a, b, distance) in &pairs {
            let wanted = distance.map_or(0.6 * longest + 1.0, f64::from);
            let (p, q) = (points[a as usize], points[b as usize]);
            let actual = ((p.0 - q.0).powi(2) + (p.1 - q.1).powi(2)).sqrt().max(1e-9);
            let pull = (step / wanted.powi(2)).min(1.0) * (actual - wanted) / (2.0 * actual);
            let (dx, dy) = (pull * (p.0 - q.0), pull * (p.1 - q.1));
            (points[a as usize], points[b as usize]) = ((p.0 - dx, p.1 - dy), (q.0 + dx, q.1 + dy));
        }
    }
    lay_flat(&mut points);
    points
}

fn distances(graph: &Adjacency, from: u32) -> Vec<Option<u16>> {
    let (mut distances, mut queue) = (vec![None; graph.vertex_count()], VecDeque::from([(from, 0)]));
    distances[from as usize] = Some(0);
    while let Some((vertex, distance)) = queue.pop_front() {
        for &next in graph.neighbours(vertex) {
            if distances[next as usize].is_none() {
                distances[next as usize] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// Turns the points so that their longest axis is horizontal.
fn lay_flat(points: &mut [Point]) {
    let count = points.len() as f64;
    let mean =
        points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / count, sum.1 + point.1 / count));
    let (mut mixed, mut excess) = (0.0f64, 0.0);
    for (x, y) in points.iter().map(|point| (point.0 - mean.0, point.1 - mean.1)) {
        mixed += 2.0 * x * y;
        excess += x * x - y * y;
    }
    let (sin, cos) = (mixed.atan2(excess) / 2.0).sin_cos();
    points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin));
}

/// Places a tree of any size in rings round its centre, with the leaves evenly spaced.
pub(super) fn radial(graph: &Adjacency) -> Vec<Point> {
    let deepest = |order: &[tree::Visit]| order.iter().copied().max_by_key(|visit| visit.depth);
    let from_end = tree::preorder(graph, deepest(&tree::preorder(graph, 0)).map_or(0, |end| end.vertex));
    let mut parent = vec![0; graph.vertex_count()];
    from_end.iter().for_each(|visit| parent[visit.vertex as usize] = visit.parent);
    let centre =
        deepest(&from_end).map_or(0, |end| (0..end.depth / 2).fold(end.vertex, |at, _| parent[at as usize]));
    let order = tree::preorder(graph, centre);
    // By vertex: how many leaves come before it, and how many lie below it.
    let (mut before, mut below, mut leaves) = (vec![0.0; order.len()], vec![0.0f64; order.len()], 0.0);
    for visit in &order {
        before[visit.vertex as usize] = leaves;
        if visit.depth > 0 && graph.neighbours(visit.vertex).len() == 1 {
            below[visit.vertex as usize] = 1.0;
            leaves += 1.0;
        }
    }
    order[1..].iter().rev().for_each(|visit| below[visit.parent as usize] += below[visit.vertex as usize]);
    let mut points = vec![(0.0, 0.0); order.len()];
    for visit in &order[1..] {
        let vertex = visit.vertex as usize;
        let (sin, cos) = (TAU * (before[vertex] + below[vertex] / 2.0) / leaves).sin_cos();
        points[vertex] = (visit.depth as f64 * sin, visit.depth as f64 * cos);
    }
    points
}

/// Places the vertices in this order along rows that run right and left by turns.
pub(super) fn winding(order: &[u32], columns: usize) -> Vec<Point> {
    by_place(order, |place| {
        let (row, col) = (place / columns, place % columns);
        (if row % 2 == 0 { col } else { columns - 1 - col } as f64, row as f64)
    })
}

/// Places the vertices in this order round a circle that is open at the bottom.
pub(super) fn ring(order: &[u32]) -> Vec<Point> {
    let places = order.len() as f64 + 1.0;
    by_place(order, |place| {
        let (sin, cos) = (TAU * (place as f64 + 1.0) / places).sin_cos();
        (-sin * places / TAU, cos * places / TAU)
    })
}

fn by_place(order: &[u32], point: impl Fn(usize) -> Point) -> Vec<Point> {
    let mut points = vec![(0.0, 0.0); order.len()];
    order.iter().enumerate().for_each(|(place, &vertex)| points[vertex as usize] = point(place));
    points
}

/// Pushes boxes of these widths and one height apart until none overlap, or nearly so.
pub(super) fn separate(points: &mut [Point], widths: &[f64], height: f64) {
    for _ in 0..300 {
        let mut clear = true;
        for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (dx, dy) = (points[a].0 - points[b].0, points[a].1 - points[b].1);
            let (across, down) = (widths[a].midpoint(widths[b]) - dx.abs(), height - dy.abs());
            if across > 0.5 && down > 0.5 {
                let (x, y) =
                    if across < down { (across.copysign(dx), 0.0) } else { (0.0, down.copysign(dy)) };
                points[a] = (points[a].0 + 0.6 * x, points[a].1 + 0.6 * y);
                points[b] = (points[b].0 - 0.6 * x, points[b].1 - 0.6 * y);
                clear = false;
            }
        }
        if clear {
            return;
        }
    }
}
