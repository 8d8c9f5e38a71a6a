//! Instances as TOML or JSON, and solutions as JSON.

pub(crate) mod arrows;
mod board;
mod cells;
mod design;
mod grid;
mod json;
mod question;
mod read;
mod require;
mod write;

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde_json::Value;
use trefoil_formats::json::parse;
use trefoil_formats::keys::{Describe, Dialect, Keys};
use trefoil_formats::{Notes, Parsed, ReadOptions};
use trefoil_puzzle::Files;

use crate::rules::{Lotus, Solution};

pub use board::read_board;
pub use design::named as named_design;
pub use grid::{Drawing, layout_rows, pattern_rows};
pub use question::write_question;
pub use read::{drawing, named_layouts};
pub use require::parse_require;

impl Files for Lotus {
    const DIALECTS: &[Dialect] = read::DIALECTS;
    const SOLUTION_SCHEMA: Describe = json::Keys::json_schema;

    fn from_keys(keys: Keys, options: &ReadOptions, _: &mut Notes) -> Parsed<Self> {
        read::read(keys, options.asked.task.or(options.defaults.task))
    }

    fn has_default_task(&self) -> bool {
        self.task() == read::default_task(self.goal())
    }

    fn write_keys(&self, out: &mut impl Write) -> io::Result<()> {
        write::keys(out, self)
    }

    fn write_solution<M: SerializeMap>(&self, map: &mut M, solution: &Solution) -> Result<(), M::Error> {
        json::write(map, self.board(), solution)
    }

    fn solution_reader(&self) -> impl Fn(&str) -> Parsed<Solution> {
        |text| json::read(text, self)
    }

    fn item_json(&self, item: u32) -> Value {
        json::peg_json(self.board(), item as usize)
    }

    fn item_reader(&self) -> impl Fn(&str) -> Parsed<u32> {
        |text| Ok(json::peg(parse(text)?, self.board())? as u32)
    }
}
