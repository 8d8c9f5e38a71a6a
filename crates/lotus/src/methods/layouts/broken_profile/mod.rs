//! The fewest or most independent flowers, by broken-profile dynamic programming across the board.
//!
//! A state says how each edge across the profile is used and, for a pointer that comes back over it, where
//! its chain comes out again; that is all that decides whether the rest closes a loop. A state is dropped
//! when its cost so far and its [`CostToGo`] exceed a ceiling. A pass that also keeps only the most promising
//! states of each step finds good layouts, and still proves that none beats the best state that it dropped.
//!
//! Only a space's pins count here, so for other conditions the result is a bound.

mod cost_to_go;
mod steps;

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use trefoil_answer::Sense;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use super::space::Space;
use crate::rules::{Dir, Layout};
use cost_to_go::CostToGo;
use steps::{BACKWARD, Choice, FORWARD, Placement, SLOTS, UNUSED, pattern, patterns};

/// The most memory that a sweep takes. It is fixed, so that what is free does not change a result.
pub(crate) const FULL_BYTES: usize = 1_700 << 20;
/// The memory for one state of the widest step, with its successors and their index.
const BYTES_PER_STATE: usize = 600;
/// The bytes that a step's plan takes, at most.
const BYTES_PER_STEP: usize = 1_000;
/// The states that a pass keeps however little memory there is, so that it can still find a layout.
const MIN_WIDTH: usize = 16;

/// A code for each slot: `UNUSED`, `FORWARD`, `BACKWARD` for a chain that leaves the board, or
/// `exit(slot)` for a backward pointer whose chain comes out at that slot.
type Profile = [u8; SLOTS];

fn exit(slot: usize) -> u8 {
    BACKWARD + 1 + slot as u8
}

#[derive(Clone, Copy)]
struct State {
    codes: Profile,
    cost: u32,
    /// The cost, plus the least that the rest costs.
    estimate: u32,
    link: Link,
}

/// A state of the step before, and the direction of the flower that was placed.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(state: usize, dir: Dir) -> Self {
        Self((state as u32) << 2 | dir.index() as u32)
    }

    fn parts(self) -> (usize, Dir) {
        ((self.0 >> 2) as usize, Dir::ALL[(self.0 & 3) as usize])
    }
}

/// The cheapest ways into each state of one step.
#[derive(Default)]
struct Layer {
    first: Vec<Link>,
    /// Further ways, sorted by state.
    ties: Vec<(u32, Link)>,
}

/// What a pass looks for.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// Only layouts with this many independent flowers, or better.
    pub value: Option<i64>,
    /// The most states to keep at each step.
    pub width: usize,
    /// The most links to keep in all.
    pub links: usize,
    /// Whether to keep every best layout, and not just one.
    pub ties: bool,
}

impl Scope {
    /// The widest pass that fits in so many bytes.
    pub fn widest(bytes: usize) -> Self {
        Self {
            value: None,
            width: (bytes / 2 / BYTES_PER_STATE).max(MIN_WIDTH),
            links: bytes / 2 / 4,
            ties: false,
        }
    }
}

/// What a pass found.
pub(crate) struct Pass {
    /// The value of the layouts found, if any.
    pub value: Option<i64>,
    /// No layout is better than this.
    pub bound: i64,
    /// Whether no state was dropped for lack of memory.
    pub exact: bool,
    layers: Vec<Layer>,
}

pub(crate) struct BrokenProfileDp {
    sense: Sense,
    steps: Vec<Placement>,
    costs_to_go: Vec<CostToGo>,
    /// The memory that this takes.
    pub bytes: usize,
}

