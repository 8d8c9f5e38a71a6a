//! The JSON Schemas, derived from the types that read and write the files.

use crate::puzzles::PUZZLES;
use crate::task::Task;

/// The schema of instances, which editors can apply to TOML too.
pub fn instance() -> String {
    let dialects =
        PUZZLES.iter().flat_map(|kind| kind.dialects.iter().map(|&dialect| (dialect, (kind.task_names)())));
    format!("{:#}", trefoil_formats::keys::instance_schema(&Vec::from_iter(dialects)))
}

/// The schema of what `solve --json` prints.
pub fn answer() -> String {
    let puzzles = PUZZLES
        .iter()
        .flat_map(|kind| kind.dialects.iter().map(|dialect| (dialect.name, kind.solution_schema)));
    let (tasks, rules) = (Task::all().map(Task::name), PUZZLES.iter().flat_map(|kind| (kind.rule_names)()));
    let schema = trefoil_formats::answers::answer_schema(
        &Vec::from_iter(puzzles),
        &Vec::from_iter(tasks),
        &Vec::from_iter(rules),
    );
    format!("{schema:#}")
}
