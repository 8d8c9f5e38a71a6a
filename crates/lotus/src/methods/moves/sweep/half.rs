//! One half of a board: its layouts in blocks of 512, and the moves between blocks.

use std::collections::BTreeMap;
use std::ops::Range;

use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::tile::{Links, SIDE};
use crate::methods::moves::packed::{Census, Packed, Wiring, bits, others, ternary};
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
    layouts: Vec<Packed>,
    /// The moves that end in this block.
    pub bundles: Vec<Bundle>,
}

pub struct Half {
    pegs: Vec<usize>,
    pub blocks: Vec<Block>,
    /// Each layout's block times 512 plus its place in the block, by ternary code.
    ranks: Vec<u32>,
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
            let block = Block { crossings: 0, layouts: vec![Packed::default()], bundles: Vec::new() };
            return Ok(Self { pegs, blocks: vec![block], ranks: vec![0], links: Vec::new() });
        }
        let part = Subboard::new(board, pegs)?;
        let edge = |peg: usize, dir: Dir| {
            let ends = board.neighbour(peg, dir).map(|other| [peg.min(other), peg.max(other)]);
            cut.iter().position(|&edge| Some(edge) == ends).map_or(0, |edge| 1 << edge)
        };
        let edges: Vec<[Crossings; 3]> =
            part.pegs.iter().map(|&peg| Dir::ALL.map(|dir| edge(peg, dir))).collect();
        let Census { distances, mut layouts } = Census::new(&part.board, &part.share(source), control)?;
        let crossings = |layout: Packed| -> Crossings {
            edges.iter().enumerate().map(|(peg, edges)| edges[layout.dir(peg) as usize]).sum()
        };
        // Layouts that are as far from the source in this half alone are reached at about the same time, so
        // their tiles are busy for few levels. Among them, the pegs nearest the cut vary slowest.
        let order = outwards(&part.board, &edges);

        layouts.sort_by_cached_key(|&(layout, code)| {
            (
                crossings(layout),
                distances[code as usize],
                ternary(order.iter().rev().map(|&peg| layout.dir(peg))),
            )
        });
        let groups = layouts.chunk_by(|a, b| crossings(a.0) == crossings(b.0));
        let blocks: Vec<&[(Packed, u32)]> = groups.flat_map(|group| group.chunks(SIDE)).collect();
        let mut half =
            Self { pegs: part.pegs, blocks: Vec::new(), ranks: vec![0; distances.len()], links: Vec::new() };
        for (block, members) in blocks.iter().enumerate() {
            for (place, &(_, code)) in members.iter().enumerate() {
                half.ranks[code as usize] = (block * SIDE + place) as u32;
            }
        }
        let wiring = Wiring::new(&part.board);
        for members in blocks {
            control.check()?;
            let bundles = half.store_bundles(members, &wiring, &edges);
            let layouts = members.iter().map(|&(layout, _)| layout).collect();
            half.blocks.push(Block { crossings: crossings(members[0].0), layouts, bundles });
        }
        Ok(half)
    }

    /// The moves into a block, whose layouts come with their codes.
    fn store_bundles(
        &mut self,
        members: &[(Packed, u32)],
        wiring: &Wiring,
        edges: &[[Crossings; 3]],
    ) -> Vec<Bundle> {
        let mut found: BTreeMap<(usize, Crossings), [Vec<u16>; 2]> = BTreeMap::new();
        for (place, &(layout, code)) in (0..).zip(members) {
            for peg in bits(wiring.free(layout)) {
                let (weight, blocked_by) = (3u32.pow(peg as u32), edges[peg].iter().sum());
                let base = code - layout.dir(peg) as u32 * weight;
                let [(first, a), (second, b)] = others(layout.dir(peg)).map(|dir| {
                    let rank = self.ranks[(base + dir as u32 * weight) as usize] as usize;
                    (rank / SIDE, (rank % SIDE) as u16)
                });
                if first == second {
                    found.entry((first, blocked_by)).or_default()[1].extend([place, a, b]);
                } else {
                    found.entry((first, blocked_by)).or_default()[0].extend([place, a]);
                    found.entry((second, blocked_by)).or_default()[0].extend([place, b]);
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

    /// The rank of this half's share of a layout of the whole board.
    pub fn rank(&self, layout: Packed) -> usize {
        self.ranks[ternary(self.pegs.iter().map(|&peg| layout.dir(peg))) as usize] as usize
    }

    /// Sets this half's share of a layout of the whole board to the one with this rank.
    pub fn write(&self, rank: usize, layout: Packed) -> Packed {
        let share = self.blocks[rank / SIDE].layouts[rank % SIDE];
        self.pegs.iter().enumerate().fold(layout, |layout, (own, &peg)| layout.with(peg, share.dir(own)))
    }
}

/// The pegs in the order in which a walk from the cut meets them.
fn outwards(board: &Board, edges: &[[Crossings; 3]]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..board.len()).filter(|&peg| edges[peg] != [0; 3]).collect();
    while order.len() < board.len() {
        let near = order.iter().flat_map(|&peg| board.neighbours(peg)).map(|(_, other)| other);
        let next = near.chain(0..board.len()).find(|peg| !order.contains(peg));
        order.extend(next);
    }
    order
}
