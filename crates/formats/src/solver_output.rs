//! Reading what a solver printed about an exported file.

use quick_xml::XmlVersion;
use quick_xml::events::Event;
use serde::Deserialize;

use crate::error::{Fault, Parsed};
use crate::text::is_digits;
use crate::words::quoted;
use crate::{fail, json};

/// How far from 0 or 1 a floating-point solver's value may be.
const TOLERANCE: f64 = 1e-4;

/// How solvers say that they stopped early, in lower case.
const STOPPED: [&str; 9] = [
    "limit reached",
    "limit exceeded",
    "stopped on",
    "timed out",
    "interrupted",
    "aborted",
    "c unknown",
    "no solution available",
    "within gap tolerance",
];

/// What a solver says that it found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A solution.
    Satisfiable,
    /// A best solution.
    Optimal,
    /// That there is no solution.
    Unsatisfiable,
    /// That it stopped early. Any values may or may not be a solution.
    Unknown,
}

/// A solver's verdict and values. Neither is to be believed before it is checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SolverOutput {
    /// The verdict, if the output has one.
    pub claim: Option<Claim>,
    /// The values, if the output has any that can be read. A variable that it leaves out is false.
    pub values: Option<Vec<bool>>,
}

impl SolverOutput {
    /// Reads the `s` and `v` lines of the SAT, MaxSAT and pseudo-Boolean competitions, MiniSat's result file, and
    /// the solution files of CBC, CPLEX, GLPK, Gurobi, HiGHS and SCIP. Variables past the first `variables` are skipped.
    pub fn parse(text: &str, variables: usize) -> Parsed<Self> {
        let mut reader = Reader { variables, ..Reader::default() };
        match text.trim_start().as_bytes() {
            [b'<', ..] => reader.cplex(text)?,
            [b'{', ..] => reader.gurobi(text)?,
            // HiGHS goes on to name each variable again.
            _ => text
                .lines()
                .take_while(|line| !line.starts_with("# Dual"))
                .try_for_each(|line| reader.line(line))?,
        }
        let Reader { mut output, stopped, fractional, .. } = reader;
        output.claim = match output.claim {
            Some(Claim::Optimal) if stopped => Some(Claim::Satisfiable),
            claim => claim.or(stopped.then_some(Claim::Unknown)),
        };
        match fractional {
            // CBC and HiGHS print their last fractional point even when they have no solution.
            Some(_) if matches!(output.claim, Some(Claim::Unknown | Claim::Unsatisfiable)) => {
                Ok(Self { values: None, ..output })
            }
            Some(fault) => Err(fault),
            None => Ok(output),
        }
    }
}

#[derive(Default)]
struct Reader {
    output: SolverOutput,
    variables: usize,
    /// Whether literals follow with no `v` before them, as in MiniSat's result file.
    bare_literals: bool,
    stopped: bool,
    /// The first value that is neither 0 nor 1.
    fractional: Option<Fault>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Parsed<()> {
        let gap = |c: char| c.is_whitespace() || ",;=:\"".contains(c);
        let words: Vec<&str> = line.split(gap).filter(|word| !matches!(*word, "" | "*" | "**")).collect();
        if let Some(claim) = claim(&words) {
            self.bare_literals = words == ["SAT"];
            let before = self.output.claim.replace(claim);
            if claim == Claim::Unsatisfiable && matches!(before, Some(Claim::Satisfiable | Claim::Optimal)) {
                fail!(line, "the verdict contradicts an earlier one");
            }
        }
        match *words {
            ["SAT"] | ["s", ..] => {}
            // A lone 0 ends a list of literals, and any other lone word of bits is MaxSAT's string of values.
            ["v", bits]
                if bits != "0"
                    && bits.len() >= self.variables
                    && bits.bytes().all(|bit| b"01".contains(&bit)) =>
            {
                bits.bytes().zip(1..).for_each(|(bit, number)| self.set(number, bit == b'1'))
            }
            ["v", ref literals @ ..] => literals.iter().try_for_each(|word| self.literal(word))?,
            ["c", ..] => self.look_for_a_stop(line),
            _ if self.output.claim == Some(Claim::Unsatisfiable) => {}
            _ if self.bare_literals => words.iter().try_for_each(|word| self.literal(word))?,
            ["j", number, value] => self.value(number, value, line),
            // CBC and SCIP list only what is not 0, which may be nothing.
            ["Optimal", "-", "objective", "value", zero] | ["objective", "value", zero]
                if zero.parse() == Ok(0.0) =>
            {
                self.set(0, false)
            }
            [name, value, ..] | [_, name, value, ..] if is_name(name) => self.value(&name[1..], value, line),
            // HiGHS's table has the bounds, the value and, last, the name.
            [index, ref columns @ .., name] if is_digits(index) && is_name(name) => {
                let value = columns.iter().filter(|word| word.parse::<f64>().is_ok()).nth(2);
                value.into_iter().for_each(|value| self.value(&name[1..], value, line));
            }
            _ => self.look_for_a_stop(line),
        }
        Ok(())
    }

