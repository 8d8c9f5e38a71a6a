//! NEXUS: blocks of commands, of which those that give trees and name their leaves matter here.

mod taxa;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trefoil_formats::room::{self, Meter};
use trefoil_formats::text::{is_comment, strip_keyword};
use trefoil_formats::{Parsed, fail, quoted};

use super::scanner::Scanner;
use crate::graphs::Graphs;
use crate::named::Named;
use taxa::{Matrix, Translation, normal};

/// The most words that are looked at in a command such as `FORMAT`.
const SETTINGS: usize = 200;

/// Whether the text begins with the format's name, or with a block.
pub(crate) fn opens(text: &str) -> bool {
    let mut scanner = Scanner { rest: text };
    strip_keyword(text.trim_start(), "#nexus").is_some()
        || scanner.skip().is_ok()
            && word(&mut scanner).is_ok_and(|word| word.eq_ignore_ascii_case("begin"))
            && word(&mut scanner).is_ok_and(|block| !block.is_empty())
            && scanner.eat(';')
}

fn word<'a>(scanner: &mut Scanner<'a>) -> Parsed<Cow<'a, str>> {
    scanner.word(|c| c.is_whitespace() || "[;,=(*".contains(c))
}

/// The words of the rest of a command, as they are compared.
fn words(scanner: &mut Scanner) -> Parsed<Vec<String>> {
    let mut words = Vec::new();
    while let Some(word) = scanner.next_in_command()?.filter(|_| words.len() < SETTINGS) {
        words.push(normal(&word));
    }
    Ok(words)
}

/// The block being read.
#[derive(Default)]
struct Block<'a> {
    kind: Option<String>,
    title: Option<String>,
    /// The taxa that it lists.
    taxa: Option<Named>,
    matrix: Matrix,
    /// The earlier block whose taxa it uses, if it says.
    link: Option<usize>,
    translation: Translation<'a>,
}

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>) -> Parsed<()> {
    graphs.noun = "tree";
    let mut scanner = Scanner { rest: strip_keyword(text.trim_start(), "#nexus").unwrap_or(text) };
    // The taxa of each block that lists some, and their places by the blocks' titles.
    let (mut listed, mut titled) = (Vec::<Named>::new(), FxHashMap::default());
    let (mut block, mut meter) = (Block::default(), Meter::default());
    loop {
        scanner.skip()?;
        let here = scanner.rest;
        if here.is_empty() {
            return Ok(());
        }
        let command = if here.starts_with(char::is_alphabetic) {
            word(&mut scanner)?.to_ascii_lowercase()
        } else {
            String::new()
        };
        let is_statement = command == "begin"
            || block.kind.is_some() && !is_comment(here)
            || command == "tree" && has_tree(scanner.rest);
        if !is_statement {
            // Prose between blocks and comments in other styles have no `;` to end them.
            let ends = |c| c == '\n' || !is_comment(here) && (c == ';' || c == '[');
            scanner.rest = here.trim_start_matches(|c| !ends(c)).trim_start_matches(';');
            continue;
        }
        match (block.kind.as_deref(), command.as_str()) {
            (_, "begin" | "end" | "endblock") => {
                let Block { title, taxa, .. } = std::mem::take(&mut block);
                meter.spend(1024)?;
                if let Some(taxa) = taxa {
                    titled.extend(title.map(|title| (title, listed.len())));
                    room::push(&mut listed, taxa)?;
                }
                block.kind =
                    (command == "begin").then(|| word(&mut scanner)).transpose()?.map(|kind| normal(&kind));
            }
            (_, "title") => block.title = Some(words(&mut scanner)?.join(" ")),
            (Some("taxa" | "data" | "characters"), "taxlabels") => {
                block.taxa = Some(taxa::list(&mut scanner)?)
            }
            (Some("data" | "characters"), "dimensions" | "format") => {
                block.matrix.describe(&words(&mut scanner)?)
            }
            // A matrix lists taxa of its own, unless it only repeats those of a block above.
            (Some(kind @ ("data" | "characters")), "matrix") if block.taxa.is_none() => {
                let is_new = |taxa: &Named| {
                    listed.last().is_none_or(|last| kind == "data" && last.find(taxa.name(0)).is_none())
                };
                block.taxa = block.matrix.taxa(scanner.rest)?.filter(is_new);
            }
            (Some("trees" | "networks"), "link") => {
                if let Some([_, title]) = words(&mut scanner)?.windows(2).find(|pair| pair[0] == "taxa") {
                    block.link = titled.get(title).copied();
                    if block.link.is_none() && listed.len() > 1 {
                        fail!(here, "no block of taxa above has the title {}", quoted(title));
                    }
                }
            }
            (Some("trees" | "networks"), "translate") => block.translation.read(&mut scanner)?,
            (Some("trees") | None, "tree" | "utree") | (Some("networks"), "network") => {
                let name = tree_name(&mut scanner)?;
                let taxa = block.link.map_or(listed.last(), |link| listed.get(link));
                if block.link.is_none() && listed.len() > 1 {
                    graphs.notes.push("no `LINK` says which block of taxa is meant; took the last".into());
                }
                let tree = scanner.tree(&|label| block.translation.full_name(label, taxa), &mut graphs.notes);
                graphs.add(here, Some(&*name).filter(|name| !name.is_empty()), tree)?;
            }
            _ => {}
        }
        scanner.skip_command()?;
    }
}

/// Whether the line goes on like a `TREE` command.
fn has_tree(rest: &str) -> bool {
    rest.split(['\n', ';', '[']).next().is_some_and(|line| line.contains('='))
}

/// Reads `* name =`, where the star marks a default tree.
fn tree_name<'a>(scanner: &mut Scanner<'a>) -> Parsed<Cow<'a, str>> {
    scanner.eat('*');
    scanner.skip()?;
    let name = scanner.word(|c| "[;=(".contains(c))?;
    if !scanner.eat('=') {
        fail!(scanner.rest, "expected `=` after the tree's name, found {}", Scanner::found(scanner.rest));
    }
    Ok(name)
}
