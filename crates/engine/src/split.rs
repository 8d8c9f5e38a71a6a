//! Cutting a problem into cubes of like difficulty.

use trefoil_answer::Answer;
use trefoil_backends::{Sample, Sampler};
use trefoil_model::Lit;
use trefoil_proof::{Choice, Cube};

use crate::encoding::worse;
use crate::part::literal;
use crate::{Encoding, Portfolio, Problem, Purpose, Request, SolveError};

fn env(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

struct Leaf {
    cube: Cube,
    /// Its share of the work.
    weight: f64,
}

impl Portfolio {
    /// Up to `parts` cubes below `root` that together hold all of it. Only solutions that are better than `best`'s count
    /// as work. If the search is stopped, there are fewer.
    pub fn split<S>(
        &self,
        problem: &dyn Problem<S>,
        root: &[Choice],
        best: &Answer<S>,
        parts: usize,
    ) -> Result<Vec<Cube>, SolveError> {
        let request = Request { purpose: Purpose::Pure, value: best.value, ..Request::export(self) };
        let Encoding { mut model, choices, scale, .. } = problem.encode(&request)?;
        if let Some((sense, value)) = problem.rules().sense().zip(best.value) {
            model.require_value(scale * (value - worse(sense)));
        }
        let mut sampler = Sampler::new(model, &choices, &self.control)?;
        let (mut open, mut whole) = (vec![Leaf { cube: root.to_vec(), weight: 1.0 }], Vec::new());
        while open.len() + whole.len() < parts
            && let Some(heaviest) =
                (0..open.len()).rev().max_by(|&a, &b| open[a].weight.total_cmp(&open[b].weight))
        {
            self.control.report_stage("splitting", (open.len() + whole.len()) as u64, parts as u64);
            let Leaf { cube, weight } = open.remove(heaviest);
            let assumptions: Vec<Lit> =
                cube.iter().map(|&choice| literal(&choices, choice)).collect::<Result<_, _>>()?;
            let sample = sampler.sample(&assumptions, env("CONF", 1000.0) as u64)?;
            let Some((number, shares)) = best_cut(sample.as_ref(), &choices, &cube) else {
                whole.push(cube);
                continue;
            };
            if env("LOG", 0.0) > 0.0 {
                eprintln!("{} {weight:.4} {number} {shares:.2?}", cube.len());
            }
            let child = |(value, share): (bool, f64)| Leaf {
                cube: [&cube[..], &[Choice { number, value }]].concat(),
                weight: weight * share,
            };
            open.extend([false, true].into_iter().zip(shares).map(child));
        }
        whole.extend(open.into_iter().map(|leaf| leaf.cube));
        whole.sort();
        Ok(whole)
    }
}

fn best_cut(sample: Option<&Sample>, choices: &[Lit], cube: &[Choice]) -> Option<(u32, [f64; 2])> {
    let open = (0..choices.len() as u32).filter(|&number| cube.iter().all(|choice| choice.number != number));
    let Some(sample) = sample else { return open.map(|number| (number, [1e-3; 2])).next() };
    let share = |lit: Lit| (sample.counts[lit.code()] as f64 + 1.0) / (sample.backtracks as f64 + 2.0);
    let shares =
        open.map(|number| (number, [false, true].map(|value| share(choices[number as usize].is(value)))));
    let (number, [no, yes]) = shares.max_by(|a, b| (a.1[0] * a.1[1]).total_cmp(&(b.1[0] * b.1[1])))?;
    Some((number, [1.0 - yes, 1.0 - no]))
}
