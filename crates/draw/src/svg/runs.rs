//! Plots that compare the runs of solvers. Time is always on a logarithmic axis.

use super::document::document;
use super::figure::{Figure, N, Point, SERIES, shortened};
use super::frame::{Frame, round_step};
use crate::markup::Escaped;
use crate::numbers;

/// The instances whose progress is drawn.
const MOST_PANELS: usize = 24;
const NAME_COLUMNS: usize = 40;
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

/// An axis of time, from one power of ten to another.
#[derive(Clone, Copy)]
struct Decades {
    low: f64,
    high: f64,
}

impl Decades {
    fn log(seconds: f64) -> f64 {
        seconds.clamp(1e-4, 1e7).log10()
    }

    fn holding(seconds: impl Iterator<Item = f64> + Clone) -> Self {
        let logs = seconds.filter(|seconds| seconds.is_finite()).map(Self::log);
        let high = logs.clone().reduce(f64::max).unwrap_or(0.0).ceil();
        Self { low: logs.fold(high - 1.0, f64::min).floor(), high }
    }

    fn share(self, seconds: f64) -> f64 {
        (Self::log(seconds) - self.low) / (self.high - self.low)
    }

    fn ticks(self) -> Vec<(f64, String)> {
        let label = |power: i32| match power {
            ..0 => format!("{} ms", 10f64.powi(power + 3)),
            _ => format!("{} s", 10f64.powi(power)),
        };
        (self.low as i32..=self.high as i32)
            .map(|power| (self.share(10f64.powi(power)), label(power)))
            .collect()
    }
}

/// A cactus plot: for each named series, the seconds of its proven runs, quickest first. `limit_seconds` is drawn
/// as a dashed line unless it is infinite or 0.
pub fn cactus(series: &[(String, Vec<f64>)], limit_seconds: f64) -> String {
    let frame = Frame::WIDE;
    let limit = (limit_seconds.is_finite() && limit_seconds > 0.0).then_some(limit_seconds);
    let sorted = |seconds: &Vec<f64>| {
        let mut seconds: Vec<f64> = seconds.iter().copied().filter(|seconds| seconds.is_finite()).collect();
        seconds.sort_by(f64::total_cmp);
        seconds
    };
    let curves: Vec<Vec<f64>> = series.iter().map(|(_, seconds)| sorted(seconds)).collect();
    let time = Decades::holding(curves.iter().flatten().copied().chain(limit));
    let runs = curves.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let across = |count: usize| count as f64 / (runs as f64 + 0.3);
    let x_ticks = (0..=runs)
        .step_by(round_step(runs as f64, 12.0) as usize)
        .map(|count| (across(count), numbers::grouped(count)));
    let mut figure = frame.axes(("Instances proven", x_ticks.collect()), ("Time for each", time.ticks()));
    if let Some(limit) = limit {
        let (x, y) = frame.at(0.0, time.share(limit));
        dashed(&mut figure, "axis", &[(x, y), (x + frame.width, y)]);
        figure.text("note", "start", (x + 6.0, y + 15.0), &format!("limit {}", numbers::duration(limit)));
    }
    for (index, curve) in curves.iter().enumerate() {
        let points: Vec<Point> =
            (1..).zip(curve).map(|(count, &seconds)| frame.at(across(count), time.share(seconds))).collect();
        plot(&mut figure, index, &points, points.iter().rev().step_by(runs.div_ceil(40)));
    }
    let names = series.iter().zip(&curves).map(|((name, _), curve)| {
        format!("{} ({})", shortened(name, NAME_COLUMNS), numbers::grouped(curve.len()))
    });
    let key = key(names, figure.width);
    document(
        "Time to a proven answer",
        Figure::column([figure, key], 12.0),
        "Lower and further to the right is better.",
    )
}

/// A scatter plot of two solvers: for each named instance, each one's seconds to a proof, if it had one within the limit.
pub fn scatter(solvers: [&str; 2], instances: &[(&str, [Option<f64>; 2])], limit_seconds: f64) -> String {
    let frame = Frame::SQUARE;
    let [across, up] = solvers.map(|name| shortened(name, NAME_COLUMNS));
    let all = instances.iter().flat_map(|(_, times)| times.map(|seconds| seconds.unwrap_or(limit_seconds)));
    let time = Decades::holding(all.chain([limit_seconds]));
    let (mut figure, limit) =
        (frame.axes((&across, time.ticks()), (&up, time.ticks())), time.share(limit_seconds));
    figure.lines("axis", [(frame.at(0.0, 0.0), frame.at(limit, limit))]);
    dashed(&mut figure, "axis", &[frame.at(0.0, limit), frame.at(limit, limit), frame.at(limit, 0.0)]);
    figure.group("stop s0", |figure| {
        for (name, times) in instances {
            let [x, y] = times.map(|seconds| seconds.map_or(limit, |seconds| time.share(seconds)));
            let ((x, y), name) = (frame.at(x, y), shortened(name, 2 * NAME_COLUMNS));
            write!(
                figure,
                r#"<path d="M{} {}{}"><title>{}</title></path>"#,
                N(x),
                N(y),
                MARKERS[0],
                Escaped(&name)
            );
        }
    });
    let footnote = format!(
        "Above the diagonal, {across} is quicker. A dashed line means no proof of its own within {}.",
        numbers::duration(limit_seconds)
    );
    document("Time to a proven answer, by instance", figure, &footnote)
}

