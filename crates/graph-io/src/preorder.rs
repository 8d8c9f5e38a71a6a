//! A tree whose nodes come in preorder, and the names that they get from their labels.

use std::borrow::Cow;

use trefoil_formats::{Fault, Parsed, room};

use crate::edges::Edges;
use crate::limits::MAX_VERTICES;
use crate::named::Named;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Preorder {
    /// For each node but the root, its parent and itself.
    edges: Vec<[u32; 2]>,
    label_of: Vec<u32>,
    labels: Named,
    /// For each label, whether its nodes need their numbers to tell them apart.
    shared: Vec<bool>,
}

impl Preorder {
    /// Adds a node. Only the first has no parent.
    pub fn add(&mut self, parent: Option<u32>) -> Parsed<u32> {
        if self.label_of.len() == MAX_VERTICES {
            return Err(Fault::new(format!("a tree can have at most {MAX_VERTICES} nodes")));
        }
        let node = self.label_of.len() as u32;
        room::push(&mut self.label_of, NONE)?;
        parent.map_or(Ok(()), |parent| room::push(&mut self.edges, [parent, node]))?;
        Ok(node)
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        node.checked_sub(1).map(|edge| self.edges[edge as usize][0])
    }

    pub fn label(&mut self, node: u32, label: &str) -> Parsed<()> {
        if !label.is_empty() {
            let id = self.labels.vertex(label)?;
            self.label_of[node as usize] = id;
            match self.shared.get_mut(id as usize) {
                Some(shared) => *shared = true,
                None => room::push(&mut self.shared, false)?,
            }
        }
        Ok(())
    }

    /// A node's label, and whether its number follows it.
    fn stem(&self, node: usize) -> Option<(&str, bool)> {
        Some(match *self.label_of.get(node)? {
            NONE => ("", true),
            id => (self.labels.name(id), self.shared[id as usize]),
        })
    }

    pub fn finish(mut self) -> Parsed<Edges> {
        // A label such as `#3` may be the name made for another node, and then is not unique either.
        // Its own new name can only clash with a longer label.
        let mut marked: Vec<u32> =
            (0..self.labels.count() as u32).filter(|&id| self.labels.name(id).contains('#')).collect();
        marked.sort_by_key(|&id| self.labels.name(id).len());
        for id in marked {
            let clashes = self.labels.name(id).rsplit_once('#').is_some_and(|(stem, number)| {
                let node = number.parse::<usize>().ok().filter(|_| !number.starts_with(['0', '+']));
                node.and_then(|node| self.stem(node - 1)) == Some((stem, true))
            });
            self.shared[id as usize] |= clashes;
        }
        let stems = || (0..self.label_of.len()).filter_map(|node| self.stem(node));
        room::ensure(stems().map(|(stem, _)| stem.len() + 17).sum(), 2)?;
        let names = stems().zip(1..).map(|((stem, numbered), number): (_, u32)| {
            if numbered { Cow::Owned(format!("{stem}#{number}")) } else { Cow::Borrowed(stem) }
        });
        Ok(Edges { names: names.collect(), list: self.edges })
    }
}
