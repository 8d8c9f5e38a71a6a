//! The inputs of the weighted sums in a certificate.
//!
//! rustsat takes a sum's terms in the order of a hash map, which differs between processors and between versions
//! of its hasher. That order decides only which of the inputs of one weight stands where. So a sum is encoded on
//! placeholders, and those of each weight become its terms in the order in which the clauses first mention them.

use crate::{Clauses, Lit};

/// The inputs of weighted sums, and where the clauses mention them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Those of every sum.
    pub all: Vec<Input>,
    /// In the order of the clauses and their literals.
    pub occurrences: Vec<Occurrence>,
}

/// A term of a totalizer, or one binary digit of a term of an adder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// Shared by the inputs that have one weight in one sum. Permuting those leaves the sum as it is.
    pub class: usize,
    /// What is counted.
    pub lit: Lit,
}

/// A literal of a clause that stands for an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// The clause's index.
    pub clause: usize,
    /// The literal's index in the clause.
    pub position: usize,
    /// The index in [`Inputs::all`].
    pub input: usize,
    /// Whether it is the input itself and not its negation.
    pub is_positive: bool,
}

impl Inputs {
    /// Appends `template` to `clauses`. Its first variables are placeholders with the weights of `terms`, which are
    /// sorted by weight. Its others become new variables, from `first_new`.
    pub(crate) fn instantiate(
        &mut self,
        template: &Clauses,
        terms: &[(i64, Lit)],
        first_new: usize,
        clauses: &mut Clauses,
    ) {
        let first_input = self.all.len();
        let class_of = |at: usize| terms.partition_point(|term| term.0 < terms[at].0);
        self.all
            .extend((0..terms.len()).map(|at| Input { class: first_input + class_of(at), lit: terms[at].1 }));
        // The term of each placeholder, and for each class its first term that is not yet taken.
        let (mut chosen, mut next) = (vec![None; terms.len()], Vec::from_iter(0..terms.len()));
        for lits in template.iter() {
            let clause = clauses.len();
            clauses.push(lits.iter().enumerate().map(|(position, lit)| {
                let is_positive = lit.is_positive();
                let Some(choice) = chosen.get_mut(lit.index()) else {
                    return Lit::new(first_new + lit.index() - terms.len(), is_positive);
                };
                let at = *choice.get_or_insert_with(|| {
                    let next = &mut next[class_of(lit.index())];
                    std::mem::replace(next, *next + 1)
                });
                self.occurrences.push(Occurrence { clause, position, input: first_input + at, is_positive });
                terms[at].1.is(is_positive)
            }));
        }
    }
}
