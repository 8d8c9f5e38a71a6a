//! Hall's bound on degree equations keeps every solution's cost, and is the bound of the linear relaxation.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_model::presolve::Presolved;
use trefoil_model::{Assignment, Lit, Model};

const PRICE: i32 = 3;

/// Each vertex has two edges or units of slack, and slack has a price.
struct Degrees {
    model: Model,
    edges: Vec<([usize; 2], Lit)>,
    slack: Vec<[Lit; 2]>,
}

impl Degrees {
    fn new(vertices: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut model = Model::new();
        let edges = Vec::from_iter(edges.into_iter().map(|ends| (ends, model.var())));
        let slack = Vec::from_iter((0..vertices).map(|_| [model.var(), !model.var()]));
        for (vertex, own) in slack.iter().enumerate() {
            let taken = edges.iter().filter(|(ends, _)| ends.contains(&vertex)).map(|edge| edge.1);
            model.count(taken.chain(*own), 2..=2);
        }
        model.minimize(slack.iter().flatten().map(|&lit| (PRICE, lit)), 5);
        Self { model, edges, slack }
    }

    fn presolved(&self) -> (Presolved, bool) {
        let mut presolved = Presolved::new(&self.model, true, &Control::new()).unwrap();
        let shifted = presolved.shift_costs(&Control::new()).unwrap();
        (presolved, shifted)
    }

    fn random_solution(&mut self, rng: &mut ChaCha8Rng) -> Assignment {
        let (mut spare, mut lits) = (vec![2; self.slack.len()], Vec::new());
        self.edges.shuffle(rng);
        for &(ends, lit) in &self.edges {
            let taken = ends.iter().all(|&end| spare[end] > 0) && rng.random_bool(0.8);
            ends.iter().for_each(|&end| spare[end] -= usize::from(taken));
            lits.push(lit.is(taken));
        }
        let slack = self.slack.iter().zip(spare).flat_map(|([a, b], left)| [a.is(left > 0), b.is(left > 1)]);
        lits.into_iter().chain(slack).collect()
    }
}

#[test]
fn no_solution_changes_its_cost() {
    let (mut rng, mut shifts) = (ChaCha8Rng::seed_from_u64(0), 0);
    for _ in 0..200 {
        let (hubs, vertices) = (rng.random_range(4..16), rng.random_range(20..50));
        let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut degrees = Degrees::new(
            vertices,
            pairs.filter(|&[a, _]| rng.random_bool(if a < hubs { 0.25 } else { 0.01 })),
        );
        let (presolved, shifted) = degrees.presolved();
        shifts += usize::from(shifted);
        for _ in 0..5 {
            let solution = degrees.random_solution(&mut rng);
            assert!(degrees.model.is_satisfied_by(&solution));
            let parts = presolved.parts.iter().enumerate();
            let costs =
                parts.map(|(number, part)| part.value(&presolved.restrict(&solution, number).unwrap()));
            assert_eq!(presolved.constant + costs.sum::<i64>(), degrees.model.value(&solution));
        }
    }
    assert!((50..200).contains(&shifts), "{shifts}");
}

#[test]
fn the_constant_is_the_slack_that_many_hubs_force() {
    for (hubs, others, slack) in [(8, 20, 24), (12, 13, 2), (12, 12, 0), (7, 20, 0)] {
        let edges = (0..hubs).flat_map(|hub| (hubs..hubs + others).map(move |other| [hub, other]));
        let (presolved, shifted) = Degrees::new(hubs + others, edges).presolved();
        assert_eq!(
            (presolved.constant, shifted),
            (5 + slack * i64::from(PRICE), slack > 0),
            "{hubs} {others}"
        );
    }
}