    fn look_for_a_stop(&mut self, line: &str) {
        let line = line.to_ascii_lowercase();
        self.stopped |= STOPPED.iter().any(|words| line.contains(words));
    }

    /// Reads the first solution of CPLEX's XML.
    fn cplex(&mut self, text: &str) -> Parsed<()> {
        let mut xml = quick_xml::Reader::from_str(text);
        loop {
            let here = text.get(xml.buffer_position() as usize..).unwrap_or(text);
            let tag = match xml.read_event().map_err(|error| Fault::at(here, format!("not XML: {error}")))? {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::End(tag) if tag.name().0 == "CPLEXSolution" => return Ok(()),
                Event::Eof => return Ok(()),
                _ => continue,
            };
            let get = |key| tag.try_get_attribute(key).ok()??.normalized_value(XmlVersion::Implicit1_0).ok();
            if let Some(status) = get("solutionStatusString") {
                self.look_for_a_stop(&status);
                self.output.claim = status.contains("optimal").then_some(Claim::Optimal);
            } else if let Some((name, value)) = get("name").filter(|name| is_name(name)).zip(get("value")) {
                self.value(&name[1..], &value, here);
            }
        }
    }

    fn gurobi(&mut self, text: &str) -> Parsed<()> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Solution {
            solution_info: Info,
            vars: Option<Vec<Variable>>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Info {
            status: u32,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Variable {
            var_name: String,
            x: serde_json::Value,
        }
        let Solution { solution_info, vars } =
            json::parse_large(text).map_err(|fault| fault.within("as Gurobi's JSON"))?;
        self.output.claim = Some(match solution_info.status {
            2 => Claim::Optimal,
            3 => Claim::Unsatisfiable,
            _ => Claim::Unknown,
        });
        for Variable { var_name, x } in vars.iter().flatten().filter(|variable| is_name(&variable.var_name)) {
            self.value(&var_name[1..], x.to_string().trim_matches('"'), text);
        }
        Ok(())
    }

    fn literal(&mut self, word: &str) -> Parsed<()> {
        let negated = word.strip_prefix(['-', '~']);
        let name = negated.unwrap_or(word);
        let Ok(number) = name.strip_prefix('x').unwrap_or(name).parse() else {
            fail!(word, "{} is not a literal", quoted(word))
        };
        self.set(number, negated.is_none());
        Ok(())
    }

    fn value(&mut self, number: &str, value: &str, place: &str) {
        match (number.parse(), value.parse::<f64>()) {
            (Ok(number), Ok(value)) if value.abs() < TOLERANCE || (value - 1.0).abs() < TOLERANCE => {
                self.set(number, value > 0.5)
            }
            _ => {
                let cause = || {
                    format!(
                        "{} is {}, which is neither 0 nor 1; did the solver stop before it had a solution?",
                        quoted(&format!("x{number}")),
                        quoted(value)
                    )
                };
                self.fractional.get_or_insert_with(|| Fault::at(place, cause()));
            }
        }
    }

    fn set(&mut self, number: usize, value: bool) {
        let values = self.output.values.get_or_insert_with(|| vec![false; self.variables]);
        values.get_mut(number.wrapping_sub(1)).into_iter().for_each(|slot| *slot = value);
    }
}

fn is_name(word: &str) -> bool {
    word.strip_prefix('x').is_some_and(is_digits)
}

fn claim(words: &[&str]) -> Option<Claim> {
    let (["Model", "status", words @ ..]
    | ["solution", "status", words @ ..]
    | ["SCIP", "Status", "problem", "is", "solved", words @ ..]
    | ["Status", words @ ..]
    | words) = words;
    Some(match words {
        ["s", "SATISFIABLE"] | ["SAT"] | ["s", "mip", _, _, "f", _] | ["INTEGER", "NON-OPTIMAL"] => {
            Claim::Satisfiable
        }
        ["s", "OPTIMUM", "FOUND"]
        | ["Optimal" | "optimal" | "[optimal", ..]
        | ["s", "mip", _, _, "o", _]
        | ["INTEGER", "OPTIMAL"] => Claim::Optimal,
        ["s", "UNSATISFIABLE"]
        | ["UNSAT"]
        | ["Infeasible", ..]
        | ["infeasible" | "[infeasible]"]
        | ["Integer", "infeasible", ..] => Claim::Unsatisfiable,
        ["s", "mip", _, _, "n", _] | ["INTEGER", "EMPTY"] => Claim::Unsatisfiable,
        ["s", "UNKNOWN" | "INDETERMINATE" | "TIMEOUT"]
        | ["INDET"]
        | ["s", "mip", _, _, "u", _]
        | ["INTEGER", "UNDEFINED"]
        | ["UNDEFINED"] => Claim::Unknown,
        _ => return None,
    })
}
