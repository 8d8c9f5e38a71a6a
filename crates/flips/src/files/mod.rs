//! Instances as TOML, and solutions as JSON.

mod json;
mod read;
mod state;
mod write;

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde_json::Value;
use serde_json::value::RawValue;
use trefoil_formats::toml::{Dialect, TopLevel};
use trefoil_formats::{Notes, Parsed, ReadOptions};
use trefoil_puzzle::Files;

use crate::rules::{Flip, Solution, Task};

impl Files for Flip {
    const DIALECTS: &[Dialect] = &[
        Dialect {
            name: "wheel",
            keys: &["puzzle", "title", "task", "span", "start", "goal", "slices"],
            table_key: None,
        },
        Dialect {
            name: "lights",
            keys: &["puzzle", "title", "task", "start", "goal", "wrap", "rows", "cols", "flips", "cells"],
            table_key: None,
        },
    ];

    fn from_toml(file: &TopLevel, options: &ReadOptions, _: &mut Notes) -> Parsed<Self> {
        let read = if file.dialect.name == "wheel" { read::wheel } else { read::lights };
        read(&file.table, options.task)
    }

    fn has_default_task(&self) -> bool {
        self.task() == Task::Solve
    }

    fn write_keys(&self, out: &mut impl Write) -> io::Result<()> {
        write::keys(out, self)
    }

    fn write_solution<M: SerializeMap>(&self, map: &mut M, solution: &Solution) -> Result<(), M::Error> {
        json::write(map, self.shape(), solution)
    }

    fn solution_reader(&self) -> impl Fn(&RawValue) -> Parsed<Solution> {
        |raw| json::read(raw, self)
    }

    fn item_json(&self, item: u32) -> Value {
        json::cell_json(self.shape(), item)
    }

    fn item_reader(&self) -> impl Fn(&RawValue) -> Parsed<u32> {
        |raw| json::cell(raw, self.shape(), self.shape().cells())
    }
}
