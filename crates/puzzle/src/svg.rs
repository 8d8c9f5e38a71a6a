//! Answers and instances as SVG.

use std::fmt::Debug;

use trefoil_answer::{Answer, Status};
use trefoil_draw::svg::{Booklet, Card, Figure, Sheet, named_document};
use trefoil_draw::{DrawError, sentence};

use crate::provenance::provenance;
use crate::puzzle::Puzzle;
use crate::views::Motion;
use crate::words;

/// What to show of an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The instance and its solution; a contact sheet if the answer lists solutions.
    #[default]
    Solution,
    /// A frame after each move.
    Strip,
    /// The moves, played in a loop.
    Animation,
    /// The chart of a solution that has one.
    Histogram,
}

/// Refuses an instance whose solution would be too large to draw, so that it need not be solved first.
pub fn require_drawable<P: Puzzle>(instance: &P) -> Result<(), DrawError> {
    if instance.is_charted() { Ok(()) } else { instance.require_size() }
}

/// Draws an instance without giving its solution away, under its title if it has one.
pub fn puzzle<P: Puzzle>(instance: &P, name: Option<&str>) -> Result<String, DrawError> {
    Ok(named_document(name, &sentence(&instance.challenge()), solution(instance, None)?, ""))
}

/// Draws an answer, after checking it by the rules.
pub fn answer<P: Puzzle>(
    instance: &P,
    answer: &Answer<P::Solution>,
    view: View,
    name: Option<&str>,
) -> Result<String, DrawError> {
    let (title, found) = (words::headline(instance, answer), answer.solution.as_ref());
    if let Some(all) = answer.all.as_ref().filter(|all| view == View::Solution && !all.solutions.is_empty()) {
        let mut sheet = Sheet::default();
        add_to_sheet(&mut sheet, "", instance, Some(answer))?;
        return Ok(sheet.finish(&format!(
            "{}{title} {}.",
            name.map_or(String::new(), |name| format!("{name}: ")),
            words::listing(all)
        )));
    }
    trefoil_answer::check(instance, answer)?;
    let lacking = |what: &str| {
        DrawError::NothingToDraw(format!(
            "this {} answer to `{}` has no {what}",
            answer.status.name(),
            instance.task_name()
        ))
    };
    let chart = || found.and_then(P::histogram);
    let moves = |motion| {
        found.and_then(|found| instance.sequence(found, motion)).ok_or_else(|| lacking("moves to show"))
    };
    let picture = match view {
        View::Solution if found.is_some() && instance.is_charted() => {
            chart().unwrap_or_else(|| solution(instance, None).unwrap_or_default())
        }
        View::Solution => Figure::column([solution(instance, found)?].into_iter().chain(chart()), 28.0),
        View::Histogram => chart().ok_or_else(|| lacking("histogram"))?,
        View::Strip => moves(Motion::Strip)??,
        View::Animation => moves(Motion::Animation)??,
    };
    let reason = answer.reason.as_deref().map(sentence).unwrap_or_default();
    Ok(named_document(name, &title, picture, format!("{reason} {}", provenance(answer)).trim_start()))
}

fn solution<P: Puzzle>(instance: &P, solution: Option<&P::Solution>) -> Result<Figure, DrawError> {
    instance.require_size()?;
    instance.picture(solution)
}

/// Adds an instance to a contact sheet, with its answer if it has one. An answer that lists solutions adds each.
pub fn add_to_sheet<P: Puzzle>(
    sheet: &mut Sheet,
    name: &str,
    instance: &P,
    answer: Option<&Answer<P::Solution>>,
) -> Result<(), DrawError> {
    let mut add = |name: &str, note, solution| {
        sheet.add(name, note, instance.pieces(), || instance.thumbnail(solution))?;
        sheet.spend(instance.layout_cost());
        Ok(())
    };
    let Some(answer) = answer else { return add(name, String::new(), None) };
    trefoil_answer::check(instance, answer)?;
    let Some(all) = answer.all.as_ref().filter(|all| !all.solutions.is_empty()) else {
        return add(name, words::outcome(instance, answer), answer.solution.as_ref());
    };
    (1..).zip(&all.solutions).try_for_each(|(number, solution)| {
        add(format!("{name} {number}").trim_start(), String::new(), Some(solution))
    })
}

/// Refuses an instance that makes no card, so that it need not be solved first.
pub fn require_card<P: Puzzle>(instance: &P) -> Result<[Figure; 2], DrawError> {
    Booklet::require_parts(instance.pieces())?;
    let lacking =
        || format!("a card shows a start and a goal, and the task `{}` has no goal", instance.task_name());
    instance.card().ok_or_else(|| DrawError::NothingToDraw(lacking()))?
}

/// An instance and its answer as a card, after checking that by the rules.
pub fn card<P: Puzzle>(instance: &P, answer: &Answer<P::Solution>, title: &str) -> Result<Card, DrawError> {
    trefoil_answer::check(instance, answer)?;
    let par = match (answer.status, answer.value.map(|value| instance.quantity(value))) {
        (Status::Optimal, Some(quantity)) => format!("Par: {quantity}"),
        (_, Some(quantity)) => format!("Best known: {quantity}"),
        (Status::Infeasible, _) => "Cannot be done".into(),
        _ => "Par is not known".into(),
    };
    let solution = answer.solution.as_ref();
    Ok(Card {
        title: title.into(),
        challenge: sentence(&instance.challenge()),
        pictures: require_card(instance)?,
        par,
        steps: solution.map(|solution| instance.steps(solution)).unwrap_or_default(),
        answer: solution
            .filter(|_| instance.is_solution_drawn())
            .map(|own| instance.thumbnail(Some(own)))
            .transpose()?,
    })
}
