//! The command line: one file for each command, and the exit status in one place.
//!
//! It uses the library as any other program would. The test `architecture` compiles it outside this crate.

mod args;
mod certificates;
mod check;
mod compare;
mod console;
mod export;
mod generate;
mod import;
mod input;
mod merge;
mod paths;
mod play;
mod printing;
mod progress;
mod questions;
mod reference;
mod show;
mod solve;
mod split;
mod stream;
mod table;
mod tuning;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use trefoil::system::{economise_address_space, set_memory_limit};

use console::Console;

const AFTER_HELP: &str = "\
Examples:
  trefoil example wheel | trefoil solve -
  trefoil solve board.toml --certificate proof --json > answer.json
  trefoil check board.toml answer.json --certificate proof
  trefoil solve --task cover --time-limit 1m graph.col
  trefoil generate lotus --extremal max-independent --all -o layouts

Exit status:
  0  every instance ran to an answer or to its limit
  1  an answer failed its check, or two methods disagree
  2  bad input or usage, a refusal, or a failure to read, write or run
  130  Ctrl-C left work undone";

/// Proven answers to the wheel and Lights Out, 25 Lotus Flowers, and Bob's chain.
#[derive(Parser)]
#[command(name = "trefoil", bin_name = "trefoil", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The most memory to use, such as 2GB, in place of what the system reports
    #[arg(long, global = true, value_name = "SIZE", value_parser = args::parse_memory, help_heading = "Limits")]
    memory_limit: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Table(table::Table),
    Check(check::Check),
    Split(split::Split),
    Merge(merge::Merge),
    Show(show::Show),
    Play(play::Play),
    Export(export::Export),
    Import(import::Import),
    Compare(Box<compare::Compare>),
    Generate(generate::Generate),
    Questions(questions::Questions),
    #[command(flatten)]
    Reference(reference::Reference),
}

/// Runs the `trefoil` command on this process's arguments. It is for `main`, before any thread has started.
pub fn run_command_line() -> ExitCode {
    run(Cli::parse(), Vec::new()).into()
}

/// The same within another program, such as Python. `launcher` is the command line that starts `trefoil` again, and
/// `arguments` follow it. Returns the exit status.
pub fn run_hosted_command_line(launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    run(Cli::parse_from(std::iter::once("trefoil".into()).chain(arguments)), launcher)
}

fn run(cli: Cli, launcher: Vec<OsString>) -> u8 {
    if let Some(bytes) = cli.memory_limit {
        set_memory_limit(bytes);
    }
    economise_address_space();
    forget_cadical_variables();
    let console = Console::new(launcher);
    let result = match &cli.command {
        Command::Solve(command) => command.run(&console),
        Command::Table(command) => command.run(&console),
        Command::Check(command) => command.run(&console),
        Command::Split(command) => command.run(&console),
        Command::Merge(command) => command.run(&console),
        Command::Show(command) => command.run(&console),
        Command::Play(command) => command.run(&console),
        Command::Export(command) => command.run(&console),
        Command::Import(command) => command.run(&console),
        Command::Compare(command) => command.run(&console),
        Command::Generate(command) => command.run(&console),
        Command::Questions(command) => command.run(&console),
        Command::Reference(command) => command.run(&console, Cli::command()),
    };
    if let Err(error) = result {
        console.fail(&error);
    }
    console.status()
}

/// CaDiCaL takes options from the environment, and so would an outside solver that is built on it.
#[allow(unsafe_code, reason = "the environment can be changed only while there is one thread")]
fn forget_cadical_variables() {
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CADICAL")) {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::remove_var(name) };
    }
}
