//! Instances as TOML or JSON, and solutions as JSON.

mod json;
mod read;
mod write;

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde_json::Value;
use serde_json::value::RawValue;
use trefoil_formats::json::parse;
use trefoil_formats::keys::{Describe, Dialect, Keys};
use trefoil_formats::{Asked, Notes, Parsed, ReadOptions};
use trefoil_puzzle::{Files, FromGraph};

use crate::rules::{Chain, Solution, Task};

pub use write::write_contest;

impl Files for Chain {
    const DIALECTS: &[Dialect] = &[Dialect::of::<read::File>("chain")];
    const FROM_GRAPH: Option<(&str, FromGraph<Self>)> = Some(("chain", read::graph_file));
    const SOLUTION_SCHEMA: Describe = json::Keys::json_schema;

    fn from_keys(keys: Keys, options: &ReadOptions, notes: &mut Notes) -> Parsed<Self> {
        read::read(keys, options, notes)
    }

    fn has_default_task(&self) -> bool {
        self.task() == Task::Straighten
    }

    fn write_keys(&self, out: &mut impl Write) -> io::Result<()> {
        write::keys(out, self)
    }

    fn write_solution<M: SerializeMap>(&self, map: &mut M, solution: &Solution) -> Result<(), M::Error> {
        json::write(map, self, solution)
    }

    fn solution_reader(&self) -> impl Fn(&str) -> Parsed<Solution> {
        let names = self.graph().names().index();
        move |text| json::read(text, self, &names)
    }

    fn implied_by(solution: &RawValue) -> Asked {
        json::implied(solution)
    }

    fn item_json(&self, item: u32) -> Value {
        self.graph().name(item).into()
    }

    fn item_reader(&self) -> impl Fn(&str) -> Parsed<u32> {
        let names = self.graph().names().index();
        move |text| json::vertex(parse(text)?, &names)
    }
}
