//! From a path as written to where its item is defined, through any re-exports.

use crate::modules::Crate;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Module(usize),
    /// An item of this module.
    Item(usize),
    /// A name from outside the crate: another crate, a local variable or the prelude.
    Outside(String),
}

/// The lookups under way, since globs and re-exports can lead back to themselves.
type Pending = Vec<(usize, String)>;

impl Crate {
    /// What a path in `module` stands for. A module and a function can share a name, so there may be several.
    pub fn resolve(&self, module: usize, path: &[String]) -> Vec<Target> {
        self.follow(module, path, &mut Pending::new())
    }

    fn follow(&self, module: usize, path: &[String], pending: &mut Pending) -> Vec<Target> {
        let mut targets = self.look_up(module, &path[0], pending);
        if targets.is_empty() {
            return vec![Target::Outside(path[0].clone())];
        }
        for name in &path[1..] {
            // What follows a type's name is a part of that type.
            let Some(inner) = first_module(&targets) else { break };
            targets = self.look_up(inner, name, pending);
            if targets.is_empty() {
                // A macro wrote it.
                return vec![Target::Item(inner)];
            }
        }
        targets
    }

    fn look_up(&self, module: usize, name: &str, pending: &mut Pending) -> Vec<Target> {
        let here = &self.0[module];
        match name {
            "crate" => return vec![Target::Module(0)],
            "self" => return vec![Target::Module(module)],
            "super" => return here.parent.map(Target::Module).into_iter().collect(),
            _ => {}
        }
        let mut targets = Vec::from_iter(here.children.get(name).copied().map(Target::Module));
        targets.extend(here.items.contains(name).then_some(Target::Item(module)));
        let lookup = (module, name.to_owned());
        if pending.contains(&lookup) {
            return targets;
        }
        pending.push(lookup);
        for (_, path) in here.bindings.iter().filter(|(bound, _)| bound == name) {
            targets.extend(self.follow(module, path, pending));
        }
        for glob in &here.globs {
            if targets.is_empty()
                && let Some(source) = first_module(&self.follow(module, glob, pending))
            {
                targets = self.look_up(source, name, pending);
            }
        }
        pending.pop();
        targets
    }
}

fn first_module(targets: &[Target]) -> Option<usize> {
    targets.iter().find_map(|target| match target {
        Target::Module(module) => Some(*module),
        _ => None,
    })
}
