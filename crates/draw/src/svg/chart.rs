//! Histograms and cactus plots.

use num_bigint::BigUint;

use super::document::document;
use super::figure::{Figure, N, Point, SERIES, shortened};
use crate::numbers;

const LEFT: f64 = 64.0;
const TOP: f64 = 30.0;
const WIDTH: f64 = 620.0;
const HEIGHT: f64 = 260.0;
/// More numbers of moves than this share their bars.
const MOST_BARS: usize = 300;
/// Path data round the origin: a circle, a square, two triangles, a diamond and a cross, and a plus.
const MARKERS: [&str; 7] = [
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4 4 7h-8z",
    "m0 4 4-7h-8z",
    "m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z",
    "m-3.5-3.5 7 7m0-7-7 7",
    "m-4.5 0h9m-4.5-4.5v9",
];

/// A place in the plot, from shares of its width and height.
fn at(across: f64, up: f64) -> Point {
    (LEFT + across * WIDTH, TOP + (1.0 - up) * HEIGHT)
}

/// An empty plot. Each tick is a share of its axis, and a label.
fn axes(
    (x_title, x_ticks): (&str, Vec<(f64, String)>),
    (y_title, y_ticks): (&str, Vec<(f64, String)>),
) -> Figure {
    let mut figure = Figure::new(LEFT + WIDTH + 16.0, TOP + HEIGHT + 42.0);
    figure.lines("rule", y_ticks.iter().map(|tick| (at(0.0, tick.0), at(1.0, tick.0))));
    for (up, label) in &y_ticks {
        figure.text("note", "end", (LEFT - 8.0, at(0.0, *up).1 + 4.0), label);
    }
    let marks = x_ticks.iter().map(|tick| (at(tick.0, 0.0), at(tick.0, -0.015)));
    figure.lines("axis", marks.chain([(at(0.0, 0.0), at(1.0, 0.0))]));
    for (across, label) in &x_ticks {
        figure.text("note", "middle", (at(*across, 0.0).0, TOP + HEIGHT + 18.0), label);
    }
    figure.text("note", "middle", (LEFT + WIDTH / 2.0, TOP + HEIGHT + 38.0), x_title);
    figure.text("note", "start", (0.0, 12.0), y_title);
    figure
}

/// The least of 1, 2, 5, 10, 20, ... that cuts a range into at most `parts`.
fn round_step(range: f64, parts: f64) -> f64 {
    let power = 10f64.powf((range / parts).max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| step * parts >= range)
        .unwrap_or(10.0 * power)
}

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
    let mut figure = axes((by, x_ticks.collect()), (&format!("{counted}{unit}"), y_ticks.collect()));
    let height = |log: f64| {
        if log.is_finite() { (10f64.powf(log - power) / (step * ticks) * HEIGHT).max(1.5) } else { 0.0 }
    };
    let shared = counts.len().div_ceil(MOST_BARS).max(1);
    figure.group("bar", |figure| {
        for (first, logs) in (0..).step_by(shared).zip(logs.chunks(shared)) {
            let height = height(logs.iter().copied().fold(f64::NEG_INFINITY, f64::max));
            let (pitch, (x, y)) = (WIDTH / bins * logs.len() as f64, at(first as f64 / bins, 0.0));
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
        figure.text("note", "end", (LEFT + WIDTH, 12.0), &summary);
    }
    figure
}

/// A cactus plot: for each named series, the seconds of its proven runs, quickest first, on a
/// logarithmic axis. `limit_seconds` is drawn as a dashed line unless it is infinite or 0.
pub fn cactus(series: &[(String, Vec<f64>)], limit_seconds: f64) -> String {
    let log = |seconds: f64| seconds.clamp(1e-4, 1e7).log10();
    let limit = (limit_seconds.is_finite() && limit_seconds > 0.0).then(|| log(limit_seconds));
    let sorted = |seconds: &Vec<f64>| {
        let mut logs: Vec<f64> =
            seconds.iter().filter(|seconds| seconds.is_finite()).copied().map(log).collect();
        logs.sort_by(f64::total_cmp);
        logs
    };
    let curves: Vec<Vec<f64>> = series.iter().map(|(_, seconds)| sorted(seconds)).collect();
    let all = || curves.iter().flatten().copied().chain(limit);
    let high = all().reduce(f64::max).unwrap_or(0.0).ceil();
    let low = all().fold(high - 1.0, f64::min).floor();
    let up = |log: f64| (log - low) / (high - low);
    let runs = curves.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let across = |count: usize| count as f64 / (runs as f64 + 0.3);
    let x_ticks = (0..=runs)
        .step_by(round_step(runs as f64, 12.0) as usize)
        .map(|count| (across(count), numbers::grouped(count)));
    let y_ticks = (low as i32..=high as i32).map(|power| {
        let label = if power < 0 {
            format!("{} ms", 10f64.powi(power + 3))
        } else {
            format!("{} s", 10f64.powi(power))
        };
        (up(power.into()), label)
    });
    let mut figure = axes(("Instances proven", x_ticks.collect()), ("Time for each", y_ticks.collect()));
    if let Some(limit) = limit.map(up) {
        let (x, y) = at(0.0, limit);
        write!(figure, r#"<path class="axis" stroke-dasharray="4 5" d="M{x} {}h{WIDTH}"/>"#, N(y));
        figure.text(
            "note",
            "start",
            (x + 6.0, y + 15.0),
            &format!("limit {}", numbers::duration(limit_seconds)),
        );
    }
    let mut key = Vec::new();
    for (index, ((name, _), curve)) in series.iter().zip(&curves).enumerate() {
        let points: Vec<Point> = (1..).zip(curve).map(|(count, &log)| at(across(count), up(log))).collect();
        plot(&mut figure, index, &points, points.iter().rev().step_by(runs.div_ceil(40)));
        let mut sample = Figure::new(32.0, 20.0);
        plot(&mut sample, index, &[(2.0, 10.0), (30.0, 10.0)], [(16.0, 10.0)].iter());
        key.push((sample, format!("{} ({})", shortened(name, 40), numbers::grouped(curve.len()))));
    }
    let key = Figure::key(key.iter().map(|(sample, name)| (sample.clone(), name.as_str())), figure.width);
    document(
        "Time to a proven answer",
        Figure::column([figure, key], 12.0),
        "Lower and further to the right is better.",
    )
}

/// The line of one series. Its markers tell it apart without colour.
fn plot<'a>(figure: &mut Figure, series: usize, points: &[Point], marked: impl Iterator<Item = &'a Point>) {
    let (colour, marker) = (series % SERIES, MARKERS[series % MARKERS.len()]);
    figure.lines(&format!("curve s{colour}"), points.windows(2).map(|pair| (pair[0], pair[1])));
    figure.group(&format!("stop s{colour}"), |figure| {
        marked.for_each(|&(x, y)| write!(figure, r#"<path d="M{} {}{marker}"/>"#, N(x), N(y)));
    });
}
