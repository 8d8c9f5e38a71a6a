//! Certificates: a folder whose manifest holds a short argument or names a SAT refutation, or both; or else names a
//! pseudo-Boolean proof.

mod legend;
mod manifest;
mod pseudo_boolean;
mod staging;
mod subject;
mod verify;
mod write;

pub(crate) use manifest::StoredArgument;
pub use manifest::holds_certificate;
pub(crate) use pseudo_boolean::Share;
pub(crate) use staging::Staging;
pub(crate) use subject::{Subject, argument_shows, store_argument};
pub(crate) use verify::verify;
pub(crate) use write::{certify, too_late};
