//! One half of a board: its layouts in blocks of 512, and the moves between blocks.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::tile::{Links, SIDE};
use crate::methods::moves::packed::{Wide, Wiring, bits, code, others};
use crate::methods::moves::reached::Reached;
use crate::methods::moves::subboard::Subboard;
use crate::rules::{Board, Dir};

/// A set of the edges that the cut crosses.
pub type Crossings = u64;

/// Moves that lead from one block into another, or into itself.
pub struct Bundle {
    pub source: usize,
    /// The moves are blocked if the other half points along any of these edges.
    pub blocked_by: Crossings,
    /// Where the singles and the doubles of its [`Links`] are stored.
    stored: [Range<usize>; 2],
}

/// Up to 512 layouts that point across the cut along the same edges.
pub struct Block {
    pub crossings: Crossings,
    layouts: Vec<Wide>,
    /// The moves that end in this block.
    pub bundles: Vec<Bundle>,
}

pub struct Half {
    pegs: Vec<usize>,
    pub blocks: Vec<Block>,
    /// Each layout's block times 512 plus its place in the block.
    ranks: FxHashMap<Wide, u32>,
    /// The links of all bundles, in the order in which they are read.
    links: Vec<u16>,
}

impl Half {
    /// `cut` lists the edges between the halves, in the same order for both. The blocks suit a sweep from `source`.
    pub fn new(
        board: &Board,
        pegs: Vec<usize>,
        cut: &[[usize; 2]],
        source: &[Dir],
        control: &Control,
    ) -> Result<Self, SolveError> {
        if pegs.is_empty() {
            // Half of a board of one peg has one layout and no moves.
            let block = Block { crossings: 0, layouts: vec![Wide::ZERO], bundles: Vec::new() };
            return Ok(Self {
                pegs,
                blocks: vec![block],
                ranks: FxHashMap::from_iter([(Wide::ZERO, 0)]),
                links: Vec::new(),
            });
        }
        let part = Subboard::new(board, pegs)?;
        let edge = |peg: usize, dir: Dir| {
            let ends = board.neighbour(peg, dir).map(|other| [peg.min(other), peg.max(other)]);
            cut.iter().position(|&edge| Some(edge) == ends).map_or(0, |edge| 1 << edge)
        };
        let crossed = |peg: usize, test: &dyn Fn(Dir) -> bool| -> Crossings {
            board.neighbours(peg).filter(|&(dir, _)| test(dir)).map(|(dir, _)| edge(peg, dir)).sum()
        };
        let at_peg = Vec::from_iter(part.pegs.iter().map(|&peg| crossed(peg, &|_| true)));
        let by_position = |&peg: &usize| {
            Vec::from_iter(
                board.positions().map(|position| crossed(peg, &|dir| board.blocks(peg, position, dir))),
            )
        };
        let edges = Vec::from_iter(part.pegs.iter().map(by_position));
        let crossings = |layout: Wide| -> Crossings {
            edges.iter().enumerate().map(|(peg, edges)| edges[layout.dir(peg).index()]).sum()
        };
        let wiring = Wiring::new(&part.board);
        let Reached { mut layouts, index } = Reached::new(&wiring, Wide::new(&part.share(source)), control)?;
        // Layouts that are as far from the source in this half alone are reached at about the same time, so
        // their tiles are busy for few levels. Among them, the pegs nearest the cut vary slowest.
        let order = outwards(&part.board, &at_peg);
        layouts.sort_by_cached_key(|&(layout, distance)| {
            (
                crossings(layout),
                distance,
                code(wiring.positions, order.iter().rev().map(|&peg| layout.dir(peg))),
            )
        });
        let groups = layouts.chunk_by(|a, b| crossings(a.0) == crossings(b.0));
        let blocks: Vec<&[(Wide, u32)]> = groups.flat_map(|group| group.chunks(SIDE)).collect();
        let mut half = Self { pegs: part.pegs, blocks: Vec::new(), ranks: index, links: Vec::new() };
        for (block, members) in blocks.iter().enumerate() {
            half.ranks
                .extend((block * SIDE..).zip(*members).map(|(rank, &(layout, _))| (layout, rank as u32)));
        }
        for members in blocks {
            control.check()?;
            let bundles = half.store_bundles(members, &wiring, &at_peg);
            let layouts = members.iter().map(|&(layout, _)| layout).collect();
            half.blocks.push(Block { crossings: crossings(members[0].0), layouts, bundles });
        }
        Ok(half)
    }

    /// The moves into a block. `at_peg` are the edges across the cut at each peg.
    fn store_bundles(
        &mut self,
        members: &[(Wide, u32)],
        wiring: &Wiring,
        at_peg: &[Crossings],
    ) -> Vec<Bundle> {
        let (mut found, mut sources) = (BTreeMap::<(usize, Crossings), [Vec<u16>; 2]>::new(), Vec::new());
        for (place, &(layout, _)) in (0..).zip(members) {
            for peg in bits(wiring.free(layout)) {
                let ranks =
                    others(wiring.positions, layout.dir(peg)).map(|dir| self.ranks[&layout.with(peg, dir)]);
                sources.splice(.., ranks.map(|rank| (rank as usize / SIDE, (rank as usize % SIDE) as u16)));
                for pair in sources.chunk_by(|a, b| a.0 == b.0).flat_map(|same| same.chunks(2)) {
                    let links = &mut found.entry((pair[0].0, at_peg[peg])).or_default()[pair.len() - 1];
                    links.extend([place].into_iter().chain(pair.iter().map(|source| source.1)));
                }
            }
        }
        let mut store = |links: Vec<u16>| {
            let first = self.links.len();
            self.links.extend(links);
            first..self.links.len()
        };
        let bundle = |((source, blocked_by), links): (_, [_; 2])| Bundle {
            source,
            blocked_by,
            stored: links.map(&mut store),
        };
        found.into_iter().map(bundle).collect()
    }

    pub fn links(&self, bundle: &Bundle) -> Links<'_> {
        let [singles, doubles] = bundle.stored.clone().map(|range| &self.links[range]);
        Links { singles: singles.as_chunks().0, doubles: doubles.as_chunks().0 }
    }

    /// The rank of this half's share of a layout that the source can reach.
    pub fn rank(&self, layout: Wide) -> usize {
        let share = self
            .pegs
            .iter()
            .enumerate()
            .fold(Wide::ZERO, |share, (own, &peg)| share.with(own, layout.dir(peg)));
        self.ranks[&share] as usize
    }

    /// Sets this half's share of a layout of the whole board to the one with this rank.
    pub fn write(&self, rank: usize, layout: Wide) -> Wide {
        let share = self.blocks[rank / SIDE].layouts[rank % SIDE];
        self.pegs.iter().enumerate().fold(layout, |layout, (own, &peg)| layout.with(peg, share.dir(own)))
    }
}

/// The pegs in the order in which a walk from the cut meets them.
fn outwards(board: &Board, edges: &[Crossings]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..board.len()).filter(|&peg| edges[peg] != 0).collect();
    while order.len() < board.len() {
        let near = order.iter().flat_map(|&peg| board.neighbours(peg)).map(|(_, other)| other);
        let next = near.chain(0..board.len()).find(|peg| !order.contains(peg));
        order.extend(next);
    }
    order
}
