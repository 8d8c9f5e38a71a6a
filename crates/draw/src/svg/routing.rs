//! Keeping a graph's edges off the vertices that they do not end at. A page's `routing.js` finds the same routes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_graph_io::Adjacency;

use super::figure::Point;

/// How far an edge stays from a vertex that it passes.
const CLEARANCE: f64 = 7.0;
/// Edges turn this much further out, in one of three lanes, so that few lie on top of each other.
const LANES: [f64; 3] = [1.0, 3.0, 5.0];
/// The gap between two vertices that lets every lane through.
pub(super) const GAP: f64 = 2.0 * CLEARANCE + 6.0;
/// How far a vertex may move across, and up or down, to be out of the way.
const MOST_SHIFT: f64 = 70.0;
/// The places that each vertex may try, for each vertex of the graph. More gain little.
const ROUNDS_PER_VERTEX: usize = 40;
/// The chance in the first round that a vertex takes a place with one conflict more. It falls to nothing.
const FIRST_LENIENCY: f64 = 0.2;
/// The tests of a line against a vertex that this may take: a fraction of a second.
const MOST_TESTS: usize = 40_000_000;

/// The boxes of a graph's vertices.
pub(super) struct Obstacles {
    pub centres: Vec<Point>,
    /// Half the width and half the height of each.
    pub halves: Vec<Point>,
}

/// A point on the way, with the length of the way to it and the index of the point before.
struct Waypoint {
    point: Point,
    length: f64,
    before: usize,
}

impl Obstacles {
    /// A short way from one vertex to another, by the corners of those between: A* on the visibility graph, in which a
    /// box gains its corners once a line has run into it. If boxes overlap and leave no way, it is the straight line.
    pub fn route(&self, [a, b]: [u32; 2]) -> Vec<Point> {
        let ends = [a.min(b) as usize, a.max(b) as usize];
        let ([start, goal], lane) =
            (ends.map(|end| self.centres[end]), LANES[(ends[0] + ends[1]) % LANES.len()]);
        // A stop is a corner of a box, or the goal.
        let place = |stop: Option<(usize, u8)>| {
            let Some((vertex, corner)) = stop else { return goal };
            let (centre, half) = (self.centres[vertex], self.halves[vertex]);
            let out =
                |half: f64, bit: u8| (half + CLEARANCE + lane) * if corner & bit == 0 { -1.0 } else { 1.0 };
            (centre.0 + out(half.0, 1), centre.1 + out(half.1, 2))
        };
        let mut reached = vec![Waypoint { point: start, length: 0.0, before: 0 }];
        let (mut open, mut tried, mut settled) =
            (BinaryHeap::from([Reverse((0, 0, None))]), HashSet::new(), HashSet::new());
        let mut last = 0;
        while let Some(Reverse((_, from, stop))) = open.pop() {
            if settled.contains(&stop) {
                continue;
            }
            let (Waypoint { point: here, length, .. }, point) = (&reached[from], place(stop));
            let next = match self.first_hit(*here, point, ends) {
                Some(vertex) if tried.insert((from, vertex)) => {
                    Vec::from_iter((0..4).map(|corner| (from, Some((vertex, corner)))))
                }
                Some(_) => continue,
                None if stop.is_none() => {
                    last = from;
                    break;
                }
                None => {
                    settled.insert(stop);
                    reached.push(Waypoint { point, length: length + distance(*here, point), before: from });
                    vec![(reached.len() - 1, None)]
                }
            };
            open.extend(next.into_iter().map(|(from, stop)| {
                let (here, point) = (&reached[from], place(stop));
                Reverse((
                    (here.length + distance(here.point, point) + distance(point, goal)) as u64,
                    from,
                    stop,
                ))
            }));
        }
        let back = std::iter::successors(Some(last), |&at| (at > 0).then(|| reached[at].before));
        let mut route = Vec::from_iter(std::iter::once(goal).chain(back.map(|at| reached[at].point)));
        if a <= b {
            route.reverse();
        }
        route
    }

    /// Moves vertices a little, by simulated annealing, so that fewer edges have to bend.
    pub fn step_aside(&mut self, graph: &Adjacency) {
        let (homes, mut random) = (self.centres.clone(), ChaCha8Rng::seed_from_u64(0));
        // Each vertex is weighed in two places, against every edge and with each of its own against every vertex.
        let tests = 6 * graph.vertex_count() * graph.edge_count();
        let rounds = (ROUNDS_PER_VERTEX * graph.vertex_count()).min(MOST_TESTS / tests.max(1));
        for round in 0..rounds {
            let (leniency, mut is_clear) =
                (FIRST_LENIENCY * (1.0 - round as f64 / rounds as f64).powi(3), true);
            for (vertex, home) in graph.vertices().zip(&homes) {
                let conflicts = self.conflicts(graph, vertex, self.centres[vertex as usize]);
                let mut shift = || random.random_range(-MOST_SHIFT..MOST_SHIFT);
                let point = (home.0 + shift(), home.1 + shift());
                is_clear &= conflicts == 0;
                if conflicts > 0
                    && self.has_room(vertex as usize, point)
                    && self.conflicts(graph, vertex, point)
                        <= conflicts + usize::from(random.random_bool(leniency))
                {
                    self.centres[vertex as usize] = point;
                }
            }
            if is_clear {
                return;
            }
        }
    }

