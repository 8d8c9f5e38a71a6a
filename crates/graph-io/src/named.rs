//! Graphs whose vertices are known by the names in their edges.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use trefoil_formats::{Fault, Parsed, room};

use crate::edges::{Edges, push_edge};
use crate::limits::MAX_VERTICES;
use crate::names::Names;

const UNSEEN: u32 = u32::MAX;

/// Numbers names in the order that they first appear, and collects edges between them.
#[derive(Default)]
pub struct Named {
    text: String,
    ends: Vec<usize>,
    /// Vertices with their names' hashes, so that growing the table does not visit the names.
    by_hash: HashTable<(u32, u32)>,
    /// Names that are numbers below `dense` skip the hashing.
    by_number: Vec<u32>,
    dense: usize,
    edges: Vec<[u32; 2]>,
}

/// The number that a name is, if that is its only spelling.
fn plain_number(name: &str) -> Option<u32> {
    matches!(name.as_bytes(), [b'0'] | [b'1'..=b'9', ..]).then(|| name.parse().ok()).flatten()
}

/// Spreads a stored hash over the bits that the table uses.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Named {
    /// For the only graph of a file of this size, which bounds how many vertices it can number.
    pub fn new(file_bytes: usize) -> Self {
        Self { dense: file_bytes / 4, ..Self::default() }
    }

    pub(crate) fn count(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn name(&self, vertex: u32) -> &str {
        let vertex = vertex as usize;
        &self.text[vertex.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[vertex]]
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.count() as u32).map(|vertex| self.name(vertex))
    }

    /// The names, or none if all are small numbers in their plain spelling.
    pub(crate) fn odd_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().take(if self.by_hash.is_empty() { 0 } else { usize::MAX })
    }

    /// The names that hold a character. Finding that there are none is quick.
    pub(crate) fn names_with(&self, mark: char) -> impl Iterator<Item = &str> {
        let count = if self.text.contains(mark) { usize::MAX } else { 0 };
        self.names().take(count).filter(move |name| name.contains(mark))
    }

    pub(crate) fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    fn slot(&self, name: &str) -> Result<usize, u32> {
        let number = plain_number(name).map(|number| number as usize).filter(|&number| number < self.dense);
        number.ok_or_else(|| FxBuildHasher.hash_one(name) as u32)
    }

    fn find_in(&self, slot: Result<usize, u32>, name: &str) -> Option<u32> {
        match slot {
            Ok(number) => self.by_number.get(number).copied().filter(|&vertex| vertex != UNSEEN),
            Err(hash) => self
                .by_hash
                .find(widen(hash), |&(vertex, other)| other == hash && self.name(vertex) == name)
                .map(|&(vertex, _)| vertex),
        }
    }

    /// The vertex with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.find_in(self.slot(name), name)
    }

    /// The vertex with this name, which is new if the name is.
    pub fn vertex(&mut self, name: &str) -> Parsed<u32> {
        let slot = self.slot(name);
        if let Some(vertex) = self.find_in(slot, name) {
            return Ok(vertex);
        }
        if self.count() == MAX_VERTICES {
            return Err(Fault::new(format!("a graph can have at most {MAX_VERTICES} vertices")));
        }
        let vertex = self.count() as u32;
        if self.text.len() + name.len() > self.text.capacity() {
            room::ensure(self.text.len() + name.len(), 2)?;
        }
        self.text.push_str(name);
        room::push(&mut self.ends, self.text.len())?;
        match slot {
            Ok(number) => {
                if number >= self.by_number.len() {
                    let length = (2 * number + 1).min(self.dense);
                    room::ensure(length, 8)?;
                    self.by_number.resize(length, UNSEEN);
                }
                self.by_number[number] = vertex;
            }
            Err(hash) => {
                if self.by_hash.len() == self.by_hash.capacity() {
                    room::ensure(self.by_hash.len(), 24)?;
                }
                self.by_hash.insert_unique(widen(hash), (vertex, hash), |&(_, hash)| widen(hash));
            }
        }
        Ok(vertex)
    }

    /// Adds an edge.
    pub fn join(&mut self, edge: [u32; 2]) -> Parsed<()> {
        push_edge(&mut self.edges, edge)
    }

    /// The graph. If the names are consecutive numbers, the vertices take their order.
    pub fn finish(mut self) -> Parsed<Edges> {
        room::ensure(self.count(), 8)?;
        let mut numbers = Vec::new();
        if self.by_hash.is_empty() {
            // Every name is a small number, and need not be parsed again.
            numbers.resize(self.count(), 0);
            for (number, &vertex) in (0..).zip(&self.by_number).filter(|&(_, &vertex)| vertex != UNSEEN) {
                numbers[vertex as usize] = number;
            }
        } else {
            numbers = self.names().map(plain_number).collect::<Option<_>>().unwrap_or_default();
        }
        match numbers.iter().min().zip(numbers.iter().max()) {
            Some((&first, &last)) if (last - first) as usize == numbers.len() - 1 => {
                self.edges.iter_mut().flatten().for_each(|end| *end = numbers[*end as usize] - first);
                Ok(Edges { names: Names::numbered(first, numbers.len()), list: self.edges })
            }
            _ => Ok(self.finish_in_order()),
        }
    }

    /// The names alone, in the order that they first appeared.
    pub fn into_names(self) -> Names {
        let first = self.names().next().and_then(plain_number);
        let counts_up = |&first: &u32| {
            self.names().map(plain_number).eq((0..self.count() as u32).map(|at| first.checked_add(at)))
        };
        match first.filter(|first| first.checked_add(self.count() as u32).is_some()).filter(counts_up) {
            Some(first) => Names::numbered(first, self.count()),
            None => Names::packed(self.text, self.ends),
        }
    }

    /// The graph, with its vertices in the order that they first appeared.
    pub fn finish_in_order(self) -> Edges {
        Edges { names: Names::packed(self.text, self.ends), list: self.edges }
    }
}
