//! The inventor's ten questions as an illustrated report.

use trefoil_answer::Status;
use trefoil_draw::html::{REPORT_STYLE, inline, page};
use trefoil_draw::svg::Figure;
use trefoil_draw::{DrawError, Escaped, capitalised, numbers};

use super::plane::{Plane, band};
use super::svg::{self, Plan};
use super::{marks, words};
use crate::files::layout_rows;
use crate::rules::question::{Exhibit, Question, Table, Witness};
use crate::rules::{Board, Design, Dir, exactly};

/// Pegs over all the witnesses drawn for one question.
const MOST_PARTS: usize = 50_000;
/// The most pegs of a board whose layouts go three to a row, and can be told apart in the summary.
const SMALL_BOARD: usize = 70;
/// The question whose answer is two layouts.
const FARTHEST_PAIR: u8 = 8;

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
    body += "<main>\n<table id=\"summary\" aria-label=\"The answers in short\">\n";
    for question in questions {
        let (number, text) = (question.number, Escaped(&question.question));
        let value = summary(question, plane.as_ref())?;
        body += &format!(
            "<tr><td>{number}</td><td><a href=\"#question-{number}\">{text}</a></td><td>{value}</td></tr>\n"
        );
    }
    body += "</table>\n";
    for question in questions {
        body += &section(question, plane.as_ref())?;
    }
    Ok(page(&title, REPORT_STYLE, &(body + "</main>\n")))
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
    let picture = plane.zip(board.usual_start().ok()).map(|(plane, start)| measured(plane, caption, &start));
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
         if no {noun}s block each other in a circle.</p>\n{}{origin}</div>\n{}</header>\n",
        plane.map(key).unwrap_or_default(),
        picture.unwrap_or_default(),
        noun = board.noun()
    )
}

/// What the colours mean.
fn key(plane: &Plane) -> String {
    let mut entries = if plane.is_sketched() {
        vec![(band("buds", 0.0), "independent"), (band("trunk", 80.0), "the most dependents")]
    } else {
        vec![
            (plane.sample("free"), "independent"),
            (plane.sample("blocked"), "blocked, with its number of dependents"),
        ]
    };
    entries.extend(
        (plane.has_heads() && !plane.is_sketched()).then(|| (band("shade", 60.0), "the most dependents")),
    );
    let entry = |(sample, meaning): (Figure, &str)| {
        format!("<li>{}{meaning}</li>", inline(&sample.fitted(36.0, 22.0), "A sample"))
    };
    format!("<ul class=\"key aside\">{}</ul>\n", String::from_iter(entries.into_iter().map(entry)))
}

