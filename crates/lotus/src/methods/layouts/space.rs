//! The layouts that a search ranges over: a board under side conditions.

use std::ops::RangeInclusive;

use trefoil_answer::Sense;

use crate::rules::{Board, Dir, Layout, Require, Symmetry, Task};

/// Beyond this many pegs, no exhaustive search ends soon enough to gain from the board's symmetry.
const MAX_PEGS_FOR_SYMMETRY: usize = 5_000;

/// One of the two measures of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Independent,
    Dependents,
}

/// An extremal task, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aim {
    pub measure: Measure,
    pub sense: Sense,
}

impl Aim {
    pub const MIN_INDEPENDENT: Self = Self { measure: Measure::Independent, sense: Sense::Minimize };
    pub const MAX_INDEPENDENT: Self = Self { measure: Measure::Independent, sense: Sense::Maximize };
    pub const MIN_DEPENDENTS: Self = Self { measure: Measure::Dependents, sense: Sense::Minimize };
    pub const MAX_DEPENDENTS: Self = Self { measure: Measure::Dependents, sense: Sense::Maximize };

    pub fn of(task: Task) -> Option<Self> {
        match task {
            Task::MinIndependent => Some(Self::MIN_INDEPENDENT),
            Task::MaxIndependent => Some(Self::MAX_INDEPENDENT),
            Task::MinDependents => Some(Self::MIN_DEPENDENTS),
            Task::MaxDependents => Some(Self::MAX_DEPENDENTS),
            _ => None,
        }
    }
}

/// The values from `low` to `high`, both included. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    /// How far a value lies outside.
    pub fn miss(self, value: i64) -> i64 {
        (self.low - value).max(value - self.high).max(0)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// The end that an optimisation strives for.
    pub fn best(self, sense: Sense) -> i64 {
        if sense == Sense::Minimize { self.low } else { self.high }
    }

    /// The other end.
    pub fn worst(self, sense: Sense) -> i64 {
        if sense == Sense::Minimize { self.high } else { self.low }
    }
}

/// The ranges that the two measures must lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranges {
    pub independent: Span,
    pub dependents: Span,
}

impl Ranges {
    /// What every layout of the board meets.
    pub fn none(board: &Board) -> Self {
        let pegs = board.len() as i64;
        Self { independent: Span { low: 1, high: pegs }, dependents: Span { low: 0, high: pegs - 1 } }
    }

    pub fn of(mut self, measure: Measure) -> Span {
        *self.span_mut(measure)
    }

    /// Also keeps a measure between `low` and `high`.
    pub fn within(mut self, measure: Measure, low: i64, high: i64) -> Self {
        let span = self.span_mut(measure);
        *span = Span { low: span.low.max(low), high: span.high.min(high) };
        self
    }

    /// Also asks for a value strictly better than `value`, if there is one.
    pub fn better_than(self, aim: Aim, value: Option<i64>) -> Self {
        match (value, aim.sense) {
            (None, _) => self,
            (Some(value), Sense::Minimize) => self.within(aim.measure, i64::MIN, value.max(0) - 1),
            (Some(value), Sense::Maximize) => {
                self.within(aim.measure, value.min(u32::MAX.into()) + 1, i64::MAX)
            }
        }
    }

    /// Also leaves out the values that are better than `bound`, if there is one.
    pub fn no_better_than(self, aim: Aim, bound: Option<i64>) -> Self {
        match (bound, aim.sense) {
            (None, _) => self,
            (Some(bound), Sense::Minimize) => self.within(aim.measure, bound, i64::MAX),
            (Some(bound), Sense::Maximize) => self.within(aim.measure, i64::MIN, bound),
        }
    }

    pub fn is_empty(self) -> bool {
        self.independent.is_empty() || self.dependents.is_empty()
    }

    fn span_mut(&mut self, measure: Measure) -> &mut Span {
        match measure {
            Measure::Independent => &mut self.independent,
            Measure::Dependents => &mut self.dependents,
        }
    }
}

/// The valid layouts of a board that meet some conditions.
#[derive(Clone, Debug)]
pub(crate) struct Space<'a> {
    pub board: &'a Board,
    pub limits: Ranges,
    /// Every flower that this moves points as its image does.
    pub symmetry: Option<Symmetry>,
    /// For each peg, a bit for each direction in which its flower may point.
    allowed: Vec<u8>,
    pinned: bool,
}

impl<'a> Space<'a> {
    /// `require` has passed the rules' validation for this board.
    pub fn new(board: &'a Board, require: &Require) -> Self {
        let within = |limits: Ranges, measure, range: &Option<RangeInclusive<u32>>| match range {
            Some(range) => limits.within(measure, (*range.start()).into(), (*range.end()).into()),
            None => limits,
        };
        let limits = within(Ranges::none(board), Measure::Independent, &require.independent);
        let mut space = Self {
            board,
            limits: within(limits, Measure::Dependents, &require.dependents),
            symmetry: require.symmetry.and_then(|wanted| wanted.on(board)),
            allowed: vec![(1 << board.design().positions()) - 1; board.len()],
            pinned: !require.pinned.is_empty(),
        };
        let held = (0..board.len()).filter_map(|peg| Some((peg, board.held(peg)?)));
        let pinned = require.pinned.iter().copied().chain(held);
        let pinned: Vec<_> = pinned.flat_map(|(peg, dir)| space.orbit(peg, dir)).collect();
        for (peg, dir) in pinned {
            space.allowed[peg] &= dir.bit();
        }
        space
    }

    pub fn with_limits(&self, limits: Ranges) -> Self {
        Self { limits, ..self.clone() }
    }

