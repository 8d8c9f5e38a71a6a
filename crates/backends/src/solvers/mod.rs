//! One file for each solver, with its [`Driver`](crate::driver::Driver).

#[cfg(not(all(feature = "cadical", feature = "highs")))]
pub(crate) mod absent;
#[cfg(feature = "cadical")]
pub(crate) mod cadical;
#[cfg(feature = "cadical")]
pub(crate) mod cadical_traced;
pub(crate) mod custom;
pub(crate) mod external;
#[cfg(feature = "highs")]
pub(crate) mod highs;
pub(crate) mod microlp;
pub(crate) mod varisat;
