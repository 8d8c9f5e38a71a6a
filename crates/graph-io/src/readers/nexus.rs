//! NEXUS: blocks of commands, of which `TREE`, `TRANSLATE` and `TAXLABELS` matter here.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trefoil_formats::room::{self, Meter};
use trefoil_formats::text::{is_comment, strip_keyword};
use trefoil_formats::{Parsed, fail};

use super::newick::Scanner;
use crate::graphs::Graphs;
use crate::named::Named;

/// The longest name of a taxon. Each use copies it, so a long one could blow a small file up.
const MAX_NAME_BYTES: usize = 1000;

/// Whether the text begins a block.
pub(crate) fn opens(text: &str) -> bool {
    let mut scanner = Scanner { rest: text };
    scanner.skip().is_ok()
        && word(&mut scanner).is_ok_and(|word| word.eq_ignore_ascii_case("begin"))
        && word(&mut scanner).is_ok_and(|block| !block.is_empty())
        && scanner.eat(';')
}

fn word<'a>(scanner: &mut Scanner<'a>) -> Parsed<Cow<'a, str>> {
    scanner.word(|c| c.is_whitespace() || "[;,=(".contains(c))
}

/// What the short labels of leaves stand for.
#[derive(Default)]
struct Taxa<'a> {
    listed: Named,
    translated: FxHashMap<Cow<'a, str>, Cow<'a, str>>,
    meter: Meter,
}

impl<'a> Taxa<'a> {
    /// A label is a key of the `TRANSLATE` table, else a taxon's name, else a taxon's number.
    fn full_name(&self, label: &str) -> Option<&str> {
        if let Some(name) = self.translated.get(label) {
            return Some(name);
        }
        let number = label.parse::<u32>().ok()?.checked_sub(1)?;
        ((number as usize) < self.listed.count() && self.listed.find(label).is_none())
            .then(|| self.listed.name(number))
    }

    fn list(&mut self, scanner: &mut Scanner<'a>) -> Parsed<()> {
        self.listed = Named::default();
        while !scanner.rest.is_empty() && !scanner.eat(';') {
            let name = taxon(scanner, |c| c.is_whitespace() || "[;".contains(c))?;
            self.listed.vertex(&name)?;
        }
        Ok(())
    }

    fn translate(&mut self, scanner: &mut Scanner<'a>) -> Parsed<()> {
        while !scanner.eat(';') {
            let here = scanner.rest;
            let (key, name) = (word(scanner)?, taxon(scanner, |c| "[;,\n".contains(c))?);
            if key.is_empty() || name.is_empty() || !(scanner.eat(',') || scanner.rest.starts_with(';')) {
                fail!(
                    here,
                    "expected a key, a name and `,` or `;` in `TRANSLATE`, found {}",
                    Scanner::found(here)
                );
            }
            if self.translated.len() == self.translated.capacity() {
                room::ensure(self.translated.len(), 128)?;
            }
            self.meter.spend(64 + name.len())?;
            self.translated.insert(key, name);
            scanner.skip()?;
        }
        Ok(())
    }
}

fn taxon<'a>(scanner: &mut Scanner<'a>, ends: impl Fn(char) -> bool) -> Parsed<Cow<'a, str>> {
    let here = scanner.rest;
    let name = scanner.word(ends)?;
    if name.len() > MAX_NAME_BYTES {
        fail!(here, "a taxon's name can have at most {MAX_NAME_BYTES} bytes; is a quote missing?");
    }
    Ok(name)
}

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>) -> Parsed<()> {
    graphs.noun = "tree";
    let mut scanner = Scanner { rest: strip_keyword(text.trim_start(), "#nexus").unwrap_or(text) };
    let (mut taxa, mut block) = (Taxa::default(), None);
    loop {
        scanner.skip()?;
        let here = scanner.rest;
        if here.is_empty() {
            return Ok(());
        }
        let after = here.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let command = here[..here.len() - after.len()].to_ascii_lowercase();
        let is_statement = command == "begin"
            || block.is_some() && !is_comment(here)
            || command == "tree" && has_tree(after);
        if !is_statement {
            // Prose between blocks and comments in other styles have no `;` to end them.
            let ends = |c| c == '\n' || !is_comment(here) && (c == ';' || c == '[');
            scanner.rest = here.trim_start_matches(|c| !ends(c)).trim_start_matches(';');
            continue;
        }
        scanner.rest = after;
        scanner.skip()?;
        match (block.as_deref(), command.as_str()) {
            (_, "begin") => {
                block = Some(word(&mut scanner)?.to_ascii_lowercase());
                taxa.translated = FxHashMap::default();
            }
            (_, "end" | "endblock") => block = None,
            (Some("taxa" | "data"), "taxlabels") => {
                taxa.list(&mut scanner)?;
                continue;
            }
            (Some("trees"), "translate") => {
                taxa.translate(&mut scanner)?;
                continue;
            }
            (Some("trees") | None, "tree" | "utree") => {
                let name = tree_name(&mut scanner)?;
                graphs.add(
                    here,
                    Some(&*name).filter(|name| !name.is_empty()),
                    scanner.tree(&|label| taxa.full_name(label)),
                )?;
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
