//! A tree whose nodes come in preorder, and the names that they get from their labels.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trefoil_formats::text::{is_digits, strip_keyword};
use trefoil_formats::{Fault, Parsed, counted, quoted, room};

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
    /// The nodes whose labels may end in a tag of extended Newick.
    tagged: Vec<u32>,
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

    pub fn label(&mut self, node: u32, label: &str, is_tagged: bool) -> Parsed<()> {
        if is_tagged {
            room::push(&mut self.tagged, node)?;
        }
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

    /// For each node that is another mention of a hybrid, the node that stands for it.
    ///
    /// A tag is `#H1`, `#R1` or `#LGT1`. Other programs use `#1` for other things, so that is one only if the whole
    /// labels agree, and just one of the nodes has children.
    fn hybrids(&mut self) -> Parsed<FxHashMap<u32, u32>> {
        room::ensure(self.tagged.len(), 128)?;
        let label = |node: u32| self.labels.name(self.label_of[node as usize]);
        let mut groups = FxHashMap::<(&str, bool), Vec<u32>>::default();
        for &node in &self.tagged {
            let tag = label(node).rsplit('#').next().unwrap_or("");
            let number = ["H", "R", "LGT"].iter().find_map(|kind| strip_keyword(tag, kind));
            if is_digits(number.unwrap_or(tag)) {
                groups
                    .entry(if number.is_some() { (tag, true) } else { (label(node), false) })
                    .or_default()
                    .push(node);
            }
        }
        let (mut same, mut kept) = (FxHashMap::default(), Vec::new());
        for ((tag, is_typed), nodes) in groups.into_iter().filter(|(_, nodes)| nodes.len() > 1) {
            let has_children =
                |&&node: &&u32| self.edges.get(node as usize).is_some_and(|edge| edge[0] == node);
            if !is_typed && nodes.iter().filter(has_children).count() != 1 {
                continue;
            }
            let named = nodes.iter().copied().find(|&node| !label(node).starts_with('#')).unwrap_or(nodes[0]);
            if let Some(&other) =
                nodes.iter().find(|&&node| label(node) != label(named) && !label(node).starts_with('#'))
            {
                let [a, b] = [named, other].map(|node| quoted(label(node)));
                return Err(Fault::new(format!(
                    "{a} and {b} have one hybrid's tag, `#{tag}`, but two names; put quotes round labels that are no hybrids"
                )));
            }
            same.extend(nodes.iter().filter(|&&node| node != named).map(|&node| (node, named)));
            kept.push(self.label_of[named as usize]);
        }
        // A label stays shared if it also stands in quotes somewhere.
        let mut uses = FxHashMap::from_iter(kept.into_iter().map(|id| (id, 0)));
        for (_, id) in
            (0..).zip(&self.label_of).filter(|(node, _)| !same.is_empty() && !same.contains_key(node))
        {
            uses.entry(*id).and_modify(|count| *count += 1);
        }
        uses.into_iter().for_each(|(id, count)| self.shared[id as usize] = count > 1);
        Ok(same)
    }

    pub fn finish(mut self, notes: &mut Vec<String>) -> Parsed<Edges> {
        let same = self.hybrids()?;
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
        let names = (0..)
            .zip(names)
            .filter(|(node, _)| same.is_empty() || !same.contains_key(node))
            .map(|(_, name)| name)
            .collect();
        if !same.is_empty() {
            notes.push(format!(
                "read as extended Newick, and merged {} of hybrid nodes",
                counted(same.len(), "further mention")
            ));
            let mut gone: Vec<u32> = same.keys().copied().collect();
            gone.sort_unstable();
            for end in self.edges.iter_mut().flatten() {
                let node = same.get(end).copied().unwrap_or(*end);
                *end = node - gone.partition_point(|&other| other < node) as u32;
            }
        }
        Ok(Edges { names, list: self.edges })
    }
}
