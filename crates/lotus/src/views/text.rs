//! Lotus layouts and plans as text.

use std::io;

use trefoil_draw::numbers;
use trefoil_draw::text::{Canvas, Ink, Page, SCREENFUL, chart};
use trefoil_puzzle::Text;

use super::marks::Marks;
use super::words;
use crate::files::arrows::ARROWS;
use crate::files::layout_rows;
use crate::rules::{Board, Dir, Lotus, Measures, PegKind, Solution, Task, Turn};

impl Text for Lotus {
    fn write_text(&self, page: &mut Page, solution: Option<&Solution>) -> io::Result<()> {
        let (board, start) = (self.board(), self.start());
        match solution {
            Some(Solution::Measures(measures)) => {
                layout_and_picture(page, board, start)?;
                page.heading("Each flower's dependents")?;
                dependents(page, board, measures)
            }
            Some(Solution::Layout(layout)) => layout_and_picture(page, board, layout),
            Some(Solution::Plan { moves, layout }) => plan(page, self, start, moves, layout),
            Some(Solution::Farthest { moves, layout, histogram }) => {
                plan(page, self, start, moves, layout)?;
                chart::histogram(page, "Layouts, by their distance from the start", histogram)
            }
            Some(Solution::Pair { start, moves, layout }) => {
                page.heading("The start, in degrees")?;
                degrees(page, board, start)?;
                plan(page, self, start, moves, layout)
            }
            Some(Solution::Count(count)) if count.bits() >= 100 => {
                page.heading("The exact count")?;
                page.grid(std::iter::once(count.to_string()))
            }
            None if matches!(self.task(), Task::Measure | Task::Transform | Task::Farthest) => {
                match self.goal_layout() {
                    Some(goal) => pictures(page, board, &[("Start", start), ("Goal", &goal)]),
                    None => pictures(page, board, &[("Start", start)]),
                }
            }
            _ => Ok(()),
        }
    }

    fn write_listed(&self, page: &mut Page, solution: &Solution) -> io::Result<()> {
        match solution {
            Solution::Layout(layout) | Solution::Farthest { layout, .. } => {
                degrees(page, self.board(), layout)
            }
            Solution::Plan { moves, .. } => {
                page.run("", ";", "move", moves, |&turn| words::turn(self.board(), turn))
            }
            Solution::Pair { start, layout, .. } => {
                degrees(page, self.board(), start)?;
                page.line(Ink::Faint, "to")?;
                degrees(page, self.board(), layout)
            }
            _ => Ok(()),
        }
    }

    fn is_tall(solution: &Solution) -> bool {
        matches!(solution, Solution::Layout(_))
    }
}

pub(super) fn layout_and_picture(page: &mut Page, board: &Board, layout: &[Dir]) -> io::Result<()> {
    pictures(page, board, &[("", layout)])?;
    page.heading("The layout, in degrees")?;
    degrees(page, board, layout)
}

fn plan(page: &mut Page, lotus: &Lotus, start: &[Dir], moves: &[Turn], end: &[Dir]) -> io::Result<()> {
    let after = format!("After {}", numbers::counted(moves.len(), "move"));
    pictures(page, lotus.board(), &[("Start", start), (&after, end)])?;
    if !moves.is_empty() {
        page.heading("The moves")?;
        let digits = moves.len().to_string().len();
        page.abridged(SCREENFUL, "move", moves.iter().enumerate(), |page, (index, &turn)| {
            page.line(Ink::Plain, &format!("{:>digits$}. {}", index + 1, words::turn(lotus.board(), turn)))
        })?;
    }
    page.heading("The layout reached, in degrees")?;
    degrees(page, lotus.board(), end)
}

/// A layout as an instance file has it.
pub(super) fn degrees(page: &mut Page, board: &Board, layout: &[Dir]) -> io::Result<()> {
    page.grid(layout_rows(board, layout).into_iter())
}

fn dependents(page: &mut Page, board: &Board, measures: &Measures) -> io::Result<()> {
    let width = measures.dependents.to_string().len();
    page.grid((0..board.rows()).map(|row| {
        let entries = (0..board.cols()).map(|col| match board.peg_at(row, col) {
            Some(peg) => format!("{:>width$}", measures.each[peg]),
            None => format!("{:>width$}", "."),
        });
        entries.collect::<Vec<_>>().join(" ")
    }))
}

/// Draws layouts side by side with a key, or says that the board is too large.
fn pictures(page: &mut Page, board: &Board, layouts: &[(&str, &[Dir])]) -> io::Result<()> {
    let Some(reach) = [2, 1].into_iter().find(|reach| 2 * reach * board.cols() < page.room()) else {
        return page.too_large();
    };
    let marks: Vec<_> = layouts.iter().map(|(_, layout)| Marks::new(board, layout)).collect();
    let canvases: Vec<_> = (layouts.iter().zip(&marks))
        .map(|(&(title, layout), marks)| honeycomb(title, board, layout, marks, reach))
        .collect();
    Canvas::write_all(page, &canvases)?;
    let valid = marks.iter().all(|marks| marks.measures.is_some());
    let last = if valid { "◆ blocked, in the largest tree" } else { "✖ in an overlap or loop" };
    page.gap()?;
    page.line(Ink::Faint, &format!("○ independent   ● blocked   {last}"))
}

/// Each row of pegs takes four lines: upward arrows, type A, slanting arrows, type B.
/// An arrow is `reach` columns from its flower.
fn honeycomb(title: &str, board: &Board, layout: &[Dir], marks: &Marks, reach: usize) -> Canvas {
    let mut canvas = Canvas::new(title, 2 * reach * board.cols() + 1, 4 * board.rows() + 1);
    let centre = |peg| {
        let (row, col) = board.place(peg);
        (reach * (2 * col + 1), 4 * row + if board.kind(peg) == PegKind::A { 1 } else { 3 })
    };
    let arrow = |peg, dir| {
        let (x, y) = centre(peg);
        let found = ARROWS.into_iter().find(|&(_, flower, _)| flower == (board.kind(peg), dir));
        let (letter, _, [right, down]) = found.unwrap_or(ARROWS[0]);
        (x.saturating_add_signed(right * reach as isize), y.saturating_add_signed(down), letter)
    };
    for (peg, (dir, _)) in (0..board.len()).flat_map(|peg| board.neighbours(peg).map(move |edge| (peg, edge)))
    {
        let (x, y, _) = arrow(peg, dir);
        canvas.set(x, y, '·', Ink::Faint);
    }
    for (peg, &dir) in layout.iter().enumerate() {
        let (flower, ink) = match (marks.looped[peg], marks.in_largest_tree[peg]) {
            (true, _) => ('✖', Ink::Alarm),
            (_, true) => ('◆', Ink::Cool),
            _ => ('●', Ink::Plain),
        };
        let overlaps = board.blockers(layout, peg).any(|other| board.neighbour(peg, dir) == Some(other));
        let (x, y, letter) = arrow(peg, dir);
        canvas.set(x, y, if overlaps { '✖' } else { letter }, ink);
        let (flower, ink) = if marks.independent[peg] { ('○', Ink::Warm) } else { (flower, ink) };
        let (x, y) = centre(peg);
        canvas.set(x, y, flower, ink);
    }
    canvas
}
