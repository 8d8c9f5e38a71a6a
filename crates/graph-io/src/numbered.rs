//! Graphs that state their number of vertices, and number them from 1 or from 0.

use trefoil_formats::text::is_digits;
use trefoil_formats::{Fault, Parsed, Place, fail, quoted};

use crate::edges::{Edges, push_edge};
use crate::limits::MAX_VERTICES;
use crate::names::Names;

/// Collects edges between numbered vertices.
pub struct Numbered {
    count: usize,
    edges: Vec<[u32; 2]>,
    /// Where vertex 0 first appears.
    zero: Option<Place>,
    /// Whether vertex `count` appears, which rules out numbering from 0.
    top: bool,
}

/// Reads the number of `what`.
pub(crate) fn count(word: &str, what: &str) -> Parsed<u64> {
    if !is_digits(word) {
        fail!(word, "expected the number of {what}, found {}", quoted(word));
    }
    word.parse().map_err(|_| Fault::at(word, format!("{} {what} is past every limit", quoted(word))))
}

impl Numbered {
    /// For the number of vertices that is announced at `place`.
    pub fn new(count: u64, place: Place) -> Parsed<Self> {
        if count > MAX_VERTICES as u64 {
            fail!(place, "the file claims {count} vertices; the limit is {MAX_VERTICES}");
        }
        Ok(Self { count: count as usize, edges: Vec::new(), zero: None, top: false })
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(crate) fn vertex(&mut self, word: &str) -> Parsed<u32> {
        match word.parse::<u32>() {
            Ok(number) if number as usize <= self.count => {
                if number == 0 {
                    self.zero.get_or_insert(word.into());
                }
                self.top |= number as usize == self.count;
                Ok(number)
            }
            _ if is_digits(word) => {
                fail!(word, "there is no vertex {}: the file announces {}", quoted(word), self.count)
            }
            _ => fail!(word, "expected the number of a vertex, found {}", quoted(word)),
        }
    }

    /// Adds an edge between two numbers as they are written.
    pub fn add(&mut self, [a, b]: [&str; 2]) -> Parsed<()> {
        let edge = [self.vertex(a)?, self.vertex(b)?];
        push_edge(&mut self.edges, edge)
    }

    /// Adds an edge between two numbers from 1 to the count.
    pub(crate) fn join(&mut self, edge: [u32; 2]) -> Parsed<()> {
        push_edge(&mut self.edges, edge)
    }

    /// The graph, numbered from 0 if that vertex appears.
    pub fn finish(mut self) -> Parsed<Edges> {
        if let Some(zero) = self.zero.filter(|_| self.top) {
            let count = self.count;
            fail!(
                zero,
                "both vertex 0 and vertex {count} appear, which makes more than the {count} announced"
            );
        }
        let first = u32::from(self.zero.is_none());
        self.edges.iter_mut().flatten().for_each(|end| *end -= first);
        Ok(Edges { names: Names::numbered(first, self.count), list: self.edges })
    }
}
