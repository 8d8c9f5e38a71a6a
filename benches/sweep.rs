//! The Lotus sweep, `most-work` and random pairs, on the classic board. Every time is that of a whole process on
//! all cores.

use std::fs;
use std::path::Path;
use std::process::Command;

use trefoil_benches::{Fallible, Measured, measure};
use trefoil_control::format_bytes;
use trefoil_lotus::rules::Board;

const TREFOIL: &str = env!("CARGO_BIN_EXE_trefoil-under-test");
const RANDOM_PAIRS: u64 = 201;

fn main() -> Fallible<()> {
    let (folder, board) = (tempfile::tempdir()?, Board::disc(Board::CLASSIC_RADIUS)?);
    let folder = folder.path();

    let farthest = solve(folder, b"puzzle = \"lotus\"\ntask = \"farthest\"\n")?;
    let most_work = solve(folder, b"puzzle = \"lotus\"\ntask = \"most-work\"\n")?;
    let mut pairs = (0..RANDOM_PAIRS)
        .map(|seed| solve(folder, &random_pair(&board, seed)?))
        .collect::<Fallible<Vec<_>>>()?;
    pairs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

    println!("| run | moves | seconds | peak memory |\n| --- | --- | --- | --- |");
    for (name, run) in [
        ("`farthest`", &farthest),
        ("`most-work`", &most_work),
        (&format!("median of {RANDOM_PAIRS} random pairs"), &pairs[pairs.len() / 2]),
        ("slowest of them", &pairs[pairs.len() - 1]),
    ] {
        let (moves, memory) = (&run.json()?["value"], format_bytes(run.peak_bytes.into()));
        println!("| {name} | {moves} | {:.3} | {memory} |", run.seconds);
    }
    Ok(())
}

/// Solves an instance, which has to be proven.
fn solve(folder: &Path, instance: &[u8]) -> Fallible<Measured> {
    let (file, mut command) = (folder.join("instance.toml"), Command::new(TREFOIL));
    fs::write(&file, instance)?;
    command.args(["solve", "--json"]).arg(file);
    let run = measure(command)?;
    if run.json()?["status"] == "optimal" {
        Ok(run)
    } else {
        Err(format!("not proven: {}", run.output).into())
    }
}

/// The file of a uniformly random start and goal.
fn random_pair(board: &Board, seed: u64) -> Fallible<Vec<u8>> {
    let mut rng = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
    let mut file = "puzzle = \"lotus\"\n".to_owned();
    for key in ["start", "goal"] {
        let layout =
            trefoil_lotus::generate::random_layout(board, &mut rng, &trefoil_control::Control::new())?;
        file += &format!(
            "{key} = \"\"\"\n{}\n\"\"\"\n",
            trefoil_lotus::files::layout_rows(board, &layout).join("\n")
        );
    }
    Ok(file.into_bytes())
}
