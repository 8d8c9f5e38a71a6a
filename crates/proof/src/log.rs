//! Writing the steps of a proof, one on each line.

use std::io::{self, Write};

use trefoil_model::Lit;

use crate::fact::{Id, Op};
use crate::{Definition, Fact, Inequality, Pol, Statement};

/// The variable that stands for all that a case assumes.
pub(crate) const CASE: &str = "case";
/// The bytes that are written at a time.
const CHUNK: usize = 1 << 16;

/// Steps cannot fail: the first error in writing them is kept for [`flush`](Self::flush).
pub(crate) struct Log<W> {
    out: W,
    text: Vec<u8>,
    failure: Option<io::Error>,
    names: Vec<Box<str>>,
    /// How many variables the statement has.
    stated: usize,
    /// The constraints so far.
    pub derived: u64,
    /// Whether its facts hold only if [`CASE`] is true. Each then has that variable's negation as a further term in the
    /// proof, which changes nothing where it is false, and is not kept here.
    is_conditional: bool,
    /// Constraints to delete, which are gathered on one line.
    needless: Vec<Id>,
}

impl<W: Write> Log<W> {
    pub fn new(out: W, statement: &Statement, is_conditional: bool) -> Self {
        let (names, stated) = (statement.names.clone(), statement.names.len());
        Self {
            out,
            text: Vec::new(),
            failure: None,
            names,
            stated,
            derived: 0,
            is_conditional,
            needless: Vec::new(),
        }
    }

    /// Defines a variable that has a number for a name.
    pub fn define(&mut self, inequality: Inequality) -> Definition {
        self.define_named(format!("y{}", self.names.len() - self.stated), inequality)
    }

    pub fn define_named(&mut self, name: String, inequality: Inequality) -> Definition {
        let lit = Lit::new(self.names.len(), true);
        self.names.push(name.into());
        let negated = inequality.negated();
        let [forward, backward] = [(!lit, inequality), (lit, negated)].map(|(escape, mut half)| {
            half.terms.push((half.degree.max(1), escape));
            self.word("red");
            self.inequality(&half.terms, half.degree);
            self.word(":");
            self.lit(lit);
            self.word(if escape == lit { "-> 1" } else { "-> 0" });
            Fact::new(self.end_step(), half)
        });
        Definition { lit, forward, backward }
    }

    pub fn pol(&mut self, pol: Pol) -> Fact {
        self.word("pol");
        for op in pol.ops {
            match op {
                Op::Constraint(id) => self.id(id),
                Op::Axiom(lit) => self.lit(lit),
                Op::Add => self.word("+"),
                Op::Saturate => self.word("s"),
                Op::Times(number) | Op::Divide(number) => {
                    self.number(number);
                    self.word(if matches!(op, Op::Times(_)) { "*" } else { "d" });
                }
            }
        }
        Fact::new(self.end_step(), pol.result)
    }

    /// A clause whose negation contradicts the hints by unit propagation.
    pub fn rup(&mut self, clause: &[Lit], hints: impl IntoIterator<Item = Id>) -> Id {
        self.word("rup");
        if self.is_conditional {
            self.text.extend(b"1 ~");
            self.word(CASE);
        }
        for &lit in clause {
            self.word("1");
            self.lit(lit);
        }
        self.word(">= 1 :");
        hints.into_iter().for_each(|id| self.id(id));
        self.end_step()
    }

    /// Gives the next step a label, by which it can be referred to.
    pub fn label(&mut self, label: Id) {
        self.id(label);
    }

    pub fn delete(&mut self, id: Id) {
        self.needless.push(id);
        if self.needless.len() == 1_000 {
            self.word("del id");
            std::mem::take(&mut self.needless).into_iter().for_each(|id| self.id(id));
            self.line(";");
        }
    }

    /// Ends a line with this text, which derives nothing.
    pub fn line(&mut self, text: &str) {
        self.text.extend(text.as_bytes());
        self.text.push(b'\n');
        if self.text.len() >= CHUNK {
            self.drain();
        }
    }

    pub fn word(&mut self, word: &str) {
        self.text.extend(word.as_bytes());
        self.text.push(b' ');
    }

    pub fn number(&mut self, number: i64) {
        self.word(itoa::Buffer::new().format(number));
    }

    pub fn lit(&mut self, lit: Lit) {
        self.text.extend((!lit.is_positive()).then_some(b'~'));
        self.text.extend(self.names[lit.index()].as_bytes());
        self.text.push(b' ');
    }

    pub fn id(&mut self, id: Id) {
        let (prefix, number) = match id {
            Id::Stated(number) => ("", number.into()),
            Id::Derived(place) => ("-", self.derived - place),
            Id::Given(number) => ("@given", number.into()),
            Id::Cut(number) => ("@cut", number.into()),
        };
        self.text.extend(prefix.as_bytes());
        self.number(number as i64);
    }

    /// Writes what is left, and says whether all could be written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.drain();
        self.take_failure()?;
        self.out.flush()
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn drain(&mut self) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(&self.text).err();
        }
        self.text.clear();
    }

    fn inequality(&mut self, terms: &[(i64, Lit)], degree: i64) {
        for &(weight, lit) in terms {
            self.number(weight);
            self.lit(lit);
        }
        self.word(">=");
        self.number(degree);
    }

    fn end_step(&mut self) -> Id {
        self.line(";");
        self.derived += 1;
        Id::Derived(self.derived - 1)
    }
}
