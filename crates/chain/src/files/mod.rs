//! Instances as TOML, and solutions as JSON.

mod json;
mod read;
mod write;

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde_json::Value;
use serde_json::value::RawValue;
use trefoil_formats::toml::{Dialect, TopLevel};
use trefoil_formats::{Notes, Parsed, ReadOptions};
use trefoil_puzzle::{Asked, Files, FromGraph};

use crate::rules::{Chain, Rule, Solution, Task};

pub use read::parse_rule;

impl Files for Chain {
    const DIALECTS: &[Dialect] = &[Dialect {
        name: "chain",
        keys: &["puzzle", "title", "task", "links", "vertices", "rule"],
        table_key: None,
    }];
    const FROM_GRAPH: Option<FromGraph<Self>> =
        Some(|graph, options| read::with_options(graph, Rule::default(), options));

    fn from_toml(file: &TopLevel, options: &ReadOptions, notes: &mut Notes) -> Parsed<Self> {
        read::read(&file.table, file.bytes, options, notes)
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

    fn solution_reader(&self) -> impl Fn(&RawValue) -> Parsed<Solution> {
        let names = self.graph().names().index();
        move |raw| json::read(raw, self, &names)
    }

    fn implied_by(solution: &RawValue) -> Asked {
        json::implied(solution)
    }

    fn item_json(&self, item: u32) -> Value {
        self.graph().name(item).into()
    }

    fn item_reader(&self) -> impl Fn(&RawValue) -> Parsed<u32> {
        let names = self.graph().names().index();
        move |raw| json::vertex(raw, &names)
    }
}
