//! Pictures as SVG. Each is drawn on a card of its own, light or dark as the reader prefers.

mod booklet;
pub mod chart;
mod document;
pub(crate) mod figure;
mod frame;
mod network;
mod placement;
mod routing;
pub mod runs;
pub mod sequence;
mod sheet;

pub use booklet::{Booklet, Card, Paper};
pub use document::{LEAST_WIDTH, PAGE_WIDTH, document, named_document};
pub use figure::{Figure, N, Point, SERIES, Type, shortened};
pub use network::{MOST_NAMED, MOST_NAMED_ON_RING, Network, pill_sample};
pub use placement::{MOST_SPREAD, MOST_SPREAD_EDGES};
pub use sheet::Sheet;
