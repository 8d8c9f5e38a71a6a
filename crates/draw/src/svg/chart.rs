//! Histograms.

use num_bigint::BigUint;

use super::figure::{Figure, N};
use super::frame::{Frame, round_step};
use crate::numbers;

const FRAME: Frame = Frame::WIDE;
/// More numbers of moves than this share their bars.
const MOST_BARS: usize = 300;

/// A bar for each number of moves. No count but 0 is too small to see.
pub fn histogram(counts: &[BigUint], counted: &str, by: &str) -> Figure {
    let logs: Vec<f64> = counts.iter().map(numbers::log10).collect();
    let peak = logs.iter().copied().fold(0.0, f64::max);
    // The axis counts in a power of a thousand that leaves between 10 and 10,000 at the peak.
    let power = ((peak - 1.0) / 3.0).floor().max(0.0) * 3.0;
    let step = round_step(10f64.powf(peak - power), 5.0);
    let ticks = (10f64.powf(peak - power) / step - 1e-9).ceil();
    let unit = match power as u64 {
        0 => String::new(),
        3 => ", in thousands".into(),
        6 => ", in millions".into(),
        9 => ", in billions".into(),
        power => format!(", in units of 10^{power}"),
    };
    let y_ticks = (0..=ticks as u64).map(|tick| (tick as f64 / ticks, numbers::grouped(tick * step as u64)));
    let bins = counts.len() as f64;
    let x_ticks = (0..counts.len()).step_by(round_step(bins, 16.0 / bins.log10().max(1.0)) as usize);
    let x_ticks = x_ticks.map(|moves| ((moves as f64 + 0.5) / bins, numbers::grouped(moves)));
    let mut figure = FRAME.axes((by, x_ticks.collect()), (&format!("{counted}{unit}"), y_ticks.collect()));
    let height = |log: f64| {
        if log.is_finite() { (10f64.powf(log - power) / (step * ticks) * FRAME.height).max(1.5) } else { 0.0 }
    };
    let shared = counts.len().div_ceil(MOST_BARS).max(1);
    figure.group("bar", |figure| {
        for (first, logs) in (0..).step_by(shared).zip(logs.chunks(shared)) {
            let height = height(logs.iter().copied().fold(f64::NEG_INFINITY, f64::max));
            let (pitch, (x, y)) =
                (FRAME.width / bins * logs.len() as f64, FRAME.at(first as f64 / bins, 0.0));
            let gap = if pitch > 4.0 { 0.08 * pitch } else { -0.2 };
            let (x, y, width, height) = (N(x + gap), N(y - height), N(pitch - 2.0 * gap), N(height));
            write!(figure, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}">"#);
            writeln!(figure, "<title>{first}: {}</title></rect>", numbers::brief(&counts[first]));
        }
    });
    let summary = counts.iter().enumerate().max_by_key(|&(_, count)| count).zip(counts.last()).map(
        |((moves, most), last)| {
            let (most, last) = (numbers::brief(most), numbers::brief(last));
            format!("{most} at the peak ({moves}); {last} at the end ({})", counts.len() - 1)
        },
    );
    if let Some(summary) = summary.filter(|summary| summary.len() < 66) {
        figure.text("note", "end", (FRAME.at(1.0, 0.0).0, 12.0), &summary);
    }
    figure
}
