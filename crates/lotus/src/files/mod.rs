//! Instances as TOML, and solutions as JSON.

mod board;
mod grid;
mod json;
mod question;
mod read;
mod require;
mod write;

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde_json::Value;
use serde_json::value::RawValue;
use trefoil_formats::json::typed;
use trefoil_formats::toml::{Dialect, TopLevel};
use trefoil_formats::{Notes, Parsed, ReadOptions};
use trefoil_puzzle::Files;

use crate::rules::{Lotus, Solution};

pub use board::read_board;
pub use grid::{Drawing, layout_rows};
pub use question::write_question;
pub use read::drawing;
pub use require::parse_require;

impl Files for Lotus {
    const DIALECTS: &[Dialect] = &[read::DIALECT];

    fn from_toml(file: &TopLevel, options: &ReadOptions, _: &mut Notes) -> Parsed<Self> {
        read::read(&file.table, file.root, options.task)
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

    fn solution_reader(&self) -> impl Fn(&RawValue) -> Parsed<Solution> {
        |raw| json::read(raw, self)
    }

    fn item_json(&self, item: u32) -> Value {
        json::peg_json(self.board(), item as usize)
    }

    fn item_reader(&self) -> impl Fn(&RawValue) -> Parsed<u32> {
        |raw| Ok(json::peg(typed(raw, "`[row, col]`")?, self.board())? as u32)
    }
}
