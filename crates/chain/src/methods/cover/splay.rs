//! Paths as splay trees, so that cutting, joining and reversing take logarithmic time.

use super::part::NONE;

#[derive(Clone, Copy)]
struct Node {
    children: [u32; 2],
    parent: u32,
    /// The subtree is to be read backwards.
    reversed: bool,
}

/// Sequences that together hold each vertex once.
pub(crate) struct Sequences {
    nodes: Vec<Node>,
    trail: Vec<u32>,
}

impl Sequences {
    /// One sequence for each path.
    pub fn new(vertices: usize, paths: &[Vec<u32>]) -> Self {
        let lone = Node { children: [NONE; 2], parent: NONE, reversed: false };
        let mut sequences = Self { nodes: vec![lone; vertices], trail: Vec::new() };
        for path in paths {
            sequences.build(path);
        }
        sequences
    }

    /// Whether two different vertices are in one sequence.
    pub fn together(&mut self, a: u32, b: u32) -> bool {
        self.splay(a);
        self.splay(b);
        self.node(a).parent != NONE
    }

    /// Turns a sequence so that this end of it comes last.
    pub fn put_last(&mut self, end: u32) {
        self.splay(end);
        self.node(end).reversed = self.node(end).children[1] != NONE;
    }

    /// The vertex after this one, or `NONE`.
    pub fn next(&mut self, vertex: u32) -> u32 {
        self.splay(vertex);
        let (mut found, mut below) = (NONE, self.node(vertex).children[1]);
        while below != NONE {
            self.push_down(below);
            (found, below) = (below, self.node(below).children[0]);
        }
        if found != NONE {
            self.splay(found);
        }
        found
    }

    /// Turns round the sequence that holds a vertex.
    pub fn reverse(&mut self, vertex: u32) {
        self.splay(vertex);
        self.node(vertex).reversed = true;
    }

    /// Makes what follows a vertex a sequence of its own.
    pub fn cut_after(&mut self, vertex: u32) {
        self.splay(vertex);
        let rest = std::mem::replace(&mut self.node(vertex).children[1], NONE);
        if rest != NONE {
            self.node(rest).parent = NONE;
        }
    }

    /// Joins two sequences at these ends.
    pub fn join(&mut self, a: u32, b: u32) {
        self.put_last(a);
        self.push_down(a);
        self.put_last(b);
        self.node(b).reversed ^= true;
        self.attach(a, 1, b);
    }

    fn node(&mut self, vertex: u32) -> &mut Node {
        &mut self.nodes[vertex as usize]
    }

    fn build(&mut self, path: &[u32]) -> u32 {
        let (left, rest) = path.split_at(path.len() / 2);
        let Some((&middle, right)) = rest.split_first() else { return NONE };
        for (side, half) in [left, right].into_iter().enumerate() {
            let child = self.build(half);
            self.attach(middle, side, child);
        }
        middle
    }

    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        self.node(parent).children[side] = child;
        if child != NONE {
            self.node(child).parent = parent;
        }
    }

    fn push_down(&mut self, vertex: u32) {
        let node = self.node(vertex);
        if std::mem::take(&mut node.reversed) {
            node.children.swap(0, 1);
            for child in node.children.into_iter().filter(|&child| child != NONE) {
                self.node(child).reversed ^= true;
            }
        }
    }

    fn side(&mut self, vertex: u32) -> usize {
        let parent = self.node(vertex).parent;
        usize::from(self.node(parent).children[1] == vertex)
    }

    fn rotate(&mut self, vertex: u32) {
        let (parent, side) = (self.node(vertex).parent, self.side(vertex));
        let (above, inner) = (self.node(parent).parent, self.node(vertex).children[1 - side]);
        if above != NONE {
            let side = self.side(parent);
            self.node(above).children[side] = vertex;
        }
        self.node(vertex).parent = above;
        self.attach(parent, side, inner);
        self.attach(vertex, 1 - side, parent);
    }

    /// Makes a vertex the root of its tree, with no reversal pending on it.
    fn splay(&mut self, vertex: u32) {
        let mut at = vertex;
        while at != NONE {
            self.trail.push(at);
            at = self.node(at).parent;
        }
        while let Some(above) = self.trail.pop() {
            self.push_down(above);
        }
        while self.node(vertex).parent != NONE {
            let parent = self.node(vertex).parent;
            if self.node(parent).parent != NONE {
                let straight = self.side(vertex) == self.side(parent);
                self.rotate(if straight { parent } else { vertex });
            }
            self.rotate(vertex);
        }
    }
}
