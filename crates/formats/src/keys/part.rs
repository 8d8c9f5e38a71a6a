//! The table that makes an instance one part of a job.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Deserialize;

use super::write::{string, write_list};

/// One part of a job, as `trefoil split` writes it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Part")]
pub struct PartKeys {
    /// Of this table's format.
    pub version: u32,
    /// The same in all the job's parts.
    pub job: String,
    /// The choices that set it apart, by their numbers from 1. A negative one is a no.
    pub cube: Vec<i32>,
    /// How many of those it has from the part that was split, if one was.
    #[serde(default)]
    pub inherited: usize,
    /// The best value so far.
    pub best: Option<i64>,
    /// The best solution so far, in JSON as an answer has it.
    pub solution: Option<String>,
    /// Who found it.
    pub found_by: Option<String>,
}

impl PartKeys {
    /// Writes the table, which has to come after all other keys.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\n[part]\nversion = {}\njob = {}", self.version, string(&self.job))?;
        write_list(out, "cube", self.cube.iter().map(i32::to_string))?;
        let keys = [
            ("inherited", (self.inherited > 0).then(|| self.inherited.to_string())),
            ("best", self.best.map(|best| best.to_string())),
            ("found-by", self.found_by.as_deref().map(string)),
            ("solution", self.solution.as_deref().map(string)),
        ];
        keys.iter()
            .try_for_each(|(key, value)| value.iter().try_for_each(|value| writeln!(out, "{key} = {value}")))
    }
}
