//! One file for each solver, with its [`Driver`](crate::driver::Driver).

pub(crate) mod cadical;
pub(crate) mod external;
#[cfg_attr(not(feature = "highs"), path = "highs_absent.rs")]
pub(crate) mod highs;
pub(crate) mod microlp;
pub(crate) mod varisat;
