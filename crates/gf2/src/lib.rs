//! Bit-packed linear algebra over GF(2) for trefoil: elimination, kernels and the lightest vector of a coset.

mod bits;
mod coset;
mod echelon;
mod groups;
mod isa;
mod search;
mod transform;

pub use bits::Bits;
pub use coset::Coset;
pub use echelon::Echelon;
pub use groups::Groups;
pub use search::{CosetSearch, Lightest, Method};
pub use transform::walsh_hadamard;