/// How a run went: from each moment in seconds on, its best value and its bound. The last is its end.
pub type Trace = Vec<(f64, Option<i64>, Option<i64>)>;

/// Value and bound over time: a plot for each named instance, with a trace for each of the solvers.
pub fn progress(solvers: &[String], instances: &[(&str, Vec<Trace>)]) -> String {
    let panels: Vec<Figure> =
        instances.iter().filter_map(|(name, traces)| panel(name, traces)).take(MOST_PANELS).collect();
    let mut footnote =
        "A solid line is the best value, and a dashed one the bound. They meet at a proof.".to_owned();
    if panels.len() < instances.len() {
        footnote += &format!(
            " {} of {} instances are shown: only those that have a value or a bound, and at most {MOST_PANELS}.",
            panels.len(),
            numbers::grouped(instances.len())
        );
    }
    let key = key(solvers.iter().map(|name| shortened(name, NAME_COLUMNS)), Frame::WIDE.width);
    document("Value and bound over time", Figure::column([key].into_iter().chain(panels), 18.0), &footnote)
}

fn panel(name: &str, traces: &[Trace]) -> Option<Figure> {
    let (frame, moments) = (Frame::WIDE, || traces.iter().flatten());
    let values =
        || moments().flat_map(|&(_, value, bound)| [value, bound]).flatten().map(|value| value as f64);
    let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let step = round_step(most - least, 6.0);
    // The ticks lie strictly outside the values, so that no line runs along an axis.
    let (low, high) = ((least / step).ceil() as i64 - 1, (most / step).floor() as i64 + 1);
    let up = |value: f64| (value / step - low as f64) / (high - low) as f64;
    let y_ticks = (low..=high).map(|tick| (up(tick as f64 * step), (tick as f64 * step).to_string()));
    let time = Decades::holding(moments().map(|moment| moment.0));
    let mut figure =
        frame.axes(("Time", time.ticks()), (&shortened(name, 2 * NAME_COLUMNS), y_ticks.collect()));
    for (series, trace) in traces.iter().enumerate() {
        let [mut values, mut bounds] = [Vec::<Point>::new(), Vec::new()];
        for &(seconds, value, bound) in trace {
            for (stairs, level) in [(&mut values, value), (&mut bounds, bound)] {
                let Some(level) = level else { continue };
                let (x, y) = frame.at(time.share(seconds), up(level as f64));
                stairs.extend(stairs.last().map(|before| (x, before.1)).into_iter().chain([(x, y)]));
            }
        }
        dashed(&mut figure, &format!("curve s{}", series % SERIES), &bounds);
        plot(
            &mut figure,
            series,
            &values,
            values.first().into_iter().chain(values.last()).chain(bounds.last()),
        );
    }
    Some(figure)
}

fn key(names: impl Iterator<Item = String>, width: f64) -> Figure {
    let names: Vec<String> = names.collect();
    let entries = names.iter().enumerate().map(|(series, name)| {
        let mut sample = Figure::new(32.0, 20.0);
        plot(&mut sample, series, &[(2.0, 10.0), (30.0, 10.0)], [(16.0, 10.0)].iter());
        (sample, name.as_str())
    });
    Figure::key(entries, width)
}

fn dashed(figure: &mut Figure, class: &str, points: &[Point]) {
    write!(figure, r#"<g stroke-dasharray="4 5">"#);
    figure.lines(class, points.windows(2).map(|pair| (pair[0], pair[1])));
    write!(figure, "</g>");
}

/// The line of one series. Its markers tell it apart without colour.
fn plot<'a>(figure: &mut Figure, series: usize, points: &[Point], marked: impl Iterator<Item = &'a Point>) {
    let (colour, marker) = (series % SERIES, MARKERS[series % MARKERS.len()]);
    figure.lines(&format!("curve s{colour}"), points.windows(2).map(|pair| (pair[0], pair[1])));
    figure.group(&format!("stop s{colour}"), |figure| {
        marked.for_each(|&(x, y)| write!(figure, r#"<path d="M{} {}{marker}"/>"#, N(x), N(y)));
    });
}
