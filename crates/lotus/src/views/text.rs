//! Layouts and plans as text.

use std::io;

use trefoil_draw::numbers;
use trefoil_draw::text::{Ink, Page, SCREENFUL, chart};
use trefoil_puzzle::Text;

use super::canvas::pictures;
use super::words;
use crate::files::layout_rows;
use crate::rules::{Board, Dir, Lotus, Measures, Solution, Task, Turn, detours, exactly, label};

impl Text for Lotus {
    fn write_text(&self, page: &mut Page, solution: Option<&Solution>) -> io::Result<()> {
        let (board, start) = (self.board(), self.start());
        match solution {
            Some(Solution::Measures(measures)) => {
                layout_and_picture(page, board, start)?;
                page.heading(&format!("Each {}'s dependents", board.noun()))?;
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
                let goal = self.goal_pattern().map(|goal| ("Goal", goal));
                pictures(page, board, &Vec::from_iter([("Start", exactly(start))].into_iter().chain(goal)))?;
                locks(page, self)
            }
            _ => Ok(()),
        }
    }

    fn write_listed(&self, page: &mut Page, solution: &Solution) -> io::Result<()> {
        match solution {
            Solution::Layout(layout) | Solution::Farthest { layout, .. } => {
                degrees(page, self.board(), layout)
            }
            Solution::Plan { moves, .. } => page.run(
                "",
                ";",
                "move",
                &Vec::from_iter(words::steps(self.board(), self.start(), moves)),
                String::clone,
            ),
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
    pictures(page, board, &[("", exactly(layout))])?;
    page.heading("The layout, in degrees")?;
    degrees(page, board, layout)
}

fn locks(page: &mut Page, lotus: &Lotus) -> io::Result<()> {
    let is_kept =
        |peg: &usize| lotus.board().held(*peg).is_some() && lotus.locked().binary_search(peg).is_err();
    let kept = Vec::from_iter((0..lotus.board().len()).filter(is_kept));
    let lists = [("Locked: ", lotus.locked()), ("Kept still by the locks: ", &kept)];
    lists
        .into_iter()
        .filter(|(_, pegs)| !pegs.is_empty())
        .try_for_each(|(lead, pegs)| page.run(lead, ",", "piece", pegs, |&peg| label(peg)))
}

fn plan(page: &mut Page, lotus: &Lotus, start: &[Dir], moves: &[Turn], end: &[Dir]) -> io::Result<()> {
    let after = format!("After {}", numbers::counted(moves.len(), "move"));
    pictures(page, lotus.board(), &[("Start", exactly(start)), (&after, exactly(end))])?;
    locks(page, lotus)?;
    if !moves.is_empty() {
        page.heading(&format!("The moves, with {}", numbers::counted(detours(moves), "detour")))?;
        let digits = moves.len().to_string().len();
        page.abridged(
            SCREENFUL,
            "move",
            words::steps(lotus.board(), start, moves).enumerate(),
            |page, (index, step)| page.line(Ink::Plain, &format!("{:>digits$}. {step}", index + 1)),
        )?;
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
