//! The inventor's ten questions as an illustrated report.

use trefoil_answer::Status;
use trefoil_draw::html::{REPORT_STYLE, inline, page};
use trefoil_draw::svg::Figure;
use trefoil_draw::{DrawError, Escaped, capitalised, numbers};

use super::plane::Plane;
use super::svg::{self, Plan};
use super::{marks, words};
use crate::files::layout_rows;
use crate::rules::question::{Exhibit, Question, Witness};
use crate::rules::{Board, Design, exactly};

/// Pegs over all the witnesses drawn for one question.
const MOST_PARTS: usize = 50_000;

/// The report on the questions that were answered for a board.
pub fn report(board: &Board, questions: &[Question]) -> Result<String, DrawError> {
    let name = match *board.design() {
        Design::LOTUS => "Lotus Flowers",
        Design::GINKGO => "Ginkgo pieces",
        _ => "rotating pieces",
    };
    let title = format!("{} {name}: the inventor’s questions", numbers::grouped(board.len()));
    // A board too large to draw still gets its answers.
    let plane = Plane::new(board).ok();
    let mut body = header(&title, board, plane.as_ref());
    body += "<table>\n";
    for question in questions {
        let (number, text, value) = (question.number, Escaped(&question.question), summary(question));
        body += &format!(
            "<tr><td>{number}</td><td><a href=\"#question-{number}\">{text}</a></td><td>{value}</td></tr>\n"
        );
    }
    body += "</table>\n";
    for question in questions {
        body += &section(question, plane.as_ref())?;
    }
    Ok(page(&title, REPORT_STYLE, &body))
}

fn header(title: &str, board: &Board, plane: Option<&Plane>) -> String {
    let origin = if Board::disc(Board::CLASSIC_RADIUS).is_ok_and(|classic| classic == *board) {
        "<p class=\"aside\">The board is reconstructed from the text of the inventor’s article, without its pictures: \
         among mirror-symmetric honeycombs, it alone has diagonal lines of 1, 7, 7, 7 and 3 flowers.</p>"
    } else if *board.design() == Design::GINKGO {
        "<p class=\"aside\">The rule for moves is inferred from the inventor’s pictures.</p>"
    } else {
        ""
    };
    let caption = if board.is_lotus() { "The diagonal lines" } else { "A layout" };
    let picture = plane
        .zip(board.usual_start().ok())
        .map(|(plane, start)| inline(&svg::layouts(plane, &[(caption, &start)], &[]), "The board"));
    let blocking = match *board.design() {
        Design::LOTUS => {
            "Each flower points at one of three neighbouring places, and blocks the flower there."
        }
        Design::GINKGO => {
            "Each piece points north, east, south or west, and its half disc blocks the two pieces behind it."
        }
        _ => "Each piece blocks those that its petals lie over.",
    };
    format!(
        "<header><div><h1>{title}</h1>\n<p>{blocking} A {noun} that none blocks is <em>independent</em>, and a \
         <em>move</em> turns it. A {noun}’s <em>dependents</em> are those that must turn before it can. A layout is valid \
         if no {noun}s block each other in a circle.</p>\n{origin}</div>\n{}</header>\n",
        picture.unwrap_or_default(),
        noun = board.noun()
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

fn section(question: &Question, plane: Option<&Plane>) -> Result<String, DrawError> {
    let number = question.number;
    let mut html = format!(
        "<section id=\"question-{number}\"><h2>{number}. {} {}</h2>\n<p>{}</p>\n<p class=\"aside\">{}</p>\n",
        Escaped(&question.question),
        badge(question),
        Escaped(&question.answer),
        Escaped(&words::proof(question))
    );
    let shown =
        plane.map_or(0, |plane| (MOST_PARTS / plane.board.len()).max(1)).min(question.witnesses.len());
    html += "<div class=\"witnesses\">\n";
    for (witness, plane) in question.witnesses[..shown].iter().zip(plane.iter().cycle()) {
        html += &exhibit(witness, plane)?;
    }
    html += "</div>\n";
    if shown < question.witnesses.len() {
        let left = numbers::grouped(question.witnesses.len() - shown);
        html += &format!("<p class=\"aside\">Witnesses too large or too many to draw here: {left}.</p>\n");
    }
    Ok(html + "</section>\n")
}

fn exhibit(Witness { caption, exhibit }: &Witness, plane: &Plane) -> Result<String, DrawError> {
    marks::require_exhibit(plane.board, exhibit)?;
    let details =
        |summary: &str, content: String| format!("<details><summary>{summary}</summary>{content}</details>");
    let grid = |layout| layout_rows(plane.board, layout).join("\n");
    let small = plane.board.len() <= 70;
    let (figure, more): (Figure, String) = match exhibit {
        Exhibit::Layout(layout) => (
            svg::annotated(plane, &exactly(layout), true, &[])
                .fitted(if small { 288.0 } else { 440.0 }, 600.0),
            details("In degrees", format!("<pre>{}</pre>", grid(layout))),
        ),
        Exhibit::Loop(pegs) => {
            (plane.ring(pegs).fitted(if small { 166.0 } else { 288.0 }, 400.0), String::new())
        }
        Exhibit::Moves { start, moves, layout } => {
            let after = format!("After {}", numbers::counted(moves.len(), "move"));
            // A plan too long for a strip is listed instead.
            let steps = svg::strip(plane.board, Plan { start, moves, end: layout }).map_or_else(
                |_| {
                    format!(
                        "<ol>{}</ol>",
                        words::steps(plane.board, start, moves)
                            .map(|step| format!("<li>{step}</li>"))
                            .collect::<String>()
                    )
                },
                |strip| inline(&strip, "A frame after each move"),
            );
            let grids = details("In degrees", format!("<pre>{}\n\n{}</pre>", grid(start), grid(layout)));
            (
                svg::layouts(plane, &[("Start", start), (&after, layout)], &[]),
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
