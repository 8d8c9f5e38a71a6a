//! The keys `lattice` and `piece`.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Whole, write_text};
use trefoil_formats::{Fault, Parsed};

use crate::rules::{Design, Dir, Lattice, PegKind};

/// A rigid piece. Angles are in degrees, counter-clockwise.
#[derive(Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as `{ positions = [0, 90, 180, 270], blocks = [0, 90] }`"
)]
pub(super) struct Piece {
    /// The angles from straight up at which its tip can stand; by default, along each edge.
    positions: Option<Vec<Whole>>,
    /// The angles from its tip to the places that it blocks; by default, [0].
    blocks: Option<Vec<Whole>>,
}

/// The design that a puzzle's name stands for.
pub fn named(puzzle: &str) -> Design {
    if puzzle == Design::GINKGO.name() { Design::GINKGO } else { Design::LOTUS }
}

/// The design of a file, which is `usual` without either key.
pub(super) fn read(usual: Design, lattice: Option<&At<String>>, piece: Option<&At<Piece>>) -> Parsed<Design> {
    let chosen =
        lattice.map_or(Ok(usual.lattice()), |word| word.choice("lattice", &Lattice::ALL, Lattice::name))?;
    let Some(place) = piece.map(|piece| piece.place).or(lattice.map(|word| word.place)) else {
        return Ok(usual);
    };
    let (usual_positions, usual_blocks) = match usual {
        Design::GINKGO if chosen != usual.lattice() => {
            return Err(Fault::at(
                place,
                "Ginkgo's lattice is `diamond`; for another, describe the `piece` under `puzzle = \"lotus\"`",
            ));
        }
        _ if chosen == usual.lattice() => (positions(&usual), usual.blocked_angles()),
        _ => (Design::pointer_positions(chosen), vec![0]),
    };
    let angles = |listed: Option<&Vec<Whole>>, usual| {
        listed.map_or(usual, |angles| angles.iter().map(|angle| (angle.0 % 360) as u16).collect())
    };
    let positions = angles(piece.and_then(|piece| piece.positions.as_ref()), usual_positions);
    let blocks = angles(piece.and_then(|piece| piece.blocks.as_ref()), usual_blocks);
    Design::new(chosen, &positions, &blocks).map_err(|error| Fault::at(place, error))
}

/// Writes both keys, unless the design has a name.
pub(super) fn write(out: &mut impl Write, design: &Design) -> io::Result<()> {
    if named(design.name()) == *design {
        return Ok(());
    }
    write_text(out, "lattice", design.lattice().name())?;
    writeln!(out, "piece = {{ positions = {:?}, blocks = {:?} }}", positions(design), design.blocked_angles())
}

fn positions(design: &Design) -> Vec<u16> {
    Dir::first(design.positions()).map(|position| design.tip(PegKind::A, position)).collect()
}
