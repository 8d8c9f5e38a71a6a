//! The layouts far from the centre, and the pairs of them that could be a given distance apart.
//!
//! Two layouts are no farther apart than the sum of their distances from any third, a *landmark*. One sweep
//! from a landmark gives the distances from all its symmetric images too.

mod bundles;
mod group;
mod listing;
#[cfg(test)]
mod tests;

use trefoil_control::{Control, Stopped, ensure_memory, parallel_map};
use trefoil_engine::SolveError;

use crate::methods::moves::packed::Wide;
use crate::methods::moves::sweep::Sweep;
use crate::rules::{Board, Dir, Layout};
use bundles::Bundles;
use group::Group;
use listing::{CHUNK, Listing};

/// A symmetry class, with its entry in the index.
const BYTES_PER_CLASS: u128 = 128;
/// A listed layout's distance, and its share of the largest level.
const BYTES_PER_LAYOUT: u128 = 6;
/// And while a sweep looks for it.
const BYTES_PER_SOUGHT: u128 = 16;
/// So many layouts cost little to list, and spare a small board a second sweep.
const MIN_LISTED: u64 = 20_000;

/// The two ends of a pair.
pub type Couple = [Wide; 2];

/// A sweep from the centre, and the layouts that it reached last.
pub struct LastLayers {
    /// The layouts that the sweep reached.
    pub reached: u64,
    /// The greatest distance from the centre.
    pub radius: u32,
    /// No layout is left out that is at least this far from every image of the centre.
    pub floor: u32,
    group: Group,
    /// One layout of each symmetry class, the outermost first. Their images are numbered in this order.
    classes: Vec<Wide>,
    /// For each sweep, each layout's distance.
    distances: Vec<Vec<u8>>,
}

impl LastLayers {
    /// Sweeps from the centre, and keeps the last layers, as many as hold at most one in `share` of the layouts.
    /// None is kept that is nearer than `lowest`.
    pub fn new(board: &Board, share: u64, lowest: u32, control: &Control) -> Result<Self, SolveError> {
        Sweep::ensure_fits(board, control)?;
        let (centre, group) = (centre(board), Group::new(board)?);
        let mut sweep = Sweep::new(board, &centre, control)?;
        let most = (sweep.unreached() / share).clamp(MIN_LISTED, u64::from(u32::MAX) / group.order() as u64);
        let classes = most.min(sweep.unreached() / group.order() as u64);
        let bytes = u128::from(most) * BYTES_PER_LAYOUT + u128::from(classes) * BYTES_PER_CLASS;
        ensure_memory("the list of outlying layouts", bytes + Listing::sorting_bytes(most))?;
        let (mut reached, mut radius, mut floor) = (1, 0, 0);
        let mut listed = Listing::default();
        listed.add(&group, &[Wide::new(&centre)], 0, control)?;
        loop {
            let listing = sweep.unreached() <= most && radius + 1 >= lowest;
            let Some(level) = sweep.advance(if listing { usize::MAX } else { 0 }, control)? else { break };
            (reached, radius) = (reached + level.count, radius + 1);
            if !listing {
                (floor, listed) = (radius + 1, Listing::default());
            }
            listed.add(&group, &level.layouts, radius as u8, control)?;
        }
        drop(sweep);
        let (classes, distances) = listed.whole_classes(&group, control)?;
        Ok(Self { reached, radius, floor, group, classes, distances: vec![distances] })
    }

    /// The sweeps so far.
    pub fn sweeps(&self) -> usize {
        self.distances.len()
    }

    /// Sweeps from one more landmark.
    pub fn add_landmark(
        &mut self,
        board: &Board,
        landmark: &[Dir],
        control: &Control,
    ) -> Result<(), SolveError> {
        let listed = self.classes.len() * self.group.order();
        ensure_memory("the distances from a landmark", listed as u128 * BYTES_PER_SOUGHT)?;
        let mut sweep = Sweep::new(board, landmark, control)?;
        let mut distances = vec![0u8; listed];
        let mut waiting = parallel_map((0..listed).step_by(CHUNK), control.threads(), control, |first| {
            let numbers = first as u32..listed.min(first + CHUNK) as u32;
            Vec::from_iter(numbers.map(|number| (number, sweep.locate(self.layout(number)))))
        })?;
        for distance in 0..=u8::MAX {
            let chunks = waiting.iter_mut().zip(distances.chunks_mut(CHUNK));
            parallel_map(chunks, control.threads(), control, |(waiting, distances)| {
                waiting.retain(|&(number, spot)| {
                    distances[number as usize % CHUNK] = distance;
                    !sweep.has_reached(spot)
                });
            })?;
            if waiting.iter().all(Vec::is_empty) || sweep.advance(0, control)?.is_none() {
                break;
            }
        }
        self.distances.push(distances);
        Ok(())
    }

