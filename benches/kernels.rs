//! Times GF(2) elimination and the search for the lightest vector of a coset, on one thread.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::Portfolio;
use trefoil_flips::rules::{Flip, Shape, Task};
use trefoil_gf2::{Bits, Coset, CosetSearch, Echelon};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(0), Control::new());

    println!("| dense elimination | seconds | one pivot at a time | ratio |\n| --- | --- | --- | --- |");
    for size in [1000, 4000, 8000] {
        let rows = random_rows(size, size, &mut rng);
        let (plain, rank) = timed(|| plain_rank(rows.clone()));
        let (tuned, echelon) = timed(|| Echelon::new(rows.clone(), size, &control));
        if echelon?.pivots.len() != rank {
            return Err("the eliminations disagree".into());
        }
        println!("| {size} x {size} | {tuned:.4} | {plain:.4} | {:.1} |", plain / tuned);
    }

    println!("\n| every vector of a random coset | seconds | ns a vector |\n| --- | --- | --- |");
    for (len, dimension) in [(400, 28), (1500, 32), (6000, 30)] {
        let mut basis = random_rows(dimension + 1, len, &mut rng);
        let coset = Coset { offset: basis.swap_remove(0), basis };
        let (seconds, search) = timed(|| {
            CosetSearch::new(&coset, |_| 0, &control)
                .map(|search| search.lightest(None, &control, &|_, _| {}))
        });
        search?;
        println!(
            "| 2^{dimension} of {len} bits | {seconds:.4} | {:.3} |",
            seconds * 1e9 / (dimension as f64).exp2()
        );
    }

    println!("\n| Lights Out | presses | seconds |\n| --- | --- | --- |");
    for side in [39, 61, 65, 79, 119, 999, 1000] {
        let shape = Shape::Grid { rows: side, cols: side, wrap: false };
        let mut starts =
            vec![("all lit", Flip::new(shape.clone(), Some(vec![true; side * side]), None, Task::Solve)?)];
        if side != 79 {
            starts.push(("random", trefoil_flips::generate::random_start(&shape, &mut rng, &control)?));
        }
        for (name, flip) in starts {
            let (seconds, answer) =
                timed(|| Portfolio::direct(&control).solve(&*trefoil_flips::problem(&flip)));
            let answer = answer?;
            let presses =
                answer.value.filter(|_| answer.status.is_proven()).ok_or("a grid was not proven")?;
            println!("| {side} x {side}, {name} | {presses} | {seconds:.4} |");
        }
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn random_rows(count: usize, len: usize, rng: &mut ChaCha8Rng) -> Vec<Bits> {
    (0..count).map(|_| (0..len).map(|_| rng.random::<bool>()).collect()).collect()
}

/// Bit-packed Gauss-Jordan elimination of a square matrix, with no instructions chosen at run time.
fn plain_rank(mut rows: Vec<Bits>) -> usize {
    let mut rank = 0;
    for column in 0..rows.len() {
        let Some(found) = (rank..rows.len()).find(|&row| rows[row].get(column)) else { continue };
        rows.swap(rank, found);
        let pivot = std::mem::take(&mut rows[rank]);
        rows.iter_mut().filter(|row| !row.is_empty() && row.get(column)).for_each(|row| *row ^= &pivot);
        rows[rank] = pivot;
        rank += 1;
    }
    rank
}
