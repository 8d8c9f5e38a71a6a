//! The Lotus sweep, `most-work` and random pairs, against one run of a reference sweep.
//!
//! `cargo bench -p trefoil-benches --bench sweep -- PATH/TO/sweep.cpp`, or the path in `TREFOIL_REFERENCE_SWEEP`.
//! The reference is a C++ program that takes a radius and a layout, and prints `histogram` and the layouts at
//! each distance. Without one, only trefoil's own times are shown. Every time is that of a whole process on
//! all cores.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use trefoil_benches::{Fallible, Measured, measure};
use trefoil_control::format_bytes;
use trefoil_lotus::rules::Board;

const TREFOIL: &str = env!("CARGO_BIN_EXE_trefoil-under-test");
const RANDOM_PAIRS: u64 = 201;

fn main() -> Fallible<()> {
    let argument = std::env::args_os().skip(1).find(|argument| argument != "--bench");
    let source = argument.or_else(|| std::env::var_os("TREFOIL_REFERENCE_SWEEP"));
    let (folder, board) = (tempfile::tempdir()?, Board::disc(Board::CLASSIC_RADIUS)?);
    let folder = folder.path();

    let reference = source.map(|source| run_reference(source, &board, folder)).transpose()?;
    let farthest = solve(folder, b"puzzle = \"lotus\"\ntask = \"farthest\"\n")?;
    let most_work = solve(folder, b"puzzle = \"lotus\"\ntask = \"most-work\"\n")?;
    let mut pairs = (0..RANDOM_PAIRS)
        .map(|seed| solve(folder, &random_pair(&board, seed)?))
        .collect::<Fallible<Vec<_>>>()?;
    pairs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

    println!(
        "| run | moves | seconds | peak memory | reference time over this | target |\n| --- | --- | --- | --- | --- | --- |"
    );
    if let Some(reference) = &reference {
        let moves = same_histogram(reference, &farthest)?;
        println!(
            "| reference sweep | {moves} | {:.1} | {} | | |",
            reference.seconds,
            format_bytes(reference.peak_bytes.into())
        );
    }
    for (name, run, target) in [
        ("`farthest`", &farthest, "5"),
        ("`most-work`", &most_work, "0.2"),
        (&format!("median of {RANDOM_PAIRS} random pairs"), &pairs[pairs.len() / 2], "200"),
        ("slowest of them", &pairs[pairs.len() - 1], ""),
    ] {
        let ratio = reference
            .as_ref()
            .map_or(String::new(), |reference| format!("{:.1}", reference.seconds / run.seconds));
        let (moves, memory) = (&run.json()?["value"], format_bytes(run.peak_bytes.into()));
        println!("| {name} | {moves} | {:.3} | {memory} | {ratio} | {target} |", run.seconds);
    }
    Ok(())
}

/// Builds the reference with the flags that its header gives, and sweeps from the diagonal lines.
fn run_reference(source: OsString, board: &Board, folder: &Path) -> Fallible<Measured> {
    let (program, mut build) = (folder.join("sweep"), Command::new("g++"));
    build.args(["-O3", "-march=native", "-fopenmp"]).arg(source).arg("-o").arg(&program);
    measure(build)?;
    let start: String = board.diagonal().into_iter().map(|dir| ['L', 'R', 'V'][dir.index()]).collect();
    let mut sweep = Command::new(program);
    sweep.arg(Board::CLASSIC_RADIUS.to_string()).arg(start);
    measure(sweep)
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

/// The greatest distance, if both programs count the same layouts at every distance.
fn same_histogram(reference: &Measured, ours: &Measured) -> Fallible<usize> {
    let line = reference.output.lines().find_map(|line| line.strip_prefix("histogram "));
    let theirs: Vec<&str> = line.ok_or("the reference printed no histogram")?.split(' ').collect();
    if ours.json()?["solution"]["histogram"] == serde_json::json!(theirs) {
        Ok(theirs.len() - 1)
    } else {
        Err(format!("the histograms differ:\n{}\n{}", reference.output, ours.output).into())
    }
}
