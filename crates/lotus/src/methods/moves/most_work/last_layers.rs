//! The layouts far from the centre, and the pairs of them that could be a given distance apart.
//!
//! Two layouts are no farther apart than the sum of their distances from any third, a *landmark*. One sweep
//! from a landmark gives the distances from all its symmetric images too.

use rustc_hash::FxHashMap;
use trefoil_control::{Control, Stopped, ensure_memory};
use trefoil_engine::SolveError;

use crate::methods::moves::packed::Wide;
use crate::methods::moves::sweep::Sweep;
use crate::rules::{Board, Dir, Layout, Symmetry};

/// A listed layout, with its entries in the index and in the tables.
const BYTES_PER_LAYOUT: u128 = 100;
/// And while a sweep looks for it.
const BYTES_PER_SOUGHT: u128 = 50;
/// So many layouts cost little to list, and spare a small board a second sweep.
const MIN_LISTED: u64 = 20_000;

/// Two layouts, by their numbers in the last layers.
pub type Couple = [u32; 2];

/// A sweep from the centre, and the layouts that it reached last.
pub struct LastLayers {
    /// The layouts that the sweep reached.
    pub reached: u64,
    /// The greatest distance from the centre.
    pub radius: u32,
    /// No layout is left out that is at least this far from every image of the centre.
    pub floor: u32,
    layouts: Vec<Wide>,
    /// For each symmetry, the number of each layout's image.
    images: Vec<Vec<u32>>,
    /// For each sweep, each layout's distance. No board that can be swept has one over 255.
    distances: Vec<Vec<u8>>,
}

impl LastLayers {
    /// Sweeps from the centre, and keeps the last layers, as many as hold at most one in `share` of the layouts.
    pub fn new(board: &Board, share: u64, control: &Control) -> Result<Self, SolveError> {
        Sweep::ensure_fits(board, control)?;
        let centre = centre(board);
        let mut sweep = Sweep::new(board, &centre, control)?;
        let most = (sweep.unreached() / share).max(MIN_LISTED);
        ensure_memory("the list of outlying layouts", u128::from(most) * BYTES_PER_LAYOUT)?;
        let (mut reached, mut radius, mut floor) = (1, 0, 0);
        let mut listed = vec![(Wide::new(&centre), 0)];
        loop {
            let listing = sweep.unreached() <= most;
            let Some(level) = sweep.advance(if listing { usize::MAX } else { 0 }, control)? else { break };
            (reached, radius) = (reached + level.count, radius + 1);
            if !listing {
                (floor, listed) = (radius + 1, Vec::new());
            }
            listed.extend(level.layouts.into_iter().map(|layout| (layout, radius as u8)));
        }
        drop(sweep);
        let mut last_layers =
            Self { reached, radius, floor, layouts: Vec::new(), images: Vec::new(), distances: Vec::new() };
        last_layers.keep_whole_classes(board, listed, control)?;
        Ok(last_layers)
    }

