//! The questions about single layouts: 1, and 3 to 7.

use num_bigint::BigUint;
use trefoil_answer::{Sense, Status};
use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::reply::{Reply, counted, grouped};
use crate::rules::question::{Exhibit, Table};
use crate::rules::{Board, Layout, Solution};
use crate::{Comparison, Finding, Survey};

/// The most loops that are shown.
const MAX_LOOPS: usize = 60;

pub fn count(board: &Board, count: &BigUint, example: &Layout) -> Reply {
    let how = if board.is_lotus() {
        ": the count is the determinant of 3I minus the board's adjacency matrix"
    } else {
        ""
    };
    let method = format!("{}{how}", crate::methods::layouts::count::method(board));
    Reply::new(true, format!("The board has {}.", counted(count, "valid layout")), method)
        .figure("value", count.clone())
        .witness("one of them", Exhibit::Layout(example.clone()))
}

pub fn loops(board: &Board, control: &Control) -> Reply {
    let loops = crate::loops(board, control);
    let (classes, shapes) = (loops.classes.len(), loops.shapes.len());
    let found = format!(
        "{}{}: {} up to the board's symmetry, of {} ({} if a shape and its \
         mirror image count as one)",
        counted(loops.cycles, "loop"),
        if board.design().positions() == board.lattice().degree() {
            ", each of which can run either way round"
        } else {
            ""
        },
        grouped(classes),
        counted(shapes, "shape"),
        grouped(loops.shapes_up_to_reflection)
    );
    let answer = match loops.cycles {
        0 if loops.complete => "None: no circle can form on this board.".to_owned(),
        _ if loops.complete => format!("The board has {found}."),
        _ => format!(
            "There are too many to list here. The board has at least {found}, among them all of up to {} pegs. \
             It has at most {}.",
            loops.complete_up_to,
            counted(&loops.at_most, "loop")
        ),
    };
    let mut reply = Reply::new(loops.complete, answer, "listing the cycles of the board, shortest first")
        .figure("value", loops.cycles)
        .figure("bound", if loops.complete { loops.cycles.into() } else { loops.at_most })
        .figure("symmetry_classes", classes)
        .figure("shapes", shapes)
        .figure("shapes_up_to_reflection", loops.shapes_up_to_reflection);
    for class in loops.classes.into_iter().take(MAX_LOOPS) {
        let caption =
            format!("{} {}s, in {}", class.pegs.len(), board.noun(), counted(class.cycles, "place"));
        reply = reply.witness(caption, Exhibit::Loop(class.pegs));
    }
    if classes > MAX_LOOPS { reply.adding(&format!("The {MAX_LOOPS} shortest are shown.")) } else { reply }
}

/// Questions 4 and 5.
pub fn independent(board: &Board, survey: &Survey) -> Reply {
    let answer = &survey.answer;
    let (Some(value), Some(Solution::Layout(layout))) = (answer.value, &answer.solution) else {
        return Reply::unknown("the time ran out before a layout was found");
    };
    let (proven, flowers) =
        (answer.status == Status::Optimal, counted(value, &format!("independent {}", board.noun())));
    let text = if proven {
        let (layouts, classes) = (counted(survey.layouts, "such layout"), grouped(survey.classes));
        let at_least = if survey.complete { "" } else { "at least " };
        format!("{flowers}. The board has {at_least}{layouts}, {at_least}{classes} up to its symmetry.")
    } else {
        let beyond = if survey.task.sense() == Some(Sense::Minimize) { "fewer" } else { "more" };
        let bound =
            answer.bound.map_or(String::new(), |bound| format!(", and none has {beyond} than {bound}"));
        format!("The board is too large to settle this in the time. A layout has {flowers}{bound}.")
    };
    let mut reply = Reply::new(proven, text, answer.method.clone().unwrap_or_default()).figures_of(answer);
    if proven && survey.complete {
        reply = reply.figure("layouts", survey.layouts).figure("symmetry_classes", survey.classes);
    }
    reply.witness(flowers, Exhibit::Layout(layout.clone()))
}

