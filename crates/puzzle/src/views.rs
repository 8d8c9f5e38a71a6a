//! What a puzzle shows of itself. The frames round these views are the same for all puzzles.

use std::fmt::Debug;
use std::io::{self, Write};

use trefoil_answer::Rules;
use trefoil_draw::DrawError;
use trefoil_draw::svg::{Figure, Sheet};
use trefoil_draw::text::{Page, Style};

/// A puzzle in words. Each phrase is in lower case, with no full stop.
pub trait Words: Rules {
    /// The instance as the object of a sentence: `the wheel of 7 slices with span 3`.
    fn subject(&self) -> String;

    /// The task, as an order to the player.
    fn challenge(&self) -> String;

    /// What a solution of this value shows: `the chain of 6 links is covered by 2 paths`.
    fn claim(&self, value: i64) -> String;

    /// The same for an answer that is not optimal, whose value may say less.
    fn unproven_claim(&self, value: i64) -> String {
        self.claim(value)
    }

    /// A value with its unit: `5 moves`.
    fn quantity(&self, value: i64) -> String;

    /// That there is no solution, where the task has its own words for that.
    fn denial(&self) -> Option<String> {
        None
    }

    /// What the solution of a task with no value shows.
    fn tally(&self, _solution: &Self::Solution) -> Option<String> {
        None
    }

    /// The same in two or three words.
    fn brief_tally(_solution: &Self::Solution) -> Option<String> {
        None
    }

    /// Each move of a solution, as an order to the player.
    fn steps(&self, solution: &Self::Solution) -> Vec<String>;

    /// The digits of a solution that is a count.
    fn count(_solution: &Self::Solution) -> Option<String> {
        None
    }
}

/// A puzzle in a terminal or a pipe. The output grows no faster than the instance and the solution do.
pub trait Text: Rules {
    /// Writes a solution with its pictures, or without one the puzzle.
    fn write_text(&self, page: &mut Page, solution: Option<&Self::Solution>) -> io::Result<()>;

    /// Writes one of many solutions, without pictures.
    fn write_listed(&self, page: &mut Page, solution: &Self::Solution) -> io::Result<()>;

    /// Whether a listed solution takes many lines, so that a terminal shows fewer.
    fn is_tall(_solution: &Self::Solution) -> bool {
        false
    }
}

/// How a sequence of moves is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// A frame after each move.
    Strip,
    /// The moves, played in a loop.
    Animation,
}

/// A puzzle as SVG. Every solution has been replayed.
pub trait Pictures: Rules {
    /// Refuses an instance that is too large for [`picture`](Self::picture).
    fn require_size(&self) -> Result<(), DrawError>;

    /// The cells, pegs or vertices that a picture shows.
    fn pieces(&self) -> usize;

    /// The solution, or without one the puzzle.
    fn picture(&self, solution: Option<&Self::Solution>) -> Result<Figure, DrawError>;

    /// What stands for the solution, or for the puzzle, on a contact sheet.
    fn thumbnail(&self, solution: Option<&Self::Solution>) -> Result<Figure, DrawError>;

    /// The start and the goal as a card shows them, if the task has both.
    fn card(&self) -> Option<Result<[Figure; 2], DrawError>>;

    /// Whether the thumbnail of a solution shows all its moves, so that it helps beside them in words.
    fn is_solution_drawn(&self) -> bool {
        false
    }

    /// The work of placing a thumbnail's pieces, as so many more pieces.
    fn layout_cost(&self) -> usize {
        0
    }

    /// Whether the task's solution is drawn as its histogram alone, whatever the instance's size.
    fn is_charted(&self) -> bool {
        false
    }

    /// The chart of a solution that has one.
    fn histogram(_solution: &Self::Solution) -> Option<Figure> {
        None
    }

    /// The moves of a solution that has some.
    fn sequence(&self, solution: &Self::Solution, motion: Motion) -> Option<Result<Figure, DrawError>>;
}

/// A position that breaks the rules, and so is no instance, but can be drawn with its faults.
pub trait Sketch {
    /// Writes it as text.
    fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()>;

    /// Draws it as SVG.
    fn svg(&self) -> Result<String, DrawError>;

    /// Adds it to a contact sheet.
    fn add_to(&self, sheet: &mut Sheet, name: &str) -> Result<(), DrawError>;
}
