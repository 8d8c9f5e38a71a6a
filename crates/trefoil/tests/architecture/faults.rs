//! What the design forbids, each fault as a line for people.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::modules::{Crate, Module};
use crate::resolve::Target;

const BARRED_FROM_RULES: [&str; 3] = ["trefoil_model", "trefoil_engine", "trefoil_backends"];
const BARRED_FROM_PUZZLES: [&str; 3] = ["Route", "Backend", "trefoil_backends"];

/// For each file, the others whose items it uses, with one path that shows it.
type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// A shortest circle through each file that is on one, and not on a circle already given.
pub fn circles(krate: &Crate) -> Vec<String> {
    let (imports, mut shown, mut faults) = (imports(krate), BTreeSet::new(), Vec::new());
    for &start in imports.keys() {
        if let Some(circle) = shortest_circle(&imports, start).filter(|_| !shown.contains(start)) {
            let steps =
                circle.windows(2).map(|step| format!(" -> {} ({})", step[1], imports[step[0]][step[1]]));
            faults.push(format!("{start}{}", steps.collect::<String>()));
            shown.extend(circle);
        }
    }
    faults
}

/// What the rules take from the rest of their crate, or from the crates that solve.
pub fn leaks_into_rules(krate: &Crate) -> Vec<String> {
    let in_rules = |file: &str| file.starts_with("rules/") || file == "rules.rs";
    let mut faults = BTreeSet::new();
    for (number, module) in krate.0.iter().enumerate().filter(|(_, module)| in_rules(&module.file)) {
        for target in module.mentions.union(&module.reexports).flat_map(|path| krate.resolve(number, path)) {
            let source = match &target {
                Target::Item(other) if !in_rules(&krate.0[*other].file) => &krate.0[*other].file,
                Target::Outside(name) if BARRED_FROM_RULES.contains(&name.as_str()) => name,
                _ => continue,
            };
            faults.insert(format!("{} imports {source}", module.file));
        }
    }
    faults.into_iter().collect()
}

/// The files that know of routes or of solvers.
pub fn solvers_named(krate: &Crate) -> Vec<String> {
    let mut faults = BTreeSet::new();
    for module in &krate.0 {
        let named = BARRED_FROM_PUZZLES.iter().filter(|&&name| module.identifiers.contains(name));
        faults.extend(named.map(|name| format!("{} names {name}", module.file)));
    }
    faults.into_iter().collect()
}

/// The crates and the module behind the stable interface that a file names.
pub fn insides_named(module: &Module) -> impl Iterator<Item = String> {
    let named = module.identifiers.iter().filter(|name| name.starts_with("trefoil_") || *name == "internal");
    named.map(|name| format!("{} names {name}", module.file))
}

fn imports(krate: &Crate) -> Imports<'_> {
    let mut imports = Imports::new();
    for (number, module) in krate.0.iter().enumerate() {
        let sources = imports.entry(&module.file).or_default();
        for path in &module.mentions {
            for target in krate.resolve(number, path) {
                if let Target::Item(other) = target
                    && krate.0[other].file != module.file
                {
                    sources.entry(&krate.0[other].file).or_insert_with(|| path.join("::"));
                }
            }
        }
    }
    imports
}

/// The files from `start` back to `start`, by breadth-first search.
fn shortest_circle<'a>(imports: &Imports<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut queue, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(trail) = queue.pop_front() {
        for &next in imports[trail.last()?].keys().filter(|&&next| seen.insert(next)) {
            let longer = [&trail[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            queue.push_back(longer);
        }
    }
    None
}
