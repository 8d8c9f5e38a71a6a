//! Cutting a problem into cubes of like difficulty.
//!
//! A SAT solver works on the heaviest cube for a moment, and its conflicts stand for that cube's work. A conflict at which
//! a choice was made belongs to one side of it, and any other to both. So the best choice to cut by is one that is nearly
//! always made, and as often one way as the other.

use trefoil_answer::Answer;
use trefoil_backends::{Sample, Sampler};
use trefoil_model::Lit;
use trefoil_proof::{Choice, Cube, MAX_CHOICES};

use crate::encoding::worse;
use crate::part::literal;
use crate::{Encoding, Portfolio, Problem, Request, SolveError};

/// The conflicts of one sample.
const CONFLICTS: u64 = 1_000;

struct Leaf {
    cube: Cube,
    /// Its share of the work. That is 0 once a sample has settled it.
    weight: f64,
}

impl Portfolio {
    /// Up to `parts` cubes below `root` that together hold all of it, in order. Only solutions that are better than `best`'s
    /// count as work. If the search is stopped, there are fewer.
    pub fn split<S>(
        &self,
        problem: &dyn Problem<S>,
        root: &[Choice],
        best: &Answer<S>,
        parts: usize,
    ) -> Result<Vec<Cube>, SolveError> {
        let mut leaves = vec![Leaf { cube: root.to_vec(), weight: 1.0 }];
        match self.grow(problem, best, &mut leaves, parts) {
            Ok(()) | Err(SolveError::Stopped(_)) => {}
            Err(error) => return Err(error),
        }
        let mut cubes = Vec::from_iter(leaves.into_iter().map(|leaf| leaf.cube));
        cubes.sort();
        Ok(cubes)
    }

    fn grow<S>(
        &self,
        problem: &dyn Problem<S>,
        best: &Answer<S>,
        leaves: &mut Vec<Leaf>,
        parts: usize,
    ) -> Result<(), SolveError> {
        let request = Request { value: best.value, ..Request::export(self) };
        let Encoding { mut model, choices, scale, .. } = problem.encode_for_parts(&request)?;
        if let Some((sense, value)) = problem.rules().sense().zip(best.value) {
            model.require_value(scale * (value - worse(sense)));
        }
        let mut sampler = Sampler::new(model, &choices, &self.control)?;
        while leaves.len() < parts {
            self.control.report_stage("splitting", leaves.len() as u64, parts as u64);
            // Once all are settled, the largest cube is cut anywhere.
            let order = |a: &&mut Leaf, b: &&mut Leaf| {
                a.weight.total_cmp(&b.weight).then(b.cube.len().cmp(&a.cube.len()))
            };
            let Some(leaf) = leaves
                .iter_mut()
                .filter(|leaf| leaf.cube.len() < choices.len().min(MAX_CHOICES))
                .max_by(order)
            else {
                break;
            };
            let assumptions: Vec<Lit> =
                leaf.cube.iter().map(|&choice| literal(&choices, choice)).collect::<Result<_, _>>()?;
            let sample = match leaf.weight > 0.0 {
                true => sampler.sample(&assumptions, CONFLICTS)?,
                false => Some(Sample::default()),
            };
            let Some((number, [no, yes])) = sample.and_then(|sample| best_cut(&sample, &choices, &leaf.cube))
            else {
                leaf.weight = 0.0;
                continue;
            };
            let cube = [&leaf.cube[..], &[Choice { number, value: true }]].concat();
            let other = Leaf { cube, weight: leaf.weight * yes };
            leaf.cube.push(Choice { number, value: false });
            leaf.weight *= no;
            leaves.push(other);
        }
        Ok(())
    }
}

/// The choice to cut a cube by, and the shares of the work on the side of its no and of its yes.
fn best_cut(sample: &Sample, choices: &[Lit], cube: &[Choice]) -> Option<(u32, [f64; 2])> {
    let open =
        (0..choices.len() as u32).rev().filter(|&number| cube.iter().all(|choice| choice.number != number));
    let shares = open
        .map(|number| (number, [false, true].map(|value| sample.share(choices[number as usize].is(value)))));
    let (number, [no, yes]) = shares.max_by(|a, b| (a.1[0] * a.1[1]).total_cmp(&(b.1[0] * b.1[1])))?;
    Some((number, [1.0 - yes, 1.0 - no]))
}
