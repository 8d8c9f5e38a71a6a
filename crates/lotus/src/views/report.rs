//! The inventor's ten questions as an illustrated report.

use trefoil_answer::Status;
use trefoil_draw::html::{REPORT_STYLE, inline, page};
use trefoil_draw::svg::Figure;
use trefoil_draw::{DrawError, Escaped, capitalised, numbers};

use super::flowers::Honeycomb;
use super::svg::{self, Plan};
use super::{marks, words};
use crate::files::layout_rows;
use crate::rules::Board;
use crate::rules::question::{Exhibit, Question, Witness};

/// Pegs over all the witnesses drawn for one question.
const MOST_PARTS: usize = 50_000;

/// The report on the questions that were answered for a board.
pub fn report(board: &Board, questions: &[Question]) -> Result<String, DrawError> {
    let title = format!("{} Lotus Flowers: the inventor’s questions", numbers::grouped(board.len()));
    // A board too large to draw still gets its answers.
    let comb = Honeycomb::new(board).ok();
    let mut body = header(&title, board, comb.as_ref());
    body += "<table>\n";
    for question in questions {
        let (number, text, value) = (question.number, Escaped(question.question), summary(question));
        body += &format!(
            "<tr><td>{number}</td><td><a href=\"#question-{number}\">{text}</a></td><td>{value}</td></tr>\n"
        );
    }
    body += "</table>\n";
    for question in questions {
        body += &section(question, comb.as_ref())?;
    }
    Ok(page(&title, REPORT_STYLE, &body))
}

fn header(title: &str, board: &Board, comb: Option<&Honeycomb>) -> String {
    let origin = if Board::disc(Board::CLASSIC_RADIUS).is_ok_and(|classic| classic == *board) {
        "<p class=\"aside\">The board is reconstructed from the text of the inventor’s article, without its pictures: \
         among mirror-symmetric honeycombs, it alone has diagonal lines of 1, 7, 7, 7 and 3 flowers.</p>"
    } else {
        ""
    };
    let picture = comb
        .map(|comb| inline(&svg::layouts(comb, &[("The diagonal lines", &board.diagonal())]), "The board"));
    format!(
        "<header><div><h1>{title}</h1>\n<p>Each flower points at one of three neighbouring places, and blocks the flower \
         there. A flower that none points at is <em>independent</em>, and a <em>move</em> turns it. A flower’s \
         <em>dependents</em> are those that must turn before it can. A layout is valid if no flowers point round in a \
         circle.</p>\n{origin}</div>\n{}</header>\n",
        picture.unwrap_or_default()
    )
}

/// The answer's number, or else the word or two that it opens with, such as `Never`.
fn summary(question: &Question) -> String {
    let opening = question.answer.split(['.', ':', ',']).next().filter(|opening| opening.len() <= 12);
    match question.figure("value") {
        _ if !question.status.is_proven() => badge(question).into(),
        Some(value) => numbers::brief(value),
        None => Escaped(opening.unwrap_or_default()).to_string(),
    }
}

fn badge(question: &Question) -> &'static str {
    match question.status {
        Status::Feasible => "<span class=\"open\">bounds only</span>",
        Status::Unknown => "<span class=\"open\">not settled</span>",
        _ => "",
    }
}

fn section(question: &Question, comb: Option<&Honeycomb>) -> Result<String, DrawError> {
    let number = question.number;
    let mut html = format!(
        "<section id=\"question-{number}\"><h2>{number}. {} {}</h2>\n<p>{}</p>\n<p class=\"aside\">{}</p>\n",
        Escaped(question.question),
        badge(question),
        Escaped(&question.answer),
        Escaped(&words::proof(question))
    );
    let shown = comb.map_or(0, |comb| (MOST_PARTS / comb.board.len()).max(1)).min(question.witnesses.len());
    html += "<div class=\"witnesses\">\n";
    for (witness, comb) in question.witnesses[..shown].iter().zip(comb.iter().cycle()) {
        html += &exhibit(witness, comb)?;
    }
    html += "</div>\n";
    if shown < question.witnesses.len() {
        let left = numbers::grouped(question.witnesses.len() - shown);
        html += &format!("<p class=\"aside\">Witnesses too large or too many to draw here: {left}.</p>\n");
    }
    Ok(html + "</section>\n")
}

fn exhibit(Witness { caption, exhibit }: &Witness, comb: &Honeycomb) -> Result<String, DrawError> {
    marks::require_exhibit(comb.board, exhibit)?;
    let details =
        |summary: &str, content: String| format!("<details><summary>{summary}</summary>{content}</details>");
    let grid = |layout| layout_rows(comb.board, layout).join("\n");
    let small = comb.board.len() <= 70;
    let (figure, more): (Figure, String) = match exhibit {
        Exhibit::Layout(layout) => (
            comb.layout(layout, true).fitted(if small { 288.0 } else { 440.0 }, 600.0),
            details("In degrees", format!("<pre>{}</pre>", grid(layout))),
        ),
        Exhibit::Loop(pegs) => {
            (comb.ring(pegs).fitted(if small { 166.0 } else { 288.0 }, 400.0), String::new())
        }
        Exhibit::Moves { start, moves, layout } => {
            let after = format!("After {}", numbers::counted(moves.len(), "move"));
            // A plan too long for a strip is listed instead.
            let steps = svg::strip(comb.board, Plan { start, moves, end: layout }).map_or_else(
                |_| {
                    format!(
                        "<ol>{}</ol>",
                        moves
                            .iter()
                            .map(|&turn| format!("<li>{}</li>", words::turn(comb.board, turn)))
                            .collect::<String>()
                    )
                },
                |strip| inline(&strip, "A frame after each move"),
            );
            let grids = details("In degrees", format!("<pre>{}\n\n{}</pre>", grid(start), grid(layout)));
            (
                svg::layouts(comb, &[("Start", start), (&after, layout)]),
                details("Move by move", steps) + &grids,
            )
        }
    };
    let (width, picture) = (figure.width.ceil(), inline(&figure, caption));
    let caption = capitalised(caption);
    Ok(format!(
        "<figure style=\"width: {width}px\">{picture}<figcaption>{}{more}</figcaption></figure>\n",
        Escaped(&caption)
    ))
}
