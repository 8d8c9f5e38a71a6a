//! Certificates: a folder whose manifest holds a short argument, names a SAT refutation, or both.

mod manifest;
mod staging;
mod subject;
mod verify;
mod write;

pub use manifest::holds_certificate;
pub(crate) use staging::Staging;
pub(crate) use subject::Subject;
pub(crate) use verify::verify;
pub(crate) use write::write;
