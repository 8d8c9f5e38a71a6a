//! A puzzle of your own: the fewest queens that attack or hold every square, none attacking another.

use trefoil::model::Model;
use trefoil::problem::{self, Encoding, Incumbent, Method, Problem, Step};
use trefoil::{Claim, ModelFormat, Options};

/// A board of this side. A solution is the rows and columns of its queens.
struct Queens(i32);
type Squares = Vec<(i32, i32)>;

impl Queens {
    fn squares(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.0 * self.0).map(|at| (at / self.0, at % self.0))
    }
}

fn reaches(a: (i32, i32), b: (i32, i32)) -> bool {
    a.0 == b.0 || a.1 == b.1 || (a.0 - b.0).abs() == (a.1 - b.1).abs()
}

impl Problem for Queens {
    type Solution = Squares;

    fn name(&self) -> &str {
        "queens"
    }

    fn replay(&self, queens: &Squares) -> Result<i64, String> {
        let reached = |square| queens.iter().filter(|&&queen| reaches(queen, square)).count();
        let is_peaceful = |&queen| self.squares().any(|square| square == queen) && reached(queen) == 1;
        match self.squares().find(|&square| reached(square) == 0) {
            Some(square) => Err(format!("no queen reaches {square:?}")),
            None if queens.iter().all(is_peaceful) => Ok(queens.len() as i64),
            None => Err("a queen is attacked, or off the board".into()),
        }
    }

    fn encode(&self) -> Encoding<'_, Squares> {
        let mut model = Model::new();
        let squares =
            Vec::from_iter(self.squares().map(|at| (at, model.named_var(format!("queen on {at:?}")))));
        for &((row, col), _) in &squares {
            let lines = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(down, right)| {
                let on_line = squares.iter().filter(move |((r, c), _)| (r - row) * right == (c - col) * down);
                on_line.map(|square| square.1)
            });
            model.clause(lines.clone().into_iter().flatten());
            lines.into_iter().for_each(|line| model.count(line, ..=1));
        }
        model.minimize(squares.iter().map(|square| (1, square.1)), 0);
        Encoding::new(model, squares.iter().map(|square| square.1).collect(), move |assignment| {
            squares.iter().filter(|square| assignment[square.1]).map(|square| square.0).collect()
        })
    }

    fn methods(&self) -> Vec<Box<dyn Method<Squares> + '_>> {
        vec![Box::new(|_, incumbent: &Incumbent<Squares>| {
            incumbent.offer(self.squares().fold(Vec::new(), |mut queens, square| {
                queens.extend(queens.iter().all(|&queen| !reaches(queen, square)).then_some(square));
                queens
            }));
            Step::Finished
        })]
    }
}

fn main() -> Result<(), trefoil::Error> {
    let (queens, proof) = (Queens(6), std::env::temp_dir().join(format!("queens-{}", std::process::id())));
    let options = Options::new().certificate(&proof);
    let answer = problem::solve(&queens, &options)?;
    println!("{}: {:?}, certified in {}", answer.status.name(), answer.solution, proof.display());

    assert_eq!(problem::check(&queens, answer.solution, &options)?.claim, Some(Claim::Confirmed));
    let file = problem::export(&queens, ModelFormat::Lp, None, &options)?.to_string();
    println!("as an LP file, the model has {} lines", file.lines().count());
    Ok(())
}
