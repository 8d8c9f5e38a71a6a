//! The runs as tables for people: one for each instance, and the scores.

use std::io::{self, Write};

use trefoil::system::{format_bytes, printable};

use super::lineup::Contender;
use super::trial::Trial;

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}

/// Writes rows in columns: the first `text_columns` to the left, the rest to the right.
fn write_columns(out: &mut dyn Write, rows: &[Vec<String>], text_columns: usize) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let width = width(column);
            if column < text_columns {
                write!(out, "  {cell:<width$}")
            } else {
                write!(out, "  {cell:>width$}")
            }?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn write_trial(out: &mut dyn Write, contenders: &[Contender], trial: &Trial) -> io::Result<()> {
    let mut rows = vec![
        [
            "backend",
            "status",
            "value",
            "bound",
            "seconds",
            "first",
            "best",
            "memory",
            "variables",
            "constraints",
            "conflicts",
            "nodes",
        ]
        .map(String::from)
        .to_vec(),
    ];
    for (at, (contender, runs)) in contenders.iter().zip(&trial.runs).enumerate() {
        let (run, times) = (trial.typical(at), || runs.iter().map(|run| run.seconds));
        let spread =
            format!(" ({:.3} to {:.3})", times().fold(f64::MAX, f64::min), times().fold(0.0, f64::max));
        let [first, best] =
            run.stats.times_to_solutions().map(|time| or_dash(time.map(|time| format!("{time:.3}"))));
        let lowered = |size: Option<u64>| or_dash(size.filter(|&size| size > 0));
        rows.push(vec![
            printable(&contender.name()).into_owned(),
            format!("{}{}", run.ending.name(), if run.is_helped { "*" } else { "" }),
            run.count.clone().unwrap_or_else(|| or_dash(run.value)),
            or_dash(run.bound),
            format!("{:.3}{}", run.seconds, if runs.len() > 1 { &spread } else { "" }),
            first,
            best,
            or_dash(
                runs.iter().filter_map(|run| run.peak_bytes).max().map(|bytes| format_bytes(bytes.into())),
            ),
            lowered(run.stats.variables),
            lowered(run.stats.constraints),
            or_dash(run.stats.conflicts),
            or_dash(run.stats.nodes),
        ]);
    }
    writeln!(out, "{}", printable(&trial.name))?;
    write_columns(out, &rows, 2)?;
    if (0..contenders.len()).any(|at| trial.typical(at).is_helped) {
        writeln!(out, "  (* not the backend's proof, but that of the puzzle's own methods or of presolve)")?;
    }
    for (contender, runs) in contenders.iter().zip(&trial.runs) {
        if let Some(error) = runs.iter().find_map(|run| run.error.as_ref()) {
            writeln!(out, "  ({}: {})", printable(&contender.name()), printable(error))?;
        }
    }
    writeln!(out)
}

pub(super) fn write_scores(
    out: &mut dyn Write,
    contenders: &[Contender],
    trials: &[Trial],
    limit: f64,
) -> io::Result<()> {
    let score = |(at, contender): (usize, &Contender)| {
        let times = || trials.iter().map(|trial| trial.time_to_proof(at, limit));
        let total: f64 = times().map(|time| time.unwrap_or(2.0 * limit)).sum();
        let helped = trials.iter().filter(|trial| trial.typical(at).is_helped).count();
        (total / trials.len() as f64, times().flatten().count(), helped, contender.name())
    };
    let mut scores: Vec<_> = contenders.iter().enumerate().map(score).collect();
    scores.sort_by(|a, b| a.0.total_cmp(&b.0));
    let any_helped = scores.iter().any(|score| score.2 > 0);
    let rows = scores.into_iter().map(|(score, proven, helped, name)| {
        [
            printable(&name).into_owned(),
            format!("{proven} of {}", trials.len()),
            format!("{score:.3}"),
            helped.to_string(),
        ]
    });
    let rows = [["backend", "proven", "PAR-2", "marked *"].map(String::from)].into_iter().chain(rows);
    writeln!(
        out,
        "PAR-2: the mean seconds to a proof, an unproven instance counting as twice the limit of {limit} s"
    )?;
    if any_helped {
        writeln!(
            out,
            "A proof marked * is not the backend's, and counts as none. With --pure --no-presolve, each solver stands alone"
        )?;
    }
    write_columns(out, &Vec::from_iter(rows.map(|row| row[..3 + usize::from(any_helped)].to_vec())), 1)
}