    /// With a vertex at this point: the straight edges that cross it, and the vertices that its own cross.
    fn conflicts(&self, graph: &Adjacency, vertex: u32, point: Point) -> usize {
        let (at, half) = (|vertex: u32| self.centres[vertex as usize], self.halves[vertex as usize]);
        let others = graph.edges().filter(|edge| !edge.contains(&vertex));
        let crossing = others.filter(|&[a, b]| entry(at(a), at(b), point, half).is_some()).count();
        let crossed = |&next: &u32| self.hits(point, at(next), [vertex as usize, next as usize]).count();
        crossing + graph.neighbours(vertex).iter().map(crossed).sum::<usize>()
    }

    fn has_room(&self, vertex: usize, (x, y): Point) -> bool {
        let own = self.halves[vertex];
        self.centres.iter().zip(&self.halves).enumerate().all(|(other, (centre, half))| {
            other == vertex
                || (centre.0 - x).abs() >= own.0 + half.0 + GAP
                || (centre.1 - y).abs() >= own.1 + half.1 + GAP
        })
    }

    /// The vertices other than `ends` that a line runs into, each after how much of it.
    fn hits(&self, from: Point, to: Point, ends: [usize; 2]) -> impl Iterator<Item = (f64, usize)> {
        let others = (0..self.centres.len()).filter(move |vertex| !ends.contains(vertex));
        others.filter_map(move |vertex| {
            Some((entry(from, to, self.centres[vertex], self.halves[vertex])?, vertex))
        })
    }

    fn first_hit(&self, from: Point, to: Point, ends: [usize; 2]) -> Option<usize> {
        self.hits(from, to, ends).min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
    }
}

fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The share of a line after which it comes within the clearance of a box, if it does.
fn entry(from: Point, to: Point, centre: Point, half: Point) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for (from, to, half) in
        [(from.0 - centre.0, to.0 - centre.0, half.0), (from.1 - centre.1, to.1 - centre.1, half.1)]
    {
        let reach = half + CLEARANCE;
        if from.min(to) >= reach || from.max(to) <= -reach {
            return None;
        }
        let [near, far] = [-reach, reach].map(|side| (side - from) / (to - from));
        (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
    }
    (enters < leaves).then_some(enters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::svg::placement::separate;

    #[test]
    fn routes_through_a_crowd_touch_only_their_ends() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let halves = Vec::from_iter((0..40).map(|_| (random.random_range(12.0..70.0), 12.0)));
        let mut centres = Vec::from_iter(
            (0..40).map(|_| (random.random_range(0.0..500.0), random.random_range(0.0..400.0))),
        );
        separate(&mut centres, &Vec::from_iter(halves.iter().map(|half| 2.0 * half.0 + GAP)), 24.0 + GAP);
        let (crowd, mut bent) = (Obstacles { centres, halves }, 0);
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let route = crowd.route([a as u32, b as u32]);
            assert_eq!([route[0], route[route.len() - 1]], [crowd.centres[a], crowd.centres[b]]);
            bent += usize::from(route.len() > 2);
            for (line, step) in
                route.windows(2).flat_map(|line| (0..50).map(move |step| (line, f64::from(step) / 50.0)))
            {
                let (x, y) =
                    (line[0].0 + step * (line[1].0 - line[0].0), line[0].1 + step * (line[1].1 - line[0].1));
                let covers = |vertex: usize| {
                    let (centre, half) = (crowd.centres[vertex], crowd.halves[vertex]);
                    (centre.0 - x).abs() < half.0 && (centre.1 - y).abs() < half.1
                };
                assert!((0..40).all(|vertex| vertex == a || vertex == b || !covers(vertex)), "{a} to {b}");
            }
        }
        assert!(bent > 800, "{bent}");
    }

    #[test]
    fn a_vertex_steps_off_an_edge() {
        let centres = vec![(0.0, 0.0), (200.0, 0.0), (100.0, 0.0)];
        let mut line = Obstacles { centres, halves: vec![(12.0, 12.0); 3] };
        assert!(line.route([0, 1]).len() > 2);
        line.step_aside(&Adjacency::new(3, &[[0, 1]]));
        assert_eq!(line.route([0, 1]).len(), 2);
    }
}
