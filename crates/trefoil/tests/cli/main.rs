//! The `trefoil` command, run as users run it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

mod cards;
mod certificates;
mod claims;
mod compare;
mod credit;
mod cycles;
mod export;
#[cfg(unix)]
mod external;
mod flips;
mod generate;
mod inputs;
mod intermediate;
mod jobs;
mod memory;
mod patience;
mod pieces;
#[cfg(unix)]
mod progress;
mod pseudo_boolean;
mod reading;
mod sandbox;
mod show;
mod solve;
mod start_from;
mod stats;
mod stops;
mod stored;
mod streams;
mod table;
mod tuning;
