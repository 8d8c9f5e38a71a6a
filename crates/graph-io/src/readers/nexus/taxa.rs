//! What the short labels of a NEXUS tree's leaves stand for.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trefoil_formats::room::{self, Meter};
use trefoil_formats::{Parsed, fail};

use crate::named::Named;
use crate::readers::scanner::Scanner;

/// The longest name of a taxon. Each use copies it, so a long one could blow a small file up.
const MAX_NAME_BYTES: usize = 1000;

/// A word as NEXUS compares it: in any letter case, and with `_` for a space.
pub(super) fn normal(word: &str) -> String {
    word.to_lowercase().replace('_', " ")
}

fn taxon<'a>(scanner: &mut Scanner<'a>, ends: impl Fn(char) -> bool) -> Parsed<Cow<'a, str>> {
    let here = scanner.rest;
    let name = scanner.word(ends)?;
    if name.len() > MAX_NAME_BYTES {
        fail!(here, "a taxon's name can have at most {MAX_NAME_BYTES} bytes; is a quote missing?");
    }
    Ok(name)
}

fn label<'a>(scanner: &mut Scanner<'a>) -> Parsed<Cow<'a, str>> {
    taxon(scanner, |c| c.is_whitespace() || "[;".contains(c))
}

/// Reads the rest of a `TAXLABELS` command.
pub(super) fn list(scanner: &mut Scanner) -> Parsed<Named> {
    let mut taxa = Named::default();
    while !scanner.rest.is_empty() && !scanner.rest.starts_with(';') {
        taxa.vertex(&label(scanner)?)?;
    }
    Ok(taxa)
}

/// What a block's `DIMENSIONS` and `FORMAT` say of its `MATRIX`.
#[derive(Default)]
pub(super) struct Matrix {
    taxa: usize,
    characters: usize,
    interleaved: bool,
    /// Whether each state is a word, and not a letter.
    in_words: bool,
    unlabelled: bool,
}

impl Matrix {
    /// Takes in the words of either command.
    pub fn describe(&mut self, words: &[String]) {
        for (at, word) in words.iter().enumerate() {
            let next = words.get(at + 1).map_or("", String::as_str);
            match word.as_str() {
                "ntax" => self.taxa = next.parse().unwrap_or(0),
                "nchar" => self.characters = next.parse().unwrap_or(0),
                "interleave" => self.interleaved = next != "no",
                "tokens" | "continuous" => self.in_words = true,
                "nolabels" | "transpose" => self.unlabelled = next != "no",
                "labels" => self.unlabelled |= next == "no",
                _ => {}
            }
        }
    }

    /// The labels of the rows, if there are as many as the block says.
    pub fn taxa(&self, text: &str) -> Parsed<Option<Named>> {
        let (mut scanner, mut taxa) = (Scanner { rest: text }, Named::default());
        while !self.unlabelled
            && taxa.count() < self.taxa
            && !scanner.rest.is_empty()
            && !scanner.rest.starts_with(';')
        {
            taxa.vertex(&label(&mut scanner)?)?;
            self.skip_states(&mut scanner)?;
            scanner.skip()?;
        }
        Ok(Some(taxa).filter(|taxa| self.taxa > 0 && taxa.count() == self.taxa))
    }

    fn skip_states(&self, scanner: &mut Scanner) -> Parsed<()> {
        let mut states = 0;
        while self.interleaved || states < self.characters {
            let length = match scanner.rest.chars().next() {
                None | Some(';') => break,
                Some('\n') if self.interleaved => break,
                Some('[') => {
                    scanner.skip_comment()?;
                    continue;
                }
                Some('(' | '{') => scanner.rest.find([')', '}', ';']).map_or(scanner.rest.len(), |end| {
                    end + usize::from(!scanner.rest[end..].starts_with(';'))
                }),
                Some(c) if self.in_words && !c.is_whitespace() => scanner
                    .rest
                    .find(|c: char| c.is_whitespace() || "[;".contains(c))
                    .unwrap_or(scanner.rest.len()),
                Some(c) => c.len_utf8(),
            };
            states += usize::from(!scanner.rest.starts_with(char::is_whitespace));
            scanner.rest = &scanner.rest[length..];
        }
        Ok(())
    }
}

/// A `TRANSLATE` table.
#[derive(Default)]
pub(super) struct Translation<'a> {
    /// By the keys as written, and as compared, since some files have both `a` and `A`.
    names: [FxHashMap<Cow<'a, str>, Cow<'a, str>>; 2],
    meter: Meter,
}

impl<'a> Translation<'a> {
    /// Reads the rest of the command.
    pub fn read(&mut self, scanner: &mut Scanner<'a>) -> Parsed<()> {
        while !scanner.rest.starts_with(';') {
            let here = scanner.rest;
            let key = scanner.word(|c| c.is_whitespace() || "[;,".contains(c))?;
            let name = taxon(scanner, |c| "[;,\n".contains(c))?;
            if key.is_empty() || name.is_empty() || !(scanner.eat(',') || scanner.rest.starts_with(';')) {
                fail!(
                    here,
                    "expected a key, a name and `,` or `;` in `TRANSLATE`, found {}",
                    Scanner::found(here)
                );
            }
            if self.names[0].len() == self.names[0].capacity() {
                room::ensure(self.names[0].len(), 256)?;
            }
            self.meter.spend(128 + 2 * (key.len() + name.len()))?;
            self.names[1].entry(normal(&key).into()).or_insert_with(|| name.clone());
            self.names[0].insert(key, name);
            scanner.skip()?;
        }
        Ok(())
    }

    /// A label is a key of the table, else a taxon's name, else a taxon's number.
    pub fn full_name<'t>(&'t self, label: &str, taxa: Option<&'t Named>) -> Option<&'t str> {
        let is_taxon = taxa.is_some_and(|taxa| taxa.find(label).is_some());
        let in_any_case = || self.names[1].get(&*normal(label)).filter(|_| !is_taxon);
        if let Some(name) = self.names[0].get(label).or_else(in_any_case) {
            return Some(name);
        }
        let number = label.parse::<u32>().ok()?.checked_sub(1)?;
        taxa.filter(|taxa| (number as usize) < taxa.count() && !is_taxon).map(|taxa| taxa.name(number))
    }
}
