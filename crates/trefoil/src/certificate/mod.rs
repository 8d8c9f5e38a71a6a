//! Certificates: a folder whose manifest holds a short argument, names a SAT refutation, or both.

mod manifest;
mod staging;
mod verify;
mod write;

pub(crate) use manifest::MANIFEST_FILE;
pub(crate) use staging::Staging;
pub(crate) use verify::verify;
pub(crate) use write::write;
