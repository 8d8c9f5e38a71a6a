//! Linear algebra and linear codes over GF(2) for trefoil: elimination, the lightest solution of a system, and the
//! covering radius.

mod bits;
mod coset;
mod covering;
mod echelon;
mod groups;
mod isa;
mod search;
pub mod simplex;
mod span;
pub mod sparse;
mod transform;
mod trellis;

pub use bits::Bits;
pub use coset::Coset;
pub use covering::{Code, Covering, CoveringSearch, Symmetries, holds};
pub use echelon::Echelon;
pub use groups::Groups;
pub use search::{CosetSearch, Effort, LISTING_BYTES, Lightest, Method};
pub use transform::walsh_hadamard;
pub use trellis::Trellis;
