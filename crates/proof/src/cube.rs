//! Cubes: the choices that cut a problem into cases.

/// The most choices of a cube.
pub const MAX_CHOICES: usize = 256;

/// The answer to one of a problem's numbered yes-or-no questions, such as whether a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Choice {
    /// The question, from 0.
    pub number: u32,
    /// The answer.
    pub value: bool,
}

impl Choice {
    /// As files have it: its number from 1, which is negative for a no.
    pub fn signed(self) -> i32 {
        (self.number as i32 + 1) * if self.value { 1 } else { -1 }
    }

    /// The choice that is written so, unless that is 0.
    pub fn from_signed(signed: i32) -> Option<Self> {
        Some(Self { number: signed.checked_abs()?.unsigned_abs().checked_sub(1)?, value: signed > 0 })
    }
}

impl std::ops::Not for Choice {
    type Output = Self;

    fn not(self) -> Self {
        Self { value: !self.value, ..self }
    }
}

/// The choices on the way from the root of a binary tree to one of its nodes.
pub type Cube = Vec<Choice>;

/// Puts cubes together, pair by pair, as far as that goes. Two make their parent if they differ only in their last value.
/// Each comes with something, of which `join` makes the parent's.
pub(crate) fn fold<T>(
    mut leaves: Vec<(Cube, T)>,
    mut join: impl FnMut(&[Choice], [T; 2]) -> T,
) -> Vec<(Cube, T)> {
    leaves.sort_by(|a, b| a.0.cmp(&b.0));
    let mut stack: Vec<(Cube, T)> = Vec::new();
    for (mut cube, mut own) in leaves {
        while let Some((&last, parent)) = cube.split_last()
            && let Some((_, other)) = stack.pop_if(|top| top.0.split_last() == Some((&!last, parent)))
        {
            own = join(parent, [other, own]);
            cube.pop();
        }
        stack.push((cube, own));
    }
    stack
}

/// Cubes that hold all that these leave out. There is none just if every assignment is in one of them.
pub fn uncovered(cubes: &[&[Choice]]) -> Vec<Cube> {
    let (mut gaps, mut open) = (Vec::new(), vec![(Cube::new(), cubes.to_vec())]);
    while let Some((node, below)) = open.pop() {
        if below.iter().any(|cube| cube.len() == node.len()) {
            continue;
        }
        let Some(next) = below.first().map(|cube| cube[node.len()]) else {
            gaps.push(node);
            continue;
        };
        for choice in [!next, next] {
            let agreeing = below.iter().copied().filter(|cube| cube[node.len()] == choice);
            open.push(([&node[..], &[choice]].concat(), agreeing.collect()));
        }
    }
    gaps
}
