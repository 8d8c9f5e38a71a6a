//! Pictures of layouts in the terminal.

use std::io;

use trefoil_draw::text::{Canvas, Ink, Page};

use super::marks::Marks;
use crate::files::arrows::{ARROWS, arrow};
use crate::rules::{Board, Dir, Pattern, PegKind, label, whole};

/// Draws layouts or patterns side by side with a key, or says that the board is too large.
pub(super) fn pictures(page: &mut Page, board: &Board, patterns: &[(&str, Pattern)]) -> io::Result<()> {
    let letters = label(board.len() - 1).len();
    let sizes = if board.is_lotus() {
        vec![4, 2]
    } else {
        vec![(letters + 4).div_ceil(1 + usize::from(board.lattice().is_staggered()))]
    };
    let Some(pitch) = sizes.into_iter().find(|pitch| pitch * board.cols() + letters < page.room()) else {
        return page.too_large();
    };
    let marks = Vec::from_iter(patterns.iter().map(|(_, pattern)| Some(Marks::new(board, &whole(pattern)?))));
    let draw = if board.is_lotus() { honeycomb } else { grid };
    let drawn = patterns.iter().zip(&marks).map(|((title, pattern), marks)| {
        let mut canvas = Canvas::new(title, pitch * board.cols() + letters + 1, 4 * board.rows() + 1);
        draw(&mut canvas, board, pattern, marks.as_ref(), pitch);
        canvas
    });
    Canvas::write_all(page, &Vec::from_iter(drawn))?;
    let last = match marks.iter().flatten().all(|marks| marks.measures.is_some()) {
        true if board.design().blocks_one() => "◆ blocked, in the largest tree",
        true => "◆ blocked, and has or is among the most dependents",
        false => "✖ in an overlap or loop",
    };
    page.gap()?;
    page.line(Ink::Faint, &format!("○ independent   ● blocked   {last}"))?;
    if marks.iter().any(Option::is_none) {
        page.line(Ink::Faint, "■ as drawn   ? any position")?;
    }
    Ok(())
}

/// Draws a piece at a place, and its label `gap` columns after it. Returns the colour of its arrow.
fn piece(
    canvas: &mut Canvas,
    (x, y): (usize, usize),
    gap: usize,
    peg: usize,
    dir: Option<Dir>,
    marks: Option<&Marks>,
) -> Ink {
    let (blocked, ink) = match marks {
        Some(marks) if marks.looped[peg] => ('✖', Ink::Alarm),
        Some(marks) if marks.in_largest_tree[peg] => ('◆', Ink::Cool),
        Some(_) => ('●', Ink::Plain),
        None => (if dir.is_some() { '■' } else { '?' }, Ink::Plain),
    };
    let (letter, own) =
        if marks.is_some_and(|marks| marks.independent[peg]) { ('○', Ink::Warm) } else { (blocked, ink) };
    canvas.set(x, y, letter, own);
    (x + gap..).zip(label(peg).chars()).for_each(|(x, letter)| canvas.set(x, y, letter, Ink::Plain));
    ink
}

/// Each piece with an arrow for its tip, in its row and column.
fn grid(canvas: &mut Canvas, board: &Board, pattern: &[Option<Dir>], marks: Option<&Marks>, pitch: usize) {
    for (peg, &dir) in pattern.iter().enumerate() {
        let (y, col) = board.place(peg);
        let ink = piece(canvas, (pitch * col, y), 2, peg, dir, marks);
        canvas.set(pitch * col + 1, y, dir.map_or(' ', |dir| arrow(board.degrees(peg, dir))), ink);
    }
}

/// Each row of pegs takes four lines: upward arrows, type A, slanting arrows, type B. An arrow is half the `pitch` of the
/// columns from its flower.
fn honeycomb(
    canvas: &mut Canvas,
    board: &Board,
    pattern: &[Option<Dir>],
    marks: Option<&Marks>,
    pitch: usize,
) {
    let centre = |peg| {
        let (row, col) = board.place(peg);
        (pitch * col + pitch / 2, 4 * row + if board.kind(peg) == PegKind::A { 1 } else { 3 })
    };
    let arrow = |peg, dir| {
        let (x, y) = centre(peg);
        let found = ARROWS.into_iter().find(|&(_, flower, _)| flower == (board.kind(peg), dir));
        let (letter, _, [right, down]) = found.unwrap_or(ARROWS[0]);
        (x.saturating_add_signed(right * pitch as isize / 2), y.saturating_add_signed(down), letter)
    };
    for (peg, (dir, _)) in (0..board.len()).flat_map(|peg| board.neighbours(peg).map(move |edge| (peg, edge)))
    {
        let (x, y, _) = arrow(peg, dir);
        canvas.set(x, y, '·', Ink::Faint);
    }
    for (peg, &dir) in pattern.iter().enumerate() {
        let ink = piece(canvas, centre(peg), 1, peg, dir, marks);
        if let Some(dir) = dir {
            let overlaps = board.neighbour(peg, dir).is_some_and(|other| pattern[other] == Some(dir.back()));
            let (x, y, letter) = arrow(peg, dir);
            canvas.set(x, y, if overlaps { '✖' } else { letter }, ink);
        }
    }
}
