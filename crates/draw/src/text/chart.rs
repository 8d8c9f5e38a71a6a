//! Histograms as bars of text.

use std::io;

use num_bigint::BigUint;

use super::page::{INDENT, Ink, Page, SCREENFUL};
use crate::numbers;

const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const LONGEST_BAR: usize = 50;

/// Writes one bar for each number of moves.
pub fn histogram(page: &mut Page, title: &str, counts: &[BigUint]) -> io::Result<()> {
    let Some(peak) = counts.iter().max() else { return Ok(()) };
    let terminal = page.style.terminal;
    let figure = |count| if terminal { numbers::brief(count) } else { numbers::grouped(count) };
    let figures =
        if terminal { counts.iter().map(|count| figure(count).chars().count()).max() } else { None };
    let (left, middle) =
        (counts.len().to_string().len(), figures.unwrap_or_else(|| figure(peak).len().min(40)));
    let longest = page.room().saturating_sub(left + middle + 4).clamp(1, LONGEST_BAR);
    page.heading(title)?;
    page.abridged(SCREENFUL, "row", counts.iter().enumerate(), |page, (moves, count)| {
        page.put(Ink::Plain, &format!("{INDENT}{moves:>left$}  {:>middle$}", figure(count)))?;
        let share = 10f64.powf(numbers::log10(count) - numbers::log10(peak));
        let eighths = ((share * 8.0 * longest as f64).round() as usize).max(usize::from(count.bits() > 0));
        if eighths > 0 {
            page.put(Ink::Cool, &format!("  {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8]))?;
        }
        page.gap()
    })
}
