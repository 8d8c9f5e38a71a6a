//! Comparing stored clauses with the model's, up to the order of a sum's inputs of one weight.
//!
//! Stored formulas may have those in any order. Each input is bound to the literal that first stands in its place,
//! which must be an input of the same class that no other is bound to. So the stored clauses bound the same sum.

use std::iter::Peekable;
use std::slice;

use rustc_hash::FxHashSet;
use trefoil_model::Lit;
use trefoil_model::inputs::{Input, Inputs, Occurrence};

pub(super) struct Binding<'a> {
    inputs: &'a [Input],
    /// Those in the clauses still to come.
    occurrences: Peekable<slice::Iter<'a, Occurrence>>,
    /// By input.
    bound: Vec<Option<Lit>>,
    free: FxHashSet<Input>,
}

impl<'a> Binding<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self {
            inputs: &inputs.all,
            occurrences: inputs.occurrences.iter().peekable(),
            bound: vec![None; inputs.all.len()],
            free: inputs.all.iter().copied().collect(),
        }
    }

    /// Whether `stored` is the model's clause `own`, whose index is `clause`. Clauses must come in order.
    pub fn unify(&mut self, clause: usize, own: &[Lit], stored: &[Lit]) -> bool {
        own.len() == stored.len()
            && own.iter().zip(stored).enumerate().all(|(position, (own, stored))| {
                match self.occurrences.next_if(|next| (next.clause, next.position) == (clause, position)) {
                    Some(occurrence) => self.bind(occurrence.input, stored.is(occurrence.is_positive)),
                    None => own == stored,
                }
            })
    }

    fn bind(&mut self, input: usize, lit: Lit) -> bool {
        if self.bound[input].is_none() && self.free.remove(&Input { lit, ..self.inputs[input] }) {
            self.bound[input] = Some(lit);
        }
        self.bound[input] == Some(lit)
    }
}
