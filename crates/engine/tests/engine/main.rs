//! The engine on toy problems, whose methods do what each test needs.
#![cfg(test)]

mod credit;
mod encodings;
mod faults;
mod reporting;
mod scheduling;
mod second_opinions;
mod toy;