impl BrokenProfileDp {
    /// Prepares the sweep, unless the piece is no flower, or the board is too wide for that to take at most `max_bytes`.
    pub fn new(
        space: &Space<'_>,
        sense: Sense,
        max_bytes: usize,
        control: &Control,
    ) -> Result<Option<Self>, SolveError> {
        if !space.board.is_lotus() {
            return Ok(None);
        }
        let fits = |bytes: usize| bytes <= max_bytes;
        let plan_bytes = space.board.len() * BYTES_PER_STEP;
        ensure_memory("its plan", plan_bytes.min(max_bytes) as u128)?;
        let Some(steps) = fits(plan_bytes).then(|| steps::plan(space, sense)).flatten() else {
            return Ok(None);
        };
        let bytes = steps.iter().map(Placement::patterns_after).fold(plan_bytes, usize::saturating_add);
        if !fits(bytes) {
            return Ok(None);
        }
        ensure_memory("its costs-to-go", bytes as u128)?;
        Ok(Some(Self { sense, costs_to_go: CostToGo::of(&steps, control)?, steps, bytes }))
    }

    /// Turns a cost into a number of independent flowers, and back.
    fn convert(&self, amount: i64) -> i64 {
        if self.sense == Sense::Minimize { amount } else { self.steps.len() as i64 - amount }
    }

    pub fn pass(&self, scope: Scope, control: &Control) -> Result<Pass, SolveError> {
        let ceiling = scope.value.map_or(self.steps.len() as i64, |value| self.convert(value));
        let mut floor = ceiling + 1;
        let mut states = vec![State { codes: [UNUSED; SLOTS], cost: 0, estimate: 0, link: Link(0) }];
        let (mut layers, mut links_left) = (Vec::with_capacity(self.steps.len()), scope.links);
        let (mut next, mut ties, mut index) = (Vec::<State>::new(), Vec::new(), FxHashMap::default());
        let stage = format!("sweeping the board with up to {} states", scope.width);
        for (step, cost_to_go) in self.steps.iter().zip(&self.costs_to_go) {
            control.report_stage(&stage, layers.len() as u64, self.steps.len() as u64);
            ensure_memory("its states", (states.len() * BYTES_PER_STATE) as u128)?;
            for (from, state) in states.iter().enumerate() {
                if from % 4096 == 0 {
                    control.check()?;
                }
                successors(step, cost_to_go, (from, state), ceiling, |successor| {
                    let key = u128::from_le_bytes(successor.codes);
                    match index.entry((key as u64, (key >> 64) as u64)) {
                        Entry::Vacant(entry) => {
                            entry.insert(next.len() as u32);
                            next.push(successor);
                        }
                        Entry::Occupied(entry) => {
                            let known = &mut next[*entry.get() as usize];
                            if successor.cost < known.cost {
                                *known = successor;
                            } else if scope.ties && successor.cost == known.cost {
                                ties.push((*entry.get(), successor.link, successor.cost));
                            }
                        }
                    }
                });
            }
            index.clear();
            ties.retain(|&(state, _, cost)| next[state as usize].cost == cost);
            links_left = links_left.saturating_sub(2 * ties.len());
            if let Some(dropped) = keep_best(&mut next, scope.width.min(links_left / 4 + 1)) {
                floor = floor.min(dropped.into());
                ties.clear();
            }
            links_left = links_left.saturating_sub(next.len());
            ties.sort_by_key(|&(state, ..)| state);
            layers.push(Layer {
                first: next.iter().map(|state| state.link).collect(),
                ties: ties.drain(..).map(|(state, link, _)| (state, link)).collect(),
            });
            std::mem::swap(&mut states, &mut next);
            next.clear();
        }
        let cost = states.first().map(|state| i64::from(state.cost));
        Ok(Pass {
            value: cost.map(|cost| self.convert(cost)),
            bound: self.convert(floor.min(cost.unwrap_or(floor))),
            exact: floor > cost.unwrap_or(ceiling),
            layers,
        })
    }

    /// One of the layouts that a pass found.
    pub fn layout(&self, pass: &Pass) -> Option<Layout> {
        self.layouts(pass, &mut |layout| ControlFlow::Break(layout.to_vec())).break_value()
    }

