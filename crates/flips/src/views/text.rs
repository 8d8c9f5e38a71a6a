//! The wheel and lights as text.

use std::io;

use trefoil_draw::numbers;
use trefoil_draw::text::{Canvas, INDENT, Ink, Page, SCREENFUL, chart, write_cells};
use trefoil_formats::printable;
use trefoil_puzzle::Text;

use crate::methods::system::listed;
use crate::rules::{Flip, Layout, Shape, Solution, Task};

/// The most cells whose state a pipe gets after every move, which keeps its output linear.
const MOST_TRACED: usize = 256;

impl Text for Flip {
    fn write_text(&self, page: &mut Page, solution: Option<&Solution>) -> io::Result<()> {
        match solution {
            Some(Solution::Presses(moves)) => play(page, self, self.start(), moves),
            Some(Solution::Worst { start, moves }) => {
                page.heading("The start")?;
                digits(page, self.shape(), start)?;
                play(page, self, start, moves)
            }
            Some(Solution::Census { histogram: Some(counts), .. }) => {
                chart::histogram(page, "Solvable starts, by the moves they need", counts)
            }
            None if self.start() != self.goal() => play(page, self, self.start(), &[]),
            _ => Ok(()),
        }
    }

    fn write_listed(&self, page: &mut Page, solution: &Solution) -> io::Result<()> {
        match solution {
            Solution::Presses(moves) => list(page, self.shape(), moves),
            Solution::Worst { start, moves } => {
                digits(page, self.shape(), start)?;
                list(page, self.shape(), moves)
            }
            _ => Ok(()),
        }
    }
}

fn play(page: &mut Page, flip: &Flip, start: &[bool], moves: &[u32]) -> io::Result<()> {
    let shape = flip.shape();
    let traced = if page.style.terminal { page.room().saturating_sub(18) } else { MOST_TRACED };
    let title = match (shape, shape.layout()) {
        (_, Some(layout)) => {
            let slant = if shape.is_hex() { layout.rows - 1 } else { 0 };
            if 2 * layout.cols + slant <= page.room() && (layout.rows <= SCREENFUL || !page.style.terminal) {
                lights(page, layout, slant, [start, flip.goal()], moves)?;
            } else {
                page.too_large()?;
            }
            "The presses, as (row, column), in any order"
        }
        (Shape::Graph(_), _) => {
            if !flip.start().iter().all(|&is_lit| is_lit) || flip.task() != Task::Solve {
                page.heading("Lit at the start")?;
                page.run("", "", "vertex", &listed(&start.iter().copied().collect()), |&vertex| {
                    label(shape, vertex)
                })?;
            }
            "The vertices to press, in any order"
        }
        _ if start.len() <= traced => return trace(page, shape, start, moves),
        _ if moves.is_empty() => return page.too_large(),
        (Shape::Wheel { .. }, _) => "The moves, each named by its first slice, in any order",
        _ => "The moves, in any order",
    };
    if moves.is_empty() {
        return Ok(());
    }
    page.heading(title)?;
    list(page, shape, moves)
}

fn list(page: &mut Page, shape: &Shape, moves: &[u32]) -> io::Result<()> {
    page.run("", "", "move", moves, |&index| label(shape, index))
}

fn label(shape: &Shape, index: u32) -> String {
    let label = shape.label(index as usize);
    if shape.layout().is_some() {
        format!("({})", label.replace(' ', ""))
    } else {
        printable(&label).into_owned()
    }
}

fn bits(state: &[bool]) -> String {
    state.iter().map(|&on| if on { '1' } else { '0' }).collect()
}

/// A state as an instance file has it.
fn digits(page: &mut Page, shape: &Shape, state: &[bool]) -> io::Result<()> {
    match shape.layout() {
        Some(layout) => page.grid(layout.spread(state).chunks(layout.cols).map(bits)),
        None => page.grid([bits(state)].into_iter()),
    }
}

/// A table of the state after each move.
fn trace(page: &mut Page, shape: &Shape, start: &[bool], moves: &[u32]) -> io::Result<()> {
    let wheel = matches!(shape, Shape::Wheel { .. });
    let (what, [off, on]) = if wheel { ("slices", ['△', '▼']) } else { ("number", ['·', '■']) };
    let pictured = 20 + 3 * start.len() <= page.room();
    let row = |page: &mut Page, step: &str, name: &str, state: &[bool], flipped: &[u32]| {
        page.put(Ink::Plain, &format!("{INDENT}{step:>5}  {name:<7}  {}", bits(state)))?;
        if pictured {
            let cells = (0..).zip(state).flat_map(|(cell, &lit)| {
                let ink = if flipped.contains(&cell) { Ink::Warm } else { Ink::Plain };
                [(' ', ink), (if lit { on } else { off }, ink)]
            });
            page.put(Ink::Plain, " ")?;
            write_cells(page, &cells.collect::<Vec<_>>())?;
        }
        page.gap()
    };
    page.gap()?;
    let meaning = if wheel { "wheel (1 is upside down)" } else { "lights (1 is lit)" };
    page.line(Ink::Bold, &format!(" move  {what:<7}  {meaning}"))?;
    row(page, "start", "", start, &[])?;
    let mut state = start.to_vec();
    let states = moves.iter().enumerate().map(|(step, &index)| {
        let flipped = shape.flipped_by(index as usize);
        flipped.iter().for_each(|&cell| state[cell as usize] ^= true);
        (step + 1, index + 1, flipped, state.clone())
    });
    page.abridged(SCREENFUL, "move", states, |page, (step, number, flipped, state)| {
        let name = match flipped.as_slice() {
            [_, .., last] if wheel => format!("{number}-{}", last + 1),
            _ => number.to_string(),
        };
        row(page, &step.to_string(), &name, &state, &flipped)
    })
}

/// The lit cells, beside the cells to press. The last row lies `slant` letters to the right of the first.
fn lights(
    page: &mut Page,
    layout: Layout,
    slant: usize,
    [start, goal]: [&[bool]; 2],
    moves: &[u32],
) -> io::Result<()> {
    let picture = |title: &str, marked: &[bool], mark: (char, Ink)| {
        let mut canvas = Canvas::new(title, 2 * layout.cols - 1 + slant, layout.rows);
        for (cell, &marked) in marked.iter().enumerate() {
            let (letter, ink) = if marked { mark } else { ('·', Ink::Faint) };
            let [row, col] = layout.place(cell);
            canvas.set(2 * col + row.min(slant), row, letter, ink);
        }
        canvas
    };
    let mut pictures = vec![picture("Lit at the start", start, ('■', Ink::Warm))];
    if !moves.is_empty() {
        let mut pressed = vec![false; start.len()];
        moves.iter().for_each(|&index| pressed[index as usize] ^= true);
        pictures.push(picture(&numbers::counted(moves.len(), "press"), &pressed, ('●', Ink::Cool)));
    }
    pictures.extend(goal.contains(&true).then(|| picture("Lit in the goal", goal, ('■', Ink::Warm))));
    Canvas::write_all(page, &pictures)
}
