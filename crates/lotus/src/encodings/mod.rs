//! The tasks as constraint models.

pub(crate) mod events;
pub(crate) mod layout;