/// Questions 6 and 7: whether the layouts of one survey reach the extreme of dependents in another.
pub fn dependents(
    board: &Board,
    independent: &Survey,
    extreme: &Survey,
    control: &Control,
) -> Result<Reply, SolveError> {
    let Comparison { example, counter_example } =
        crate::compare(board, independent, &extreme.answer, control)?;
    let word = if extreme.task.sense() == Some(Sense::Minimize) { "fewest" } else { "most" };
    let (verdict, proven) = match (&example, &counter_example) {
        (Finding::Impossible, _) => ("Never.", true),
        (_, Finding::Impossible) => ("Always.", true),
        (Finding::Found(_), Finding::Found(_)) => ("Not always.", true),
        (Finding::Open, Finding::Found(_)) => {
            ("Not always; the board is too large to settle whether they ever do.", false)
        }
        (Finding::Found(_), Finding::Open) => {
            ("Sometimes; the board is too large to settle whether they always do.", false)
        }
        (Finding::Open, Finding::Open) => ("The board is too large to settle this in the time.", false),
    };
    let method = if independent.complete {
        &format!("measuring every layout with that many independent {}s", board.noun())
    } else {
        "a search for layouts with both measures given"
    };
    let mut reply = Reply::new(proven, verdict, if proven { method } else { "" });
    match (extreme.answer.value, extreme.answer.bound) {
        (Some(value), _) if extreme.answer.status == Status::Optimal => {
            let at_least = if extreme.complete { "" } else { "at least " };
            let layouts = counted(extreme.layouts, "layout");
            reply =
                reply.adding(&format!("The {word} dependents possible is {value}, in {at_least}{layouts}."));
            reply = reply.figure("extreme_dependents", value.unsigned_abs());
            if extreme.complete {
                reply = reply.figure("layouts_with_extreme_dependents", extreme.layouts);
            }
            if independent.complete {
                let both = independent.by_other_measure.get(&(value as u32)).map_or(0, |found| found.0);
                let table = spread(board, independent);
                let share = format!("That is so in {} of {}.", grouped(both), table.caption);
                reply = reply.adding(&share).table(table).figure("layouts_with_both", both);
            }
        }
        (Some(value), Some(bound)) => {
            let (low, high) = (value.min(bound), value.max(bound));
            reply = reply.adding(&format!("The {word} dependents possible is between {low} and {high}."));
        }
        _ => {}
    }
    let found = |finding| if let Finding::Found(layout) = finding { Some(layout) } else { None };
    let example = found(example).map(|layout| ("both at once", layout));
    let alone = match &extreme.answer.solution {
        Some(Solution::Layout(layout)) => Some(("for comparison", layout.clone())),
        _ => None,
    };
    let witnesses = found(counter_example)
        .map(|layout| ("a counter-example", layout))
        .into_iter()
        .chain(example.or(alone));
    for (role, layout) in witnesses {
        reply = reply.witness(caption(board, role, &layout)?, Exhibit::Layout(layout));
    }
    Ok(reply)
}

/// How many dependents the layouts of a complete survey have.
fn spread(board: &Board, survey: &Survey) -> Table {
    let flowers = counted(survey.answer.value.unwrap_or(0), &format!("independent {}", board.noun()));
    Table {
        caption: format!("the {} with {flowers}", counted(survey.layouts, "layout")),
        rows: survey
            .by_other_measure
            .iter()
            .map(|(&dependents, &(layouts, _))| (dependents, layouts))
            .collect(),
    }
}

fn caption(board: &Board, role: &str, layout: &Layout) -> Result<String, SolveError> {
    let measures = board.measure(layout)?;
    Ok(format!("{role}: {} independent, {}", measures.independent, counted(measures.dependents, "dependent")))
}
