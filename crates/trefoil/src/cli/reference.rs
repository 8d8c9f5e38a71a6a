//! The commands that print something fixed: backends, examples, schemas, completions and the manual page.

use std::path::PathBuf;

use clap::{Command, Subcommand, ValueEnum};
use clap_complete::Shell;
use serde_json::json;
use trefoil::{Error, examples, files, schema};

use super::args::{BackendName, name_of};
use super::console::Console;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Schema {
    /// Instance files, in TOML or JSON
    Instance,
    /// The answers of `solve --json`
    Answer,
}

#[derive(Subcommand)]
pub(super) enum Reference {
    /// List the backends of this build
    Backends {
        /// Print one JSON object for each
        #[arg(long)]
        json: bool,
    },
    /// Print an example instance, or list them all
    #[command(after_help = "Example:\n  trefoil example wheel | trefoil solve -")]
    Example {
        /// Which one
        name: Option<String>,
    },
    /// Print the JSON Schema of instances or of answers
    Schema {
        /// Which one
        #[arg(value_enum, ignore_case = true)]
        of: Schema,
    },
    /// Print a script that completes trefoil's commands in a shell
    #[command(
        after_help = "Example:\n  trefoil completions bash > ~/.local/share/bash-completion/completions/trefoil"
    )]
    Completions {
        /// The shell
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  trefoil man | man -l -\n  trefoil man -o ~/.local/share/man/man1")]
    Man {
        /// Write a page for each command into this folder
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

impl Reference {
    /// `command` is the whole command line, which completions and the manual describe.
    pub fn run(&self, console: &Console, mut command: Command) -> Result<(), Error> {
        match self {
            Self::Backends { json } => backends(console, *json),
            Self::Example { name: Some(name) } => {
                let text = examples::named(name)?;
                console.print(|out| out.write_all(text.as_bytes()))
            }
            Self::Example { name: None } => console.print(|out| {
                examples::all().try_for_each(|(name, text)| {
                    writeln!(out, "{}", format!("{name:24}{}", summary(text)).trim_end())
                })
            }),
            Self::Schema { of: Schema::Instance } => {
                console.print(|out| writeln!(out, "{}", schema::instance()))
            }
            Self::Schema { of: Schema::Answer } => console.print(|out| writeln!(out, "{}", schema::answer())),
            Self::Completions { shell } => {
                // The generator panics on a failed write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut command, "trefoil", &mut script);
                console.print(|out| out.write_all(&script))
            }
            Self::Man { output } => man(console, command, output.as_ref()),
        }
    }
}

fn backends(console: &Console, json: bool) -> Result<(), Error> {
    let present = BackendName::value_variants()
        .iter()
        .filter(|backend| backend.route(Some(("any", Default::default()))).is_ok());
    console.print(|out| {
        present.copied().try_for_each(|backend| {
            let help = backend
                .to_possible_value()
                .and_then(|value| value.get_help().map(ToString::to_string))
                .unwrap_or_default();
            let name = name_of(backend);
            if json {
                writeln!(out, "{}", json!({ "backend": name, "description": help }))
            } else {
                writeln!(out, "{name:10}{help}")
            }
        })
    })
}

/// The first sentence of an example's opening comment.
fn summary(text: &str) -> &str {
    let comment = text.lines().take(3).find_map(|line| {
        ["# ", "c ", "// ", "[", "COMMENT : ", "% ", "<!-- ", "  \"title\": \""]
            .iter()
            .find_map(|mark| line.strip_prefix(mark))
    });
    comment
        .and_then(|comment| comment.split_inclusive(". ").next())
        .unwrap_or_default()
        .trim_end_matches([']', '"', ','])
}

fn man(console: &Console, command: Command, folder: Option<&PathBuf>) -> Result<(), Error> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = folder else { return console.print(|out| clap_mangen::Man::new(command).render(out)) };
    files::create_folder(folder)?;
    command.get_subcommands().chain([&command]).try_for_each(|command| {
        let page = clap_mangen::Man::new(command.clone());
        console.write_to(Some(&folder.join(page.get_filename())), |out| page.render(out))
    })
}
