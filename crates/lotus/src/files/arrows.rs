//! Layouts in arrows: one for each flower, in a grid or in the picture that the terminal shows.

use rustc_hash::FxHashSet;
use trefoil_formats::keys::Row;
use trefoil_formats::{Fault, Parsed, fail, room};

use crate::rules::{Dir, MAX_BOARD_CELLS, PegKind};

/// The letters for a flower in a picture.
const FLOWERS: [char; 3] = ['○', '●', '◆'];

/// A flower's type and direction.
type Flower = (PegKind, Dir);

/// Each arrow, what it says of its flower, and its steps from there to the right and down.
pub(crate) const ARROWS: [(char, Flower, [isize; 2]); 6] = [
    ('↑', (PegKind::A, Dir::VERTICAL), [0, -1]),
    ('↙', (PegKind::A, Dir::LEFT), [-1, 1]),
    ('↘', (PegKind::A, Dir::RIGHT), [1, 1]),
    ('↓', (PegKind::B, Dir::VERTICAL), [0, 1]),
    ('↖', (PegKind::B, Dir::LEFT), [-1, -1]),
    ('↗', (PegKind::B, Dir::RIGHT), [1, -1]),
];

/// The arrows for each eighth of a turn, counter-clockwise from straight up.
const EIGHTHS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];

/// The angle of a letter, if it is an arrow.
pub(super) fn degrees(letter: char) -> Option<usize> {
    EIGHTHS.iter().position(|&arrow| arrow == letter).map(|eighths| 45 * eighths)
}

/// The arrow that is nearest to an angle.
pub(crate) fn arrow(degrees: u16) -> char {
    EIGHTHS[usize::from(degrees + 22) / 45 % 8]
}

/// Whether rows are a picture, with flowers beside their arrows.
pub(super) fn is_picture(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.text.contains(FLOWERS))
}

/// The grid that a picture shows. Its labels, its title and its key may be left in.
pub(super) fn picture(rows: &[Row]) -> Parsed<Vec<Vec<Option<Flower>>>> {
    room::ensure(rows.iter().map(|row| row.text.len()).sum(), 32)?;
    let (mut centres, mut arrows) = (FxHashSet::default(), Vec::new());
    for row in rows.iter().filter(|row| !row.text.contains(char::is_lowercase)) {
        for (x, letter) in (0isize..).zip(row.text.matches(|c| c != '\u{fe0f}')) {
            let at = [x, row.line as isize];
            match ARROWS.iter().find(|arrow| letter.starts_with(arrow.0)) {
                Some(&(_, flower, step)) => arrows.push((at, flower, step)),
                None if letter.starts_with(FLOWERS) => drop(centres.insert(at)),
                None if letter.trim().is_empty()
                    || letter == "·"
                    || letter.starts_with(char::is_uppercase) => {}
                None => {
                    fail!(row.place_of(letter), "a picture of a layout has only arrows, flowers and dots")
                }
            }
        }
    }
    // An arrow is two columns from its flower, or one in a narrow terminal.
    let fitted = [2, 1].into_iter().find_map(|reach| {
        let flowers: Vec<_> =
            arrows.iter().map(|&([x, y], flower, [dx, dy])| ([x - reach * dx, y - dy], flower)).collect();
        let is_one_each = flowers.len() == centres.len()
            && flowers.iter().map(|&(at, _)| at).collect::<FxHashSet<_>>() == centres;
        is_one_each.then(|| grid(&flowers, 2 * reach)).flatten()
    });
    fitted.ok_or_else(|| {
        Fault::new("the picture's flowers and arrows do not line up; copy one picture whole, with its spaces and blank lines")
    })
}

/// Puts flowers in their rows, which take four lines each, and their columns, of which none is empty.
fn grid(flowers: &[([isize; 2], Flower)], spacing: isize) -> Option<Vec<Vec<Option<Flower>>>> {
    let corners =
        flowers.iter().map(|&([x, y], flower)| (x, if flower.0 == PegKind::A { y } else { y - 2 }, flower));
    let (left, top) = (corners.clone().map(|(x, ..)| x).min()?, corners.clone().map(|(_, y, _)| y).min()?);
    let exactly = |length: isize, unit| (length % unit == 0).then_some((length / unit) as usize);
    let places =
        corners.map(|(x, y, flower)| Some((exactly(y - top, 4)?, exactly(x - left, spacing)?, flower)));
    let places: Vec<_> = places.collect::<Option<_>>()?;
    let (rows, cols) =
        (places.iter().map(|place| place.0).max()? + 1, places.iter().map(|place| place.1).max()? + 1);
    if rows.saturating_mul(cols) > MAX_BOARD_CELLS
        || places.iter().map(|place| place.1).collect::<FxHashSet<_>>().len() < cols
    {
        return None;
    }
    let mut grid = vec![vec![None; cols]; rows];
    places.into_iter().all(|(row, col, flower)| grid[row][col].replace(flower).is_none()).then_some(grid)
}
