//! What answers say of the question that they answer.

use trefoil_formats::answers::Answers;
use trefoil_formats::{Asked, fold};

use crate::kind::Kind;
use crate::puzzles::PUZZLES;

/// What answers say that they were asked, or else what the form of their solutions shows, as far as they agree.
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
            ..answer.of_graph()
        };
        PUZZLES.iter().filter_map(|kind| solution.map(kind.implied_by)).fold(named, Asked::or)
    });
    let each: Vec<Asked> = each.collect();
    Asked {
        task: agreed(each.iter().map(|asked| asked.task)),
        rule: agreed(each.iter().map(|asked| asked.rule)),
        // These are left out where they do not apply, so silence counts.
        directed: agreed(each.iter().map(|asked| Some(asked.directed))).flatten(),
        ends: [0, 1].map(|end| agreed(each.iter().map(|asked| Some(asked.ends[end].clone()))).flatten()),
    }
}

fn agreed<T: PartialEq>(said: impl Iterator<Item = Option<T>>) -> Option<T> {
    let mut said = said.flatten();
    said.next().filter(|first| said.all(|other| other == *first))
}
