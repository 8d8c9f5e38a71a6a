//! A member of the family: a lattice, and a piece with its positions and what each blocks.

use trefoil_answer::InvalidInstance;

use super::lattice::{Dir, Lattice, PegKind};

/// The angles that have a name.
pub const COMPASS: [(&str, u16); 4] = [("north", 0), ("east", 270), ("south", 180), ("west", 90)];

/// A lattice and the piece that turns on each of its pegs. Angles are in degrees, counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    lattice: Lattice,
    positions: usize,
    /// By type of peg and position: the angle of the tip from straight up, and the set of the edges that it blocks.
    tips: [[u16; Dir::MOST]; 2],
    blocks: [[u8; Dir::MOST]; 2],
}

/// For each type of peg, a position that blocks only pegs that lie further in some direction, and one that blocks only
/// those that lie less far. With these, every layout of any board can reach every other.
#[derive(Clone, Copy, Debug)]
pub struct Ways {
    /// That direction, as a step to the right and up.
    forwards: (f64, f64),
    /// By type of peg: the position forwards and the one backwards.
    pub positions: [[Dir; 2]; 2],
}

impl Ways {
    /// How far a point lies in that direction.
    pub fn height(&self, (x, y): (f64, f64)) -> f64 {
        x * self.forwards.0 + y * self.forwards.1
    }
}

impl Design {
    /// A flower, which blocks the one of three places that it points at.
    pub const LOTUS: Self = Self {
        lattice: Lattice::Honeycomb,
        positions: 3,
        tips: [[120, 240, 0, 0, 0, 0], [60, 300, 180, 0, 0, 0]],
        blocks: [[1, 2, 4, 0, 0, 0]; 2],
    };

    /// A fish scale, whose half disc blocks the two places behind its tip.
    pub const GINKGO: Self = Self {
        lattice: Lattice::Diamond,
        positions: 4,
        tips: [[0, 90, 180, 270, 0, 0]; 2],
        blocks: [[0b1010, 0b0110, 0b0101, 0b1001, 0, 0]; 2],
    };

    /// A piece whose tip stands at one of `positions`, and which blocks the places at `blocks` from its tip. On a
    /// honeycomb's pegs of type B, the positions are half a turn further.
    pub fn new(lattice: Lattice, positions: &[u16], blocks: &[u16]) -> Result<Self, InvalidInstance> {
        if !(2..=Dir::MOST).contains(&positions.len()) || blocks.is_empty() {
            return Err(InvalidInstance::new(format!(
                "a piece has 2 to {} positions, and blocks at least one place",
                Dir::MOST
            )));
        }
        let mut design = Self {
            lattice,
            positions: positions.len(),
            tips: [[0; Dir::MOST]; 2],
            blocks: [[0; Dir::MOST]; 2],
        };
        for kind in [PegKind::A, PegKind::B] {
            let is_honeycomb = lattice == Lattice::Honeycomb;
            let further = if is_honeycomb && kind == PegKind::B { 180 } else { 0 };
            let mut tips = Vec::from_iter(positions.iter().map(|tip| (tip % 360 + further) % 360));
            tips.sort_by_key(|&tip| (is_honeycomb && tip % 180 == 0, tip));
            for (position, &tip) in tips.iter().enumerate() {
                let edges = blocks.iter().try_fold(0, |set, block| {
                    edge(lattice, kind, tip, (tip + block % 360) % 360).map(|edge| set | edge.bit())
                })?;
                if let Some(same) = design.blocks[kind as usize].iter().position(|&other| other == edges) {
                    return Err(InvalidInstance::new(format!(
                        "the positions {} and {tip} block the same places; leave one out",
                        tips[same]
                    )));
                }
                (design.tips[kind as usize][position], design.blocks[kind as usize][position]) = (tip, edges);
            }
        }
        Ok(design)
    }

    /// The piece that points along any edge, and blocks the place there.
    pub fn pointer_positions(lattice: Lattice) -> Vec<u16> {
        lattice.edges(PegKind::A).iter().map(|edge| edge.0).collect()
    }

    /// The name of its puzzle in files and answers.
    pub fn name(&self) -> &'static str {
        if *self == Self::GINKGO { "ginkgo" } else { "lotus" }
    }

    /// What a piece is called.
    pub fn noun(&self) -> &'static str {
        if *self == Self::LOTUS { "flower" } else { "piece" }
    }

    /// The lattice.
    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The number of positions.
    #[inline]
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The angle of the tip in a position.
    pub fn tip(&self, kind: PegKind, position: Dir) -> u16 {
        self.tips[kind as usize][position.index()]
    }

    /// The position whose tip is at an angle.
    pub fn position_at(&self, kind: PegKind, degrees: u16) -> Option<Dir> {
        Dir::first(self.positions).find(|&position| self.tip(kind, position) == degrees)
    }

    /// The set of the edges that a position blocks.
    #[inline]
    pub fn blocks(&self, kind: PegKind, position: Dir) -> u8 {
        self.blocks[kind as usize][position.index()]
    }

    /// The angles from the tip of the places that the piece blocks, in order.
    pub fn blocked_angles(&self) -> Vec<u16> {
        let (tip, set) = (self.tips[0][0], self.blocks[0][0]);
        let edges = Dir::first(self.lattice.degree()).filter(|edge| set & edge.bit() != 0);
        let mut angles =
            Vec::from_iter(edges.map(|edge| (self.lattice.degrees(PegKind::A, edge) + 360 - tip) % 360));
        angles.sort_unstable();
        angles
    }

    /// Whether the piece blocks only one place, so that a layout is a forest.
    pub fn blocks_one(&self) -> bool {
        self.blocks[0][0].is_power_of_two()
    }

    /// Two opposite ways to turn all pieces, if there are such.
    pub fn ways(&self) -> Option<Ways> {
        // No edge is at right angles to one of these directions.
        (0..24).map(|step| 7.5 + 15.0 * f64::from(step)).find_map(|direction: f64| {
            let position = |kind: PegKind, is_forwards: bool| {
                Dir::first(self.positions).find(|&position| {
                    (0..).map(Dir::new).zip(self.lattice.edges(kind)).all(|(edge, &(degrees, _))| {
                        self.blocks(kind, position) & edge.bit() == 0
                            || ((f64::from(degrees) - direction).to_radians().cos() > 0.0) == is_forwards
                    })
                })
            };
            let both = |kind| Some([position(kind, true)?, position(kind, false)?]);
            let (sin, cos) = direction.to_radians().sin_cos();
            Some(Ways { forwards: (-sin, cos), positions: [both(PegKind::A)?, both(PegKind::B)?] })
        })
    }
}

/// The edge at `degrees`, which a piece blocks while its tip is at `tip`.
fn edge(lattice: Lattice, kind: PegKind, tip: u16, degrees: u16) -> Result<Dir, InvalidInstance> {
    lattice.edge_at(kind, degrees).ok_or_else(|| {
        let mut angles = Design::pointer_positions(lattice);
        angles.sort_unstable();
        InvalidInstance::new(format!(
            "with its tip at {tip}, the piece would block a place at {degrees} degrees, but the {} lattice has \
             neighbours at {angles:?}",
            lattice.name()
        ))
    })
}
