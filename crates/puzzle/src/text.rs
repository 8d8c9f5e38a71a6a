//! Answers and instances as text, for a terminal or a pipe.

use std::io::{self, Write};

use trefoil_answer::{AllSolutions, Answer};
use trefoil_draw::text::{Ink, Page, Style};
use trefoil_draw::{numbers, sentence};

use crate::provenance::{figures, provenance};
use crate::puzzle::Puzzle;
use crate::words;

/// Writes an answer for people: a sentence, the solution with its pictures, and what proved it.
///
/// The answer must have passed [`trefoil_answer::check`] for this instance. The output grows no faster
/// than the instance and the answer do.
pub fn write_answer<P: Puzzle>(
    out: &mut dyn Write,
    instance: &P,
    answer: &Answer<P::Solution>,
    style: &Style,
) -> io::Result<()> {
    let mut page = Page::new(out, style);
    page.sentence(Ink::Bold, &words::headline(instance, answer))?;
    if let Some(reason) = &answer.reason {
        page.sentence(Ink::Plain, &sentence(reason))?;
    }
    instance.write_text(&mut page, answer.solution.as_ref())?;
    if let Some(all) = &answer.all {
        write_all(&mut page, instance, all)?;
    }
    page.gap()?;
    page.sentence(Ink::Plain, &provenance(answer))?;
    if !answer.checks.is_empty() {
        page.sentence(Ink::Plain, &format!("Checked: {}.", answer.checks.join("; ")))?;
    }
    if let Some(stats) = &answer.stats {
        page.sentence(Ink::Plain, &figures(stats))?;
    }
    let model = answer.model.map(|size| {
        let variables = numbers::counted(size.variables, "variable");
        format!(", on a model of {variables} and {}", numbers::counted(size.constraints, "constraint"))
    });
    page.sentence(
        Ink::Plain,
        &format!("Took {}{}.", numbers::duration(answer.seconds), model.unwrap_or_default()),
    )?;
    page.finish()
}

fn write_all<P: Puzzle>(page: &mut Page, instance: &P, all: &AllSolutions<P::Solution>) -> io::Result<()> {
    page.heading(&words::listing(all))?;
    let tall = all.solutions.first().is_some_and(P::is_tall);
    let most = if tall { 6 } else { 20 };
    page.abridged(most, "solution", all.solutions.iter().enumerate(), |page, (index, solution)| {
        page.line(Ink::Faint, &format!("Solution {}", index + 1))?;
        instance.write_listed(page, solution)
    })
}

/// Writes an instance's title, if it has one.
pub fn write_title(out: &mut dyn Write, title: Option<&str>, style: &Style) -> io::Result<()> {
    let mut page = Page::new(out, style);
    title.map_or(Ok(()), |title| page.sentence(Ink::Bold, title))?;
    page.finish()
}

/// Writes an instance without giving its solution away.
pub fn write_puzzle<P: Puzzle>(out: &mut dyn Write, instance: &P, style: &Style) -> io::Result<()> {
    let mut page = Page::new(out, style);
    page.sentence(Ink::Bold, &sentence(&instance.challenge()))?;
    instance.write_text(&mut page, None)?;
    page.finish()
}