    /// Visits each layout that a pass found.
    pub fn layouts<B>(&self, pass: &Pass, visit: &mut dyn FnMut(&[Dir]) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut layout = vec![Dir::VERTICAL; self.steps.len()];
        // The links still to follow, each with its step.
        let mut waiting = Vec::new();
        let enter = |waiting: &mut Vec<_>, step: usize, state: usize| {
            let Layer { first, ties } = &pass.layers[step];
            let ties = &ties[ties.partition_point(|tie| (tie.0 as usize) < state)..];
            let ties = ties.iter().take_while(|tie| tie.0 as usize == state).map(|tie| &tie.1);
            waiting.extend(ties.chain(first.get(state)).map(|&link| (step, link)));
        };
        enter(&mut waiting, self.steps.len() - 1, 0);
        while let Some((step, link)) = waiting.pop() {
            let (state, dir) = Link::parts(link);
            layout[self.steps[step].peg] = dir;
            match step.checked_sub(1) {
                Some(step) => enter(&mut waiting, step, state),
                None => visit(&layout)?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// Every state that follows from one by a step, within the ceiling.
#[inline]
fn successors(
    step: &Placement,
    cost_to_go: &CostToGo,
    (from, state): (usize, &State),
    ceiling: i64,
    mut emit: impl FnMut(State),
) {
    let index =
        |edges: &[_]| pattern(edges, edges.iter().map(|edge: &steps::Crossing| state.codes[edge.slot]));
    let closing =
        [0, 1].map(|at| step.closing.get(at).map_or(UNUSED, |edge| state.codes[edge.slot].min(BACKWARD)));
    let (before, after, run) =
        (index(&step.before) * patterns(&step.opening), index(&step.after), patterns(&step.after));
    for choice in step.choices.iter().filter(|choice| choice.closing == closing) {
        let cost = state.cost + u32::from(choice.cost);
        let estimate = cost
            + cost_to_go.cost((before + pattern(&step.opening, choice.opening.into_iter())) * run + after);
        if i64::from(estimate) <= ceiling
            && let Some(codes) = advance(step, choice, state.codes)
        {
            emit(State { codes, cost, estimate, link: Link::new(from, choice.dir) });
        }
    }
}

/// The codes after a choice, unless it closes a loop.
#[inline]
fn advance(step: &Placement, choice: &Choice, mut codes: Profile) -> Option<Profile> {
    let (closing, opening) =
        (|| step.closing.iter().zip(choice.closing), || step.opening.iter().zip(choice.opening));
    let back = closing().find(|&(_, used)| used == BACKWARD).map(|(edge, _)| codes[edge.slot]);
    let mut arriving = [u8::MAX; 2];
    for (at, (edge, used)) in closing().enumerate() {
        codes[edge.slot] = UNUSED;
        if used == FORWARD {
            arriving[at] = exit(edge.slot);
        }
    }
    if back.is_some_and(|code| arriving.contains(&code)) {
        return None;
    }
    // Where the placed flower's chain comes out is where all chains that arrive at it now do.
    let onward = opening().find(|&(_, used)| used == FORWARD).map(|(edge, _)| exit(edge.slot));
    let leads = back.or(onward).unwrap_or(BACKWARD);
    codes = codes.map(|code| if (code == arriving[0]) | (code == arriving[1]) { leads } else { code });
    for (edge, used) in opening() {
        codes[edge.slot] = if used == BACKWARD { leads } else { used };
    }
    Some(codes)
}

/// Keeps the states with the least estimates, and returns the least estimate that it dropped.
fn keep_best(states: &mut Vec<State>, width: usize) -> Option<u32> {
    if states.len() <= width {
        return None;
    }
    let mut estimates: Vec<u32> = states.iter().map(|state| state.estimate).collect();
    let (kept, &mut cut, _) = estimates.select_nth_unstable(width);
    // Equal states are kept evenly along the list, since neighbours in it are much alike.
    let wanted = kept.iter().filter(|&&estimate| estimate == cut).count();
    let (equal, mut credit) = (states.iter().filter(|state| state.estimate == cut).count(), 0);
    states.retain(|state| {
        if state.estimate != cut {
            return state.estimate < cut;
        }
        credit = credit % equal + wanted;
        credit >= equal
    });
    Some(cut)
}
