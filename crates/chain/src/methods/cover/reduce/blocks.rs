//! Cut vertices: a small piece that hangs from one is solved on its own.

use std::cmp::Reverse;

use trefoil_control::Stopped;

use super::reducer::Reducer;
use crate::methods::cover::small::solve_small;

/// The most vertices of a piece that is solved on its own.
const LARGEST_PIECE: usize = 24;

/// A vertex on the path of the depth-first search.
struct Frame {
    vertex: u32,
    /// The neighbours below this have been tried.
    next: u32,
    /// The earliest vertex that its subtree has an edge to.
    low: u32,
    /// Where its subtree starts among the unsettled vertices.
    start: usize,
}

impl Reducer<'_> {
    /// Settles what it can from the outermost pieces inwards, and says whether there was any.
    pub(super) fn settle_hanging_pieces(&mut self) -> Result<bool, Stopped> {
        let mut roots: Vec<u32> =
            (0..self.residual_degree.len() as u32).filter(|&root| self.degree(root) > 0).collect();
        roots.sort_by_cached_key(|&root| Reverse(self.degree(root)));
        let (mut reached, mut clock) = (vec![0u32; self.residual_degree.len()], 0);
        let (mut frames, mut unsettled, mut pieces) = (Vec::<Frame>::new(), Vec::new(), Vec::new());
        for root in roots {
            let mut entering = (reached[root as usize] == 0).then_some(root);
            unsettled.clear();
            loop {
                self.tick()?;
                if let Some(vertex) = entering.take() {
                    clock += 1;
                    reached[vertex as usize] = clock;
                    frames.push(Frame { vertex, next: 0, low: clock, start: unsettled.len() });
                    unsettled.push(vertex);
                }
                let Some(mut frame) = frames.pop() else { break };
                for &other in self.neighbours[frame.vertex as usize].range(frame.next..) {
                    if reached[other as usize] == 0 {
                        (entering, frame.next) = (Some(other), other + 1);
                        break;
                    }
                    frame.low = frame.low.min(reached[other as usize]);
                }
                if entering.is_some() {
                    frames.push(frame);
                    continue;
                }
                // What is left of a whole component is a part, for the route to solve.
                let is_alone = frames.len() == 1 && frame.start == 1;
                let Some(parent) = frames.last_mut() else { break };
                parent.low = parent.low.min(frame.low);
                let hangs = frame.low >= reached[parent.vertex as usize];
                let mut untried = self.neighbours[parent.vertex as usize].range(parent.next..);
                let is_whole = is_alone && untried.all(|&other| reached[other as usize] != 0);
                if hangs && !is_whole && unsettled.len() - frame.start <= LARGEST_PIECE {
                    pieces.push((parent.vertex, unsettled.split_off(frame.start)));
                }
            }
        }
        let mut changed = false;
        for (cut, piece) in pieces {
            changed |= self.settle(cut, piece)?;
        }
        Ok(changed)
    }

    /// Solves a piece with 0, 1 and 2 edges to its cut vertex. Each edge that the cut vertex gives up costs
    /// the rest of the graph at most one path, so the piece gets those that each save it one.
    fn settle(&mut self, cut: u32, mut piece: Vec<u32>) -> Result<bool, Stopped> {
        self.control.check()?;
        piece.retain(|&vertex| self.degree(vertex) > 0);
        piece.sort_unstable();
        let inside = |other: u32| other == cut || piece.binary_search(&other).is_ok();
        // A piece further out may have stayed.
        if piece.is_empty() || !piece.iter().all(|&vertex| self.around(vertex).all(inside)) {
            return Ok(false);
        }
        let Some(without) = solve_small(&self.part(&piece)?, self.control)? else { return Ok(false) };
        let mut edges: Vec<_> = without.edges().map(|edge| edge.map(|end| piece[end as usize])).collect();
        let (base, place) = (edges.len(), piece.partition_point(|&vertex| vertex < cut));
        piece.insert(place, cut);
        let mut part = self.part(&piece)?;
        for residual in 1..=self.residual_degree[cut as usize] {
            part.residual_degree[place] = residual;
            let Some(with) = solve_small(&part, self.control)? else { return Ok(false) };
            let gain = part.len() - with.count() - base;
            if gain == usize::from(residual) {
                edges = with.edges().map(|edge| edge.map(|end| piece[end as usize])).collect();
            } else if base + gain > edges.len() {
                // Two edges save one path, and only the rest of the graph can say whether that pays.
                return Ok(false);
            }
        }
        edges.into_iter().for_each(|edge| self.take(edge));
        piece.into_iter().filter(|&vertex| vertex != cut).for_each(|vertex| self.remove(vertex));
        Ok(true)
    }
}
