//! A solver of your own as a backend: DPLL, with unit propagation and no learning.

use trefoil::chain::{Chain, Graph};
use trefoil::solver::{BackendError, SatLimits, SatResult, SatSolver};
use trefoil::{Backend, Options, Route, Task};

#[derive(Default)]
struct Dpll {
    clauses: Vec<Vec<i32>>,
}

impl SatSolver for Dpll {
    fn add_clause(&mut self, clause: &[i32]) {
        self.clauses.push(clause.to_vec());
    }

    fn solve(&mut self, assumptions: &[i32], limits: &SatLimits<'_>) -> Result<SatResult, BackendError> {
        let units = Vec::from_iter(assumptions.iter().map(|&lit| vec![lit]));
        // The sets of true literals that are left to try.
        let mut branches = vec![Vec::<i32>::new()];
        while let Some(mut chosen) = branches.pop() {
            if limits.stopped() {
                return Ok(SatResult::Unknown);
            }
            let open = self
                .clauses
                .iter()
                .chain(&units)
                .filter(|clause| !clause.iter().any(|lit| chosen.contains(lit)));
            let free = |clause: &Vec<i32>| {
                Vec::from_iter(clause.iter().copied().filter(|lit| !chosen.contains(&-lit)))
            };
            match open.map(free).min_by_key(Vec::len).as_deref() {
                None => return Ok(SatResult::Satisfiable(chosen)),
                Some([]) => {}
                Some([lit, others @ ..]) => {
                    if !others.is_empty() {
                        branches.push([&chosen[..], &[-lit]].concat());
                    }
                    chosen.push(*lit);
                    branches.push(chosen);
                }
            }
        }
        Ok(SatResult::Unsatisfiable)
    }
}

fn main() -> Result<(), trefoil::Error> {
    let petersen = (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]);
    let chain = Chain::new(Graph::from_pairs(petersen)?);
    let options = Options::new().route(Route::Backend(Backend::custom("dpll", Dpll::default))).pure(true);
    for task in [Task::Path, Task::Cycle] {
        let answer = trefoil::solve(&chain.instance(task)?, &options)?;
        println!("{task}: {}, by {:?}: {:?}", answer.status().name(), answer.proved_by(), answer.solution());
    }
    Ok(())
}
