//! From any instance to a puzzle that can be played, and to its page.

use serde_json::json;
use trefoil_answer::Answer;
use trefoil_draw::{DrawError, html, sentence};

use crate::instance::write_instance;
use crate::play::{Game, Scene};
use crate::puzzle::Puzzle;

/// Finds the puzzle to play for an instance, calling `solve` for the answers that it needs.
///
/// An instance too large to play is refused before it is solved.
pub fn prepare<P: Puzzle, E: From<DrawError>>(
    given: &P,
    mut solve: impl FnMut(&P) -> Result<Answer<P::Solution>, E>,
) -> Result<Game<P>, E> {
    given.require_playable()?;
    given.game(&mut |instance| {
        let answer = solve(instance)?;
        trefoil_answer::check(instance, &answer).map_err(DrawError::from)?;
        Ok(answer)
    })
}

/// The page. `name` is shown on it, and begins the names of the files that it saves. A `title` heads it.
pub fn page<P: Puzzle>(game: &Game<P>, name: &str, title: Option<&str>) -> Result<String, DrawError> {
    let Game { instance, answer, derived } = game;
    let Scene { kind, board, goal, open_task, moving_keys } = instance.scene(answer.solution.as_ref())?;
    let goalless = open_task.is_some();
    let stem: String = name
        .chars()
        .take(60)
        .map(|letter| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' })
        .collect();
    let data = json!({
        "kind": kind,
        "puzzle": instance.name(),
        "task": open_task.unwrap_or(instance.task_name()),
        "rule": instance.rule_name(),
        "stem": stem,
        "derived": *derived || goalless,
        "rest": rest(instance, moving_keys)?,
        "reason": answer.reason.as_deref().map(sentence),
        "best": {
            "status": answer.status.name(),
            "value": answer.value,
            "bound": answer.bound.filter(|_| !goalless),
            "moves": answer.solution.as_ref().map(P::script_moves),
        },
        "board": board,
    });
    let challenge = sentence(&instance.challenge());
    let (heading, aside) = title.map_or((challenge.trim_end_matches('.'), name), |title| (title, &challenge));
    Ok(html::game(heading, aside, goal, &data))
}

/// The lines of the instance's file that every position shares.
fn rest(instance: &impl Puzzle, moving: &[&str]) -> Result<String, DrawError> {
    let mut file = Vec::new();
    let unwritable =
        |cause: String| DrawError::NothingToDraw(format!("cannot put the puzzle in the page: {cause}"));
    write_instance(&mut file, instance, None, "").map_err(|error| unwritable(error.to_string()))?;
    let mut keys: toml::Table = toml::from_slice(&file).map_err(|error| unwritable(error.to_string()))?;
    keys.retain(|key, _| key != "puzzle" && !moving.contains(&key));
    Ok(keys.iter().map(|(key, value)| format!("{key} = {value}\n")).collect())
}
