//! A small kernel as groups of moves, each with the basis vectors that hold it.
//!
//! Take any set of moves. A group's *bias* is its moves outside the set less its moves inside. Adding a kernel
//! vector negates the biases of the groups that it holds, and the sum of the biases is then that vector's
//! *Walsh coefficient*. The largest coefficient marks the shortest solution.

use trefoil_gf2::{Bits, Groups, walsh_hadamard};

/// The groups that lie in some kernel vector. A kernel vector is named by the mask of its basis vectors.
pub(crate) struct Tied {
    pub dimension: usize,
    /// The basis vectors that hold each group, as a mask.
    pub columns: Vec<u32>,
    pub sizes: Vec<u32>,
    /// The number of each among all the groups.
    numbers: Vec<usize>,
    groups: Groups,
}

/// Whether a kernel vector holds the group with this column.
pub(crate) fn holds(vector: u32, column: u32) -> bool {
    (vector & column).count_ones() % 2 == 1
}

/// The loose moves, which are in no kernel vector, and the first so many of each other group.
pub(crate) fn take(groups: &Groups, mut shares: Vec<u32>) -> Bits {
    let taken = groups.group_of.iter().map(|&group| {
        let left = shares[group as usize];
        shares[group as usize] = left.saturating_sub(1);
        left > 0 || groups.loose[group as usize]
    });
    taken.collect()
}

impl Tied {
    /// The kernel's dimension must be below 32.
    pub fn new(groups: Groups) -> Self {
        let columns = groups.coset.columns();
        let numbers: Vec<usize> = (0..columns.len()).filter(|&group| !groups.loose[group]).collect();
        Self {
            dimension: groups.pivots.len(),
            columns: numbers.iter().map(|&group| columns[group] as u32).collect(),
            sizes: numbers.iter().map(|&group| groups.sizes[group]).collect(),
            numbers,
            groups,
        }
    }

    /// The moves in all the groups.
    pub fn moves(&self) -> usize {
        self.sizes.iter().sum::<u32>() as usize
    }

    /// The other moves.
    pub fn loose(&self) -> usize {
        self.groups.group_of.len() - self.moves()
    }

    /// The first move of a group.
    pub fn first(&self, group: usize) -> usize {
        self.groups.firsts[self.numbers[group]]
    }

    /// The moves in a kernel vector.
    pub fn weight_of(&self, vector: u32) -> u32 {
        let held = self.columns.iter().zip(&self.sizes).filter(|(column, _)| holds(vector, **column));
        held.map(|(_, size)| size).sum()
    }

    /// The Walsh coefficient of each kernel vector.
    pub fn walsh_coefficients(&self, biases: &[i32]) -> Vec<i32> {
        let mut coefficients = vec![0; 1 << self.dimension];
        self.columns.iter().zip(biases).for_each(|(&column, bias)| coefficients[column as usize] += bias);
        walsh_hadamard(&mut coefficients);
        coefficients
    }

    /// The shortest solution of a start that has these biases and needs every loose move.
    pub fn shortest(&self, biases: &[i32]) -> Bits {
        let largest =
            self.walsh_coefficients(biases).into_iter().zip(0..).max().map_or(0, |(_, vector)| vector);
        let mut shares = vec![0; self.groups.sizes.len()];
        for (group, &bias) in biases.iter().enumerate() {
            let bias = if holds(largest, self.columns[group]) { -bias } else { bias };
            shares[self.numbers[group]] = (self.sizes[group] as i32 - bias) as u32 / 2;
        }
        take(&self.groups, shares)
    }
}
