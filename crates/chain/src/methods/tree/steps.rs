//! From the edges that are kept to paths and to steps. No step leaves the chain in two pieces.

use super::Rooted;
use crate::rules::Step;

impl Rooted {
    /// The paths that the kept edges form.
    pub(super) fn paths(&self, kept: &[bool]) -> Vec<Vec<u32>> {
        let tops = self.places().filter(|&top| top == 0 || !kept[top]);
        tops.map(|top| {
            let [left, right] = self.arms(top, kept);
            let mut path: Vec<u32> = left.collect();
            path.reverse();
            path.push(self.link(top));
            path.extend(right);
            path
        })
        .collect()
    }

    /// Moves each path, with all that still hangs below it, to the end of the root's path.
    pub(super) fn free_steps(&self, kept: &[bool]) -> Vec<Step> {
        let ends = |top| self.arms(top, kept).map(|arm| arm.last().unwrap_or(self.link(top)));
        let [mut tail, _] = ends(0);
        let mut steps = Vec::new();
        for (parent, top) in self.edges().filter(|&(_, child)| !kept[child]) {
            let [far, near] = ends(top);
            let step = Step { cut: [self.link(parent), self.link(top)], join: [tail, near] };
            // A cover that is not optimal may drop an edge that is already in the right place.
            if step.cut != step.join {
                steps.push(step);
            }
            tail = far;
        }
        steps
    }

    /// Straightens each subtree before its parent's. A link holds on to its kept children, or else to its
    /// first; if it keeps two, its parent is hooked to the end of one of them.
    pub(super) fn keep_end_steps(&self, kept: &[bool]) -> Vec<Step> {
        // For each straightened subtree: the link that its parent is hooked to, and its other end.
        let mut ends: Vec<[u32; 2]> = self.places().map(|place| [self.link(place); 2]).collect();
        let mut steps = Vec::new();
        for place in self.places().rev().filter(|&place| !self.children(place).is_empty()) {
            let mut held = self.kept_children(place, kept);
            let (first, second) = (held.next().unwrap_or(self.children(place).start), held.next());
            let (from, mut tail) = (self.link(place), ends[first][1]);
            for child in self.children(place).filter(|&child| child != first && Some(child) != second) {
                let [link, end] = ends[child];
                steps.push(Step { cut: [link, from], join: [link, tail] });
                tail = end;
            }
            ends[place][1] = tail;
            if let Some(second) = second {
                let (link, to) = (self.link(self.parent(place)), ends[second][1]);
                steps.push(Step { cut: [link, from], join: [link, to] });
                ends[place][0] = to;
            }
        }
        steps
    }

    /// The links on the two ways down from the top of a path. The second is empty if the top is an end.
    fn arms(&self, top: usize, kept: &[bool]) -> [impl Iterator<Item = u32>; 2] {
        let mut children = self.kept_children(top, kept);
        [children.next(), children.next()].map(|first| {
            std::iter::successors(first, |&place| self.kept_children(place, kept).next())
                .map(|place| self.link(place))
        })
    }
}
