//! Generating trees, and graphs with a planted cover.

use std::num::NonZeroU64;

use trefoil::chain::Chain;
use trefoil::generate::{planted_covers, random_trees, rule_gap_trees, trees_with_steps};
use trefoil::{Control, Error};

use super::output::OutputFolder;
use super::request::{Form, Generate};

pub(super) fn generate(
    request: &Generate,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let (links, rule) = (request.links.unwrap_or(12), request.rule.unwrap_or_default());
    let is_contest = request.format == Some(Form::Contest);
    if is_contest && request.paths.is_some() {
        return Err(Error::input(
            "the contest's input is a tree, so `--format contest` does not go with `--paths`",
        ));
    }
    let (kind, what, draws) = match (request.paths, request.moves) {
        _ if request.wants_extremal("rule-gap")? => (
            "rule-gap".into(),
            "A tree on which the rules `keep-end` and `free` differ as much as on any of its size.".into(),
            rule_gap_trees(links, rule, control),
        ),
        (Some(paths), _) => (
            format!("{paths}-paths"),
            format!("A graph whose best cover has {paths} paths."),
            planted_covers(links, paths, request.extra_edges.unwrap_or(links), control),
        ),
        (None, Some(steps)) => (
            format!("{steps}-steps"),
            format!("A tree that takes {steps} steps to straighten under `{}`.", rule.name()),
            trees_with_steps(links, steps as usize, rule, control),
        ),
        (None, None) => (
            "random".into(),
            "A tree drawn uniformly from all trees on these links.".into(),
            random_trees(links, rule, control),
        ),
    };
    if !is_contest {
        return request.draw_each(folder, control, (&kind, &what), draws);
    }
    let count = request.count.map_or(1, NonZeroU64::get);
    folder.extension = ".txt";
    request.draw_and_put(folder, control, &kind, draws, |folder, tree| {
        Chain::of(tree).map_or(Ok(()), |chain| folder.put_contest(&chain, count))
    })
}
