//! What release b104940 offered keeps working: its commands, its answers and its library.
//!
//! `stored/b104940` holds that release's own output. Never record it again from a later build.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

mod api;
mod commands;
mod promise;
mod record;