/// The answer's number or its two layouts, or else the word or two that it opens with, such as `Never`.
fn summary(question: &Question, plane: Option<&Plane>) -> Result<String, DrawError> {
    if !question.status.is_proven() {
        return Ok(badge(question).into());
    }
    if let Some((shapes, loops)) = question.figure("shapes").zip(question.figure("value")) {
        return Ok(format!("Shapes:&nbsp;{}, loops:&nbsp;{}", numbers::brief(shapes), numbers::brief(loops)));
    }
    if question.number != FARTHEST_PAIR {
        let opening = question.answer.split(['.', ':', ',']).next().filter(|opening| opening.len() <= 12);
        let opening = || Escaped(opening.unwrap_or_default()).to_string();
        return Ok(question.figure("value").map_or_else(opening, numbers::brief));
    }
    let Some(plane) = plane.filter(|plane| plane.board.len() <= SMALL_BOARD) else {
        return Ok("Drawn below".into());
    };
    let mut pictures = String::new();
    for Witness { caption, exhibit } in &question.witnesses {
        marks::require_exhibit(plane.board, exhibit)?;
        if let Exhibit::Layout(layout) = exhibit {
            pictures += &inline(&plane.layout(layout, false).fitted(72.0, 72.0), &capitalised(caption));
        }
    }
    Ok(format!("<span class=\"pair\">{pictures}</span>"))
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
        "<section id=\"question-{number}\"><h2>{number}. {} {}</h2>\n<p>{}</p>\n{}<p class=\"aside\">{}</p>\n",
        Escaped(&question.question),
        badge(question),
        Escaped(&question.answer),
        question.table.as_ref().map(table).unwrap_or_default(),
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

fn table(Table { caption, rows }: &Table) -> String {
    let row = |(dependents, layouts): &(u32, u64)| {
        format!("<tr><td>{dependents}</td><td>{}</td></tr>", numbers::grouped(layouts))
    };
    format!(
        "<table class=\"counts\"><caption>{}</caption>\
         <tr><th scope=\"col\">Largest number of dependents</th><th scope=\"col\">Layouts</th></tr>{}</table>\n",
        Escaped(&capitalised(caption)),
        String::from_iter(rows.iter().map(row))
    )
}

fn exhibit(Witness { caption, exhibit }: &Witness, plane: &Plane) -> Result<String, DrawError> {
    marks::require_exhibit(plane.board, exhibit)?;
    let caption = capitalised(caption);
    Ok(match exhibit {
        Exhibit::Layout(layout) => captioned_layout(plane, &caption, layout),
        Exhibit::Loop(pegs) => {
            let width = if plane.board.len() <= SMALL_BOARD { 166.0 } else { 288.0 };
            captioned(&plane.ring(pegs).fitted(width, 400.0), &caption, "")
        }
        Exhibit::Moves { start, moves, layout } => {
            let after = format!("After {}", numbers::counted(moves.len(), "move"));
            format!(
                "<figure class=\"plan\"><figcaption>{}</figcaption><div class=\"witnesses\">{}{}</div>{}</figure>\n",
                Escaped(&caption),
                measured(plane, "Start", start),
                measured(plane, &after, layout),
                details("Move by move", &steps(plane, Plan { start, moves, end: layout }))
            )
        }
    })
}

/// A frame after each move; or a list, where those would be too many.
fn steps(plane: &Plane, plan: Plan) -> String {
    let Ok(frames) = svg::frames(plane, plan) else {
        let steps = words::steps(plane.board, plan.start, plan.moves);
        return format!("<ol>{}</ol>", String::from_iter(steps.map(|step| format!("<li>{step}</li>"))));
    };
    let width = if plane.board.len() <= SMALL_BOARD { 160.0 } else { 288.0 };
    let frames = frames.into_iter().enumerate().skip(1).map(|(number, frame)| {
        captioned(&frame.figure.fitted(width, 400.0), &format!("{number}. {}", frame.caption), "")
    });
    format!("<div class=\"witnesses\">{}</div>", String::from_iter(frames))
}

/// A layout whose caption gains its measures.
fn measured(plane: &Plane, caption: &str, layout: &[Dir]) -> String {
    let measures = plane.board.measure(layout).map(|measures| format!(": {}", words::measures(&measures)));
    captioned_layout(plane, &format!("{caption}{}", measures.unwrap_or_default()), layout)
}

fn captioned_layout(plane: &Plane, caption: &str, layout: &[Dir]) -> String {
    let width = if plane.board.len() <= SMALL_BOARD { 288.0 } else { 440.0 };
    let grid = format!("<pre tabindex=\"0\">{}</pre>", layout_rows(plane.board, layout).join("\n"));
    let picture = svg::annotated(plane, &exactly(layout), true, &[]).fitted(width, 600.0);
    captioned(&picture, caption, &details("In degrees", &grid))
}

/// The caption is the page's text, so it keeps its size where the picture shrinks.
fn captioned(figure: &Figure, caption: &str, more: &str) -> String {
    let (width, picture) = (figure.width.ceil(), inline(figure, caption));
    format!(
        "<figure style=\"width: {width}px\">{picture}<figcaption>{}{more}</figcaption></figure>\n",
        Escaped(caption)
    )
}

fn details(summary: &str, content: &str) -> String {
    format!("<details><summary>{summary}</summary>{content}</details>")
}
