//! What a puzzle provides for the page to play it on.

use serde_json::Value;
use trefoil_answer::{Answer, Rules};
use trefoil_draw::svg::Figure;
use trefoil_draw::{DrawError, limit};

/// A puzzle with a start and moves to make, and the best solution known.
pub struct Game<P: Rules> {
    /// The puzzle.
    pub instance: P,
    /// Its answer.
    pub answer: Answer<P::Solution>,
    /// Whether the instance was made from the given one, whose task has no moves to play.
    pub derived: bool,
}

/// What the page's script is told about a game.
pub struct Scene {
    /// Which of the script's sets of rules and views plays it.
    pub kind: &'static str,
    /// The rules as tables, and where the pieces go.
    pub board: Value,
    /// A picture of the goal, where one helps.
    pub goal: Option<Figure>,
    /// If there is no goal: the task that the moves answer instead.
    pub open_task: Option<&'static str>,
    /// The keys of the instance's file which each position writes anew.
    pub moving_keys: &'static [&'static str],
}

/// Gives the checked answer to an instance.
pub type Solve<'a, P, E> = &'a mut dyn FnMut(&P) -> Result<Answer<<P as Rules>::Solution>, E>;

/// A puzzle that can be played on a page.
pub trait Playable: Rules + Clone {
    /// Refuses an instance that is too large to play.
    fn require_playable(&self) -> Result<(), DrawError>;

    /// Finds the puzzle to play, which is this one unless its task has no moves.
    fn game<E: From<DrawError>>(&self, solve: Solve<Self, E>) -> Result<Game<Self>, E> {
        Ok(Game { instance: self.clone(), answer: solve(self)?, derived: false })
    }

    /// What the script needs, given the best solution known.
    fn scene(&self, solution: Option<&Self::Solution>) -> Result<Scene, DrawError>;

    /// A solution as the script's moves.
    fn script_moves(solution: &Self::Solution) -> Value;
}

/// Refuses a puzzle to play that has more than `most` of `unit`.
pub fn limit_play(unit: &'static str, size: usize, most: usize) -> Result<(), DrawError> {
    limit("a puzzle to play", unit, size, most)
}

/// Says that solving a task gave nothing to play.
pub fn no_start(task: impl std::fmt::Display) -> DrawError {
    DrawError::NothingToDraw(format!("`{task}` stopped before it found a start to play"))
}

/// Single digits in a row, as the script reads a state.
pub fn digits(digits: impl Iterator<Item = u8>) -> String {
    digits.map(|digit| char::from(b'0' + digit)).collect()
}
