//! The variables and constraints that a proof has so far.

use rustc_hash::FxHashMap;
use trefoil_formats::quoted;
use trefoil_model::Lit;

use super::constraint::Row;
use super::fault::{Checked, Meter};
use super::words::{Words, number};

/// A literal has 31 bits for its variable.
const MAX_VARIABLES: usize = 1 << 30;

pub(super) struct Database {
    meter: Meter,
    variables: FxHashMap<Box<str>, Lit>,
    /// By variable: the constraints that have it.
    uses: Vec<u64>,
    /// By literal, and zero between steps.
    weights: Vec<i64>,
    /// By literal, and false between steps.
    is_false: Vec<bool>,
    rows: Vec<Option<Row>>,
    labels: FxHashMap<Box<str>, usize>,
}

impl Database {
    pub fn new(meter: Meter) -> Self {
        let (variables, uses, weights, is_false, rows, labels) = Default::default();
        Self { meter, variables, uses, weights, is_false, rows, labels }
    }

    /// A literal by its name. Its variable may be new.
    pub fn lit(&mut self, word: &str) -> Checked<Lit> {
        let name = word.strip_prefix('~').unwrap_or(word);
        let variable = match self.variables.get(name) {
            Some(&known) => known,
            None if !is_name(name) => return Err(format!("expected a literal, not {}", quoted(word)).into()),
            None if self.uses.len() == MAX_VARIABLES => {
                return Err("the proof has over 2^30 variables".into());
            }
            None => {
                self.uses.push(0);
                self.weights.extend([0; 2]);
                self.is_false.extend([false; 2]);
                *self.variables.entry(name.into()).or_insert(Lit::new(self.uses.len() - 1, true))
            }
        };
        Ok(variable.is(name.len() == word.len()))
    }

    /// Reads an inequality.
    pub fn read(&mut self, words: &mut Words<'_>) -> Checked<Row> {
        let mut row = Row::default();
        while !words.take(">=") {
            row.push(words.number()?, self.lit(words.next()?)?)?;
        }
        row.raise(words.number()?)?;
        self.normalise(&mut row).map(|()| row)
    }

    pub fn normalise(&mut self, row: &mut Row) -> Checked<()> {
        self.count(row)?;
        row.normalise(&mut self.weights)
    }

    /// Counts a pass over a row as work.
    pub fn count(&mut self, row: &Row) -> Checked<()> {
        self.meter.count(row.terms.len())
    }

    /// How many constraints have a literal's variable.
    pub fn uses(&self, lit: Lit) -> u64 {
        self.uses[lit.index()]
    }

    /// The place of a constraint that is referred to by its number, its distance back or its label.
    pub fn place(&self, word: &str) -> Checked<usize> {
        let place = if word.starts_with('@') {
            self.labels.get(word).copied()
        } else {
            let number = number(word)?;
            usize::try_from(if number < 0 { self.rows.len() as i64 + number } else { number - 1 }).ok()
        };
        let known = place.filter(|&place| self.get(place).is_some());
        known.ok_or_else(|| {
            format!("the step relies on constraint {}, which does not exist", quoted(word)).into()
        })
    }

    pub fn get(&self, place: usize) -> Option<&Row> {
        self.rows.get(place)?.as_ref()
    }

    /// A copy of a constraint that is referred to.
    pub fn copy(&self, word: &str) -> Checked<Row> {
        Ok(self.get(self.place(word)?).cloned().unwrap_or_default())
    }

    pub fn last(&self) -> Option<&Row> {
        self.rows.last()?.as_ref()
    }

    /// Adds a normalised constraint, and returns its place.
    pub fn add(&mut self, mut row: Row, label: Option<&str>) -> usize {
        row.terms.shrink_to_fit();
        row.terms.iter().for_each(|term| self.uses[term.1.index()] += 1);
        self.labels.extend(label.map(|label| (label.into(), self.rows.len())));
        self.rows.push(Some(row));
        self.rows.len() - 1
    }

    pub fn delete(&mut self, place: usize) {
        let row = self.rows.get_mut(place).and_then(Option::take);
        row.iter().flat_map(|row| &row.terms).for_each(|term| self.uses[term.1.index()] -= 1);
    }

    /// Whether unit propagation on a constraint and those at some places ends in a conflict.
    pub fn conflicts(&mut self, first: &Row, places: &[usize]) -> Checked<bool> {
        let (Self { rows, is_false, meter, .. }, mut trail) = (self, Vec::new());
        let is_conflict = 'passes: loop {
            let before = trail.len();
            for row in [first].into_iter().chain(places.iter().filter_map(|&place| rows[place].as_ref())) {
                meter.count(row.terms.len())?;
                let slack = row.slack(|lit| is_false[lit.code()]);
                if slack < 0 {
                    break 'passes true;
                }
                for &(weight, lit) in &row.terms {
                    if i128::from(weight) > slack && !is_false[lit.code()] && !is_false[(!lit).code()] {
                        is_false[(!lit).code()] = true;
                        trail.push(!lit);
                    }
                }
            }
            if trail.len() == before {
                break false;
            }
        };
        trail.into_iter().for_each(|lit| is_false[lit.code()] = false);
        Ok(is_conflict)
    }
}

fn is_name(word: &str) -> bool {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_plain && word.len() > 1 && word.starts_with(|first: char| first.is_ascii_alphabetic())
}
