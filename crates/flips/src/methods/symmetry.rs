//! The rotations, reflections and shifts that map a wheel or a board onto itself.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_gf2::Bits;

use crate::rules::Shape;

/// The most cells times symmetries that are tried.
const MAX_ENTRIES: usize = 1 << 26;

/// Each symmetry as the image of every cell. It maps the moves, as they are numbered, onto each other too.
pub(crate) fn symmetries(shape: &Shape, control: &Control) -> Result<Vec<Vec<u32>>, SolveError> {
    let (sides, wrap) = match *shape {
        Shape::Wheel { slices, .. } => ([1, slices], [false, true]),
        Shape::Grid { rows, cols, wrap } => ([rows, cols], [wrap; 2]),
        Shape::Board(ref board) => ([board.rows, board.cols], board.wrap),
        _ => return Err(SolveError::no_symmetry()),
    };
    let shifts = [0, 1].map(|axis| if wrap[axis] { sides[axis] } else { 1 });
    let maps = lattice_maps(shape.is_hex());
    let entries = (maps.len() * shifts[0] * shifts[1]).saturating_mul(shape.cells());
    if entries > MAX_ENTRIES {
        return Err(SolveError::Refused(format!(
            "symmetry classes are told apart for up to {MAX_ENTRIES} cells times symmetries, and this puzzle has {entries}"
        )));
    }
    ensure_memory("the symmetries", 4 * entries as u128)?;
    let (layout, mut found) = (shape.layout(), Vec::new());
    let places =
        Vec::from_iter((0..shape.cells()).map(|cell| layout.map_or([0, cell], |layout| layout.place(cell))));
    for map in maps {
        let moved = Vec::from_iter(
            places.iter().map(|&[row, col]| map.map(|[a, b]| a * row as i64 + b * col as i64)),
        );
        // Where the board does not wrap, only one shift can bring the image back onto it.
        let back = [0, 1].map(|axis| {
            let least = moved.iter().map(|place| place[axis]).min().unwrap_or(0);
            places.iter().map(|place| place[axis] as i64).min().unwrap_or(0) - least
        });
        for shift in (0..shifts[0]).flat_map(|down| (0..shifts[1]).map(move |right| [down, right])) {
            control.check()?;
            let image = |place: &[i64; 2]| {
                let place = [0, 1].map(|axis| {
                    let at = (place[axis] + back[axis]) as usize + shift[axis];
                    if wrap[axis] { at % sides[axis] } else { at }
                });
                (place[0] < sides[0] && place[1] < sides[1]).then_some(())?;
                layout.map_or(Some(place[1]), |layout| layout.cell_at(place)).map(|cell| cell as u32)
            };
            let images: Option<Vec<u32>> = moved.iter().map(image).collect();
            found.extend(images.filter(|images| is_symmetry(shape, images)));
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

/// The rotations and reflections of the square or the hexagonal lattice, as matrices on rows and columns.
fn lattice_maps(is_hex: bool) -> Vec<[[i64; 2]; 2]> {
    let turn = |[rows, cols]: [[i64; 2]; 2]| {
        [[0, 1].map(|at| cols[at] + i64::from(is_hex) * rows[at]), rows.map(|entry| -entry)]
    };
    let turns = std::iter::successors(Some([[1, 0], [0, 1]]), |&map| Some(turn(map))).take(if is_hex {
        6
    } else {
        4
    });
    turns.flat_map(|[rows, cols]| [[rows, cols], [cols, rows]]).collect()
}

/// Whether a map of the cells is one to one, and takes each press's cells to those of its image.
fn is_symmetry(shape: &Shape, images: &[u32]) -> bool {
    let keeps = |(press, &image): (usize, &u32)| {
        let mut flipped =
            Vec::from_iter(shape.flipped_by(press).into_iter().map(|cell| images[cell as usize]));
        flipped.sort_unstable();
        flipped == shape.flipped_by(image as usize)
    };
    Bits::from_ones(images.len(), images.iter().map(|&image| image as usize)).weight() == images.len()
        && (matches!(shape, Shape::Wheel { .. }) || images.iter().enumerate().all(keeps))
}

/// What all the images of a set of cells or moves have in common: the least of them, eight to a byte.
pub(crate) fn class_of(symmetries: &[Vec<u32>], members: &[u32]) -> Box<[u8]> {
    let image = |images: &Vec<u32>| {
        let mut bytes = vec![0u8; images.len().div_ceil(8)];
        members
            .iter()
            .map(|&member| images[member as usize])
            .for_each(|at| bytes[at as usize / 8] ^= 1 << (at % 8));
        bytes
    };
    symmetries.iter().map(image).min().unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Board, Neighbours};

    #[test]
    fn the_groups_have_their_orders() {
        let board = |rows, cols, neighbours, places: &[u32]| {
            Board { rows, cols, neighbours, places: Some(places.to_vec()), ..Board::default() }.into()
        };
        for (shape, order) in [
            (Shape::Wheel { slices: 7, span: 3 }, 14),
            (Shape::Grid { rows: 4, cols: 5, wrap: false }, 4),
            (Shape::Grid { rows: 5, cols: 5, wrap: true }, 200),
            (board(3, 4, Neighbours::Plus, &[0, 1, 4, 5]), 8),
            (board(3, 3, Neighbours::Hex, &[1, 2, 3, 4, 5, 6, 7]), 12),
        ] {
            assert_eq!(symmetries(&shape, &Control::new()).unwrap().len(), order, "{shape:?}");
        }
    }
}
