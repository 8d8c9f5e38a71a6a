//! The axes of a plot.

use super::figure::{Figure, Point};

const LEFT: f64 = 64.0;
const TOP: f64 = 30.0;

/// An axis's title, and its ticks: each a share of the axis, and a label.
pub(super) type Axis<'a> = (&'a str, Vec<(f64, String)>);

/// The size of a plot within its axes.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub const WIDE: Self = Self { width: 620.0, height: 260.0 };
    pub const SQUARE: Self = Self { width: 420.0, height: 420.0 };

    /// A place in the plot, from shares of its width and height.
    pub fn at(self, across: f64, up: f64) -> Point {
        (LEFT + across * self.width, TOP + (1.0 - up) * self.height)
    }

    /// An empty plot.
    pub fn axes(self, (x_title, x_ticks): Axis<'_>, (y_title, y_ticks): Axis<'_>) -> Figure {
        let (at, bottom) = (|across, up| self.at(across, up), TOP + self.height);
        let mut figure = Figure::new(LEFT + self.width + 16.0, bottom + 42.0);
        figure.lines("rule", y_ticks.iter().map(|tick| (at(0.0, tick.0), at(1.0, tick.0))));
        for (up, label) in &y_ticks {
            figure.text("note", "end", (LEFT - 8.0, at(0.0, *up).1 + 4.0), label);
        }
        let marks = x_ticks.iter().map(|tick| (at(tick.0, 0.0), at(tick.0, -0.015)));
        figure.lines("axis", marks.chain([(at(0.0, 0.0), at(1.0, 0.0))]));
        for (across, label) in &x_ticks {
            figure.text("note", "middle", (at(*across, 0.0).0, bottom + 18.0), label);
        }
        figure.text("note", "middle", (LEFT + self.width / 2.0, bottom + 38.0), x_title);
        figure.text("note", "start", (0.0, 12.0), y_title);
        figure
    }
}

/// The least of 1, 2, 5, 10, 20, ... that cuts a range into at most `parts`.
pub(super) fn round_step(range: f64, parts: f64) -> f64 {
    let power = 10f64.powf((range / parts).max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| step * parts >= range)
        .unwrap_or(10.0 * power)
}