    #[inline]
    pub fn allows(&self, peg: usize, dir: Dir) -> bool {
        self.allowed[peg] & dir.bit() != 0
    }

    /// The directions in which a flower may point.
    pub fn choices(&self, peg: usize) -> impl Iterator<Item = Dir> + '_ {
        self.board.positions().filter(move |&dir| self.allows(peg, dir))
    }

    /// In Lotus, the neighbours that may point at a peg, each with the direction in which it does.
    pub fn sources(&self, peg: usize) -> impl Iterator<Item = (usize, Dir)> + '_ {
        let towards = self.board.neighbours(peg).map(|(dir, other)| (other, dir.back()));
        towards.filter(|&(other, dir)| self.allows(other, dir))
    }

    /// Whether the conditions limit this measure.
    pub fn restricts(&self, measure: Measure) -> bool {
        self.limits.of(measure) != Ranges::none(self.board).of(measure)
    }

    /// Whether a flower keeps its pin and the wanted symmetry.
    pub fn fits(&self, layout: &[Dir], peg: usize) -> bool {
        self.allows(peg, layout[peg])
            && self.image(peg, layout[peg]).is_none_or(|(image, dir)| layout[image] == dir)
    }

    /// The other flower whose direction the wanted symmetry ties to this one's, and that direction.
    pub fn image(&self, peg: usize, dir: Dir) -> Option<(usize, Dir)> {
        let symmetry = self.symmetry.as_ref().filter(|symmetry| symmetry.peg(peg) != peg)?;
        Some((symmetry.peg(peg), symmetry.dir(peg, dir)))
    }

    /// A flower's direction, and those that the wanted symmetry then gives to others.
    pub fn orbit(&self, peg: usize, dir: Dir) -> impl Iterator<Item = (usize, Dir)> + '_ {
        std::iter::successors(Some((peg, dir)), move |&(at, dir)| {
            self.image(at, dir).filter(|image| image.0 != peg)
        })
    }

    /// A measure of a layout, if the layout is in this space.
    pub fn value(&self, layout: &[Dir], measure: Measure) -> Option<i64> {
        let measures = self.board.measure(layout).ok()?;
        let (independent, dependents) = (measures.independent.into(), measures.dependents.into());
        (self.limits.independent.miss(independent) + self.limits.dependents.miss(dependents) == 0
            && (0..layout.len()).all(|peg| self.fits(layout, peg)))
        .then_some(if measure == Measure::Independent { independent } else { dependents })
    }

    /// A smaller space with the same optimum, in which the rim's flowers point off the board if that cannot
    /// hurt. Turning one outwards never takes an independent flower away, and never adds a dependent.
    pub fn rim_outwards(&self, aim: Aim) -> Self {
        let (mut space, none) = (self.clone(), Ranges::none(self.board));
        if [Aim::MAX_INDEPENDENT, Aim::MIN_DEPENDENTS].contains(&aim)
            && self.symmetry.is_none()
            && self.limits.independent.high == none.independent.high
            && self.limits.dependents.low == none.dependents.low
        {
            for peg in 0..self.board.len() {
                if let Some(dir) = self.choices(peg).find(|&dir| self.board.is_outwards(peg, dir)) {
                    space.allowed[peg] = dir.bit();
                }
            }
        }
        space
    }

    /// A smaller space with the same optimum, for exhaustive searches: besides
    /// [`rim_outwards`](Self::rim_outwards), it keeps only some of each layout's symmetric images.
    pub fn narrowed(&self, aim: Aim) -> Self {
        let (mut space, board) = (self.rim_outwards(aim), self.board);
        let mut group = self.free_symmetries();
        let inner = |peg: &usize| !board.is_on_rim(*peg);
        while group.len() > 1 {
            let fixed = |peg: &usize| group.iter().all(|symmetry| symmetry.peg(*peg) == *peg);
            // A flower that the group leaves on its peg, and turns from any of its choices to any other.
            let pivot = (0..board.len()).filter(inner).filter(fixed).find_map(|peg| {
                let first = space.choices(peg).next()?;
                let orbit = group.iter().fold(0, |orbit, symmetry| orbit | symmetry.dir(peg, first).bit());
                (orbit == space.allowed[peg] && orbit != first.bit()).then_some((peg, first))
            });
            let Some((peg, dir)) = pivot else { break };
            space.allowed[peg] = dir.bit();
            if let Some(blocked) = board.is_lotus().then(|| board.neighbour(peg, dir)).flatten() {
                space.allowed[blocked] &= !dir.back().bit();
            }
            group.retain(|symmetry| symmetry.dir(peg, dir) == dir);
        }
        space
    }

    /// A layout of this narrowed space that is at least as good as one of the whole space.
    pub fn adopt(&self, layout: &[Dir]) -> Option<Layout> {
        let images = self.free_symmetries().into_iter().map(|symmetry| symmetry.apply(layout));
        std::iter::once(layout.to_vec()).chain(images).find_map(|mut image| {
            for (peg, dir) in image.iter_mut().enumerate() {
                if self.board.is_on_rim(peg) && !self.allows(peg, *dir) {
                    *dir = self.choices(peg).next()?;
                }
            }
            self.value(&image, Measure::Independent).map(|_| image)
        })
    }

    /// The board's symmetries, unless a condition tells a layout from its images.
    fn free_symmetries(&self) -> Vec<Symmetry> {
        let free = !self.pinned && self.symmetry.is_none() && self.board.len() <= MAX_PEGS_FOR_SYMMETRY;
        if free { self.board.symmetries() } else { Vec::new() }
    }
}