    /// Keeps the listed layouts whose images are all listed too.
    fn keep_whole_classes(
        &mut self,
        board: &Board,
        mut listed: Vec<(Wide, u8)>,
        control: &Control,
    ) -> Result<(), Stopped> {
        let symmetries = board.symmetries();
        let image = |symmetry: &Symmetry, layout: Wide| {
            (0..board.len()).fold(Wide::ZERO, |image, peg| {
                image.with(symmetry.peg(peg), symmetry.dir(peg, layout.dir(peg)))
            })
        };
        // Each layout's image under one symmetry, if that is listed.
        let lookup = |listed: &[(Wide, u8)], symmetry: &Symmetry| -> Result<Vec<Option<u32>>, Stopped> {
            let mut index = FxHashMap::with_capacity_and_hasher(listed.len(), Default::default());
            for (number, chunk) in listed.chunks(0x10000).enumerate() {
                control.check()?;
                index.extend(chunk.iter().map(|entry| entry.0).zip(number as u32 * 0x10000..));
            }
            let mut found = Vec::new();
            for chunk in listed.chunks(0x10000) {
                control.check()?;
                let images: Vec<Wide> = chunk.iter().map(|entry| image(symmetry, entry.0)).collect();
                found.extend(images.iter().map(|image| index.get(image).copied()));
            }
            Ok(found)
        };
        for symmetry in symmetries[1..].iter().rev() {
            let mut found = lookup(&listed, symmetry)?.into_iter();
            listed.retain(|_| found.next().flatten().is_some());
        }
        for symmetry in &symmetries {
            self.images.push(lookup(&listed, symmetry)?.into_iter().flatten().collect());
        }
        let distances;
        (self.layouts, distances) = listed.into_iter().unzip::<_, _, _, Vec<u8>>();
        self.distances.push(distances);
        Ok(())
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
        ensure_memory("the distances from a landmark", self.layouts.len() as u128 * BYTES_PER_SOUGHT)?;
        let mut sweep = Sweep::new(board, landmark, control)?;
        let (mut distances, mut waiting) = (vec![0u8; self.layouts.len()], Vec::new());
        for (number, &layout) in (0u32..).zip(&self.layouts) {
            control.check_every(number as usize)?;
            waiting.push((number, sweep.locate(layout)));
        }
        loop {
            waiting.retain(|&(_, spot)| !sweep.has_reached(spot));
            for &(number, _) in &waiting {
                distances[number as usize] += 1;
            }
            if waiting.is_empty() || sweep.advance(0, control)?.is_none() {
                break;
            }
        }
        self.distances.push(distances);
        Ok(())
    }

    pub fn ends(&self, couple: Couple, pegs: usize) -> [Layout; 2] {
        couple.map(|number| self.layouts[number as usize].layout(pegs))
    }

    /// The pairs whose distances from every landmark add up to at least `distance`, one of each symmetry
    /// class, without those that `skip` names. The list ends once it has more than `most`.
    pub fn couples(
        &self,
        distance: u32,
        most: usize,
        skip: impl Fn(Couple) -> bool,
        control: &Control,
    ) -> Result<Vec<Couple>, Stopped> {
        let all: Vec<u32> = (0..self.layouts.len() as u32).collect();
        let is_first = |&number: &u32| self.images.iter().all(|images| images[number as usize] >= number);
        let mut waiting = vec![(all.iter().copied().filter(is_first).collect::<Vec<_>>(), all, 0)];
        let mut couples = Vec::new();
        // Each entry stands for all pairs of one layout from each list, which pass the landmarks before its own.
        while let Some((mut firsts, seconds, landmark)) = waiting.pop() {
            control.check()?;
            let Some(distances) = self.distances.get(landmark / self.images.len()) else {
                let pairs =
                    firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| [first, second]));
                let wanted = pairs.filter(|&couple| self.is_least(couple) && !skip(couple));
                couples.extend(wanted.take(most + 1 - couples.len()));
                if couples.len() > most {
                    break;
                }
                continue;
            };
            let images = &self.images[landmark % self.images.len()];
            let of = |number: &u32| u32::from(distances[images[*number as usize] as usize]);
            firsts.sort_by_key(of);
            for same in firsts.chunk_by(|a, b| of(a) == of(b)) {
                let partners: Vec<u32> =
                    seconds.iter().copied().filter(|second| of(&same[0]) + of(second) >= distance).collect();
                if !partners.is_empty() {
                    waiting.push((same.to_vec(), partners, landmark + 1));
                }
            }
        }
        Ok(couples)
    }

    /// Whether no symmetry, and no exchange of the ends, gives a pair that sorts before this one.
    fn is_least(&self, couple: Couple) -> bool {
        let mut images = self.images.iter().map(|images| couple.map(|number| images[number as usize]));
        images.all(|[a, b]| couple <= [a, b] && couple <= [b, a])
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
