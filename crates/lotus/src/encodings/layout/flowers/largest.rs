//! A lower limit on the largest number of dependents: one tree is marked, and its flowers are counted.

use trefoil_control::Control;
use trefoil_engine::SolveError;
use trefoil_model::{Lit, Model};

use super::pointers::{Pointers, Total};
use crate::methods::layouts::shape::{Component, components};
use crate::rules::{Board, Dir, Measures};

pub(super) struct Largest {
    /// Each component, and the literal that says that the marked tree lies in it.
    components: Vec<(Component, Lit)>,
    /// By peg: it lies in the marked tree.
    marked: Vec<Lit>,
    /// By peg: it lies in the marked tree's component, but not in the tree.
    missed: Vec<Lit>,
    /// Each peg that may be the marked tree's root, with the literal that says so.
    roots: Vec<(usize, Lit)>,
}

impl Largest {
    pub fn new(model: &mut Model, pointers: &Pointers<'_>, control: &Control) -> Result<Self, SolveError> {
        let board = pointers.space.board;
        let marked: Vec<Lit> = (0..board.len()).map(|_| model.var()).collect();
        let missed: Vec<Lit> = (0..board.len()).map(|_| model.var()).collect();
        let components: Vec<_> =
            components(board).into_iter().map(|component| (component, model.var())).collect();
        model.count(components.iter().map(|&(_, chosen)| chosen), 1..=1);
        let mut roots = Vec::new();
        for (component, chosen) in &components {
            for &peg in &component.pegs {
                control.check_every(peg)?;
                model.count([marked[peg], missed[peg], !*chosen], 1..=1);
                for (other, lit) in pointers.incoming(peg) {
                    model.clause([!lit, !marked[other], marked[peg]]);
                    model.clause([!lit, !marked[peg], marked[other]]);
                }
                // Under a third of a turn, a flower's images lie in other trees.
                if let [_, (image, _), _] = pointers.space.orbit(peg, Dir::LEFT).collect::<Vec<_>>()[..] {
                    model.clause([!marked[peg], !marked[image]]);
                }
                if pointers.outwards(peg).next().is_some() {
                    let root = model.var();
                    pointers.outwards(peg).for_each(|lit| model.clause([!lit, !marked[peg], root]));
                    roots.push((peg, root));
                }
            }
        }
        model.count(roots.iter().map(|&(_, root)| root), ..=1);
        Ok(Self { components, marked, missed, roots })
    }

    /// The dependents of the marked tree's root.
    pub fn dependents(&self) -> Total {
        let most = self.components.iter().map(|(component, _)| component.size()).max().unwrap_or(0);
        let smaller =
            self.components.iter().map(|(component, chosen)| ((component.size() - most) as i32, *chosen));
        (most - 1, smaller.chain(self.missed.iter().map(|&missed| (-1, missed))).collect())
    }

    /// The true literals of a layout, with its largest tree marked.
    pub fn values(&self, board: &Board, layout: &[Dir], measures: &Measures) -> Vec<Lit> {
        let top = measures.each.iter().position(|&each| each == measures.dependents).unwrap_or(0);
        let (mut inside, mut waiting) = (vec![false; board.len()], vec![top]);
        while let Some(peg) = waiting.pop() {
            inside[peg] = true;
            waiting.extend(board.blockers(layout, peg));
        }
        let mut values: Vec<Lit> = self.roots.iter().map(|&(peg, root)| root.is(peg == top)).collect();
        for (component, chosen) in &self.components {
            let here = component.pegs.contains(&top);
            values.push(chosen.is(here));
            for &peg in &component.pegs {
                values.extend([self.marked[peg].is(inside[peg]), self.missed[peg].is(here && !inside[peg])]);
            }
        }
        values
    }
}
