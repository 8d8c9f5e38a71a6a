//! What answers say of the question that they answer.

use trefoil_formats::answers::Answers;
use trefoil_formats::{Asked, fold};

use crate::kind::Kind;
use crate::puzzles::PUZZLES;

/// The task and the rule that answers name, or else that the form of their solutions shows, as far as they agree.
pub fn asked_by(answers: &Answers) -> Asked {
    let find = |word: Option<&str>, names: fn(&Kind) -> Vec<&'static str>| {
        let word = fold(word?);
        PUZZLES.iter().flat_map(names).find(|name| fold(name) == word)
    };
    let each = answers.list.iter().map(|answer| {
        let (task, rule, solution) = answer.outline();
        let named = Asked {
            task: find(task, |kind| (kind.task_names)()),
            rule: find(rule, |kind| (kind.rule_names)()),
        };
        PUZZLES.iter().filter_map(|kind| solution.map(kind.implied_by)).fold(named, Asked::or)
    });
    let (tasks, rules): (Vec<_>, Vec<_>) = each.map(|asked| (asked.task, asked.rule)).unzip();
    let agreed = |names: Vec<Option<&'static str>>| {
        let mut names = names.into_iter().flatten();
        names.next().filter(|first| names.all(|name| name == *first))
    };
    Asked { task: agreed(tasks), rule: agreed(rules) }
}