    fn layout(&self, number: u32) -> Wide {
        let (number, order) = (number as usize, self.group.order());
        self.group.image(number % order, self.classes[number / order])
    }

    /// The pairs whose distances from every landmark add up to at least `distance`, at least one of each
    /// symmetry class, without those that `skip` names. The list ends once it has more than `most`.
    pub fn couples(
        &self,
        distance: u32,
        most: usize,
        skip: impl Fn(Couple) -> bool,
        control: &Control,
    ) -> Result<Vec<Couple>, Stopped> {
        let (mut couples, order) = (Vec::new(), self.group.order() as u32);
        let mut bundles = Bundles::new(&self.group, &self.distances, distance);
        while let Some([firsts, seconds]) = bundles.next(control)? {
            let pairs = firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| [first, second]));
            let ordered = pairs.filter(|&[first, second]| first < second + order);
            let wanted = ordered.map(|pair| pair.map(|end| self.layout(end))).filter(|&couple| !skip(couple));
            couples.extend(wanted.take(most + 1 - couples.len()));
            if couples.len() > most {
                break;
            }
        }
        Ok(couples)
    }

    /// Drops classes that the landmarks rule out of every pair at `distance` or more, and numbers the rest anew.
    pub fn prune(&mut self, distance: u32, control: &Control) -> Result<(), Stopped> {
        let order = self.group.order();
        let mut is_kept = vec![false; self.classes.len()];
        let mut bundles = Bundles::new(&self.group, &self.distances, distance);
        while let Some(bundle) = bundles.next(control)? {
            bundle.into_iter().flatten().for_each(|end| is_kept[end as usize / order] = true);
        }
        let mut flags = is_kept.iter();
        self.classes.retain(|_| flags.next() == Some(&true));
        for distances in &mut self.distances {
            let kept = distances.chunks(order).zip(&is_kept).filter(|(_, is_kept)| **is_kept);
            *distances = kept.flat_map(|(class, _)| class).copied().collect();
        }
        Ok(())
    }
}

/// A layout that is near all others. It is built in layers from the rim, and each piece blocks the places that lie
/// furthest from the middle.
fn centre(board: &Board) -> Layout {
    let mean = |of: fn((f64, f64)) -> f64| {
        (0..board.len()).map(|peg| of(board.point(peg))).sum::<f64>() / board.len() as f64
    };
    let (middle, lattice) = ((mean(|point| point.0), mean(|point| point.1)), board.lattice());
    let inwards = |peg: usize, dir: Dir| {
        let (x, y) = board.point(peg);
        let edges = Dir::first(lattice.degree()).filter(|&edge| board.blocks(peg, dir, edge));
        let headings =
            edges.map(|edge| f64::from(lattice.degrees(board.kind(peg), edge)).to_radians().sin_cos());
        (1e6 * headings.map(|(sin, cos)| sin * (x - middle.0) - cos * (y - middle.1)).sum::<f64>()).round()
            as i64
    };
    let mut layout = Vec::from_iter((0..board.len()).map(|peg| board.held(peg)));
    for _ in 0..board.len() {
        let fits = |peg, dir| board.targets(peg, dir).all(|other| layout[other].is_some());
        let best = |peg| board.positions().filter(|&dir| fits(peg, dir)).min_by_key(|&dir| inwards(peg, dir));
        layout = (0..board.len()).map(|peg| layout[peg].or_else(|| best(peg))).collect();
    }
    // An instance's board has a valid layout, and then this finds one.
    layout.into_iter().flatten().collect()
}
