//! Pages to print: puzzles on cards, and their solutions at the back.

use super::document::file;
use super::figure::{Figure, N, Type, shortened};
use crate::error::{DrawError, limit};
use crate::markup::print_stylesheet;
use crate::{capitalised, numbers};

const MOST_CARDS: usize = 300;
/// On one card: the cells, pegs or vertices, and the steps.
const MOST_PARTS: usize = 400;
const MOST_STEPS: usize = 1_000;

/// Lengths are in 96ths of an inch. The part of a page that is printed fits on either paper.
const WIDTH: f64 = 700.0;
const HEIGHT: f64 = 960.0;
const CARDS_PER_PAGE: usize = 3;
const PADDING: f64 = 14.0;
const GAP: f64 = 20.0;
/// A line of a solution, the side of its picture, and a generous width for one of its letters.
const LINE: f64 = 16.2;
const ANSWER_SIDE: f64 = 130.0;
const LETTER: f64 = 6.4;

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// One puzzle with its solution.
pub struct Card {
    /// Its name.
    pub title: String,
    /// What to do, in a sentence.
    pub challenge: String,
    /// The start and the goal.
    pub pictures: [Figure; 2],
    /// The best that can be done: `Par: 5 moves`.
    pub par: String,
    /// The solution in words.
    pub steps: Vec<String>,
    /// And as a picture, where that helps.
    pub answer: Option<Figure>,
}

/// Cards, in order.
#[derive(Default)]
pub struct Booklet(Vec<Card>);

impl Booklet {
    /// Refuses so many cards, before any is solved.
    pub fn require_cards(count: usize) -> Result<(), DrawError> {
        limit("a booklet", "cards", count, MOST_CARDS)
    }

    /// Refuses a card that would be too fine to read.
    pub fn require_parts(parts: usize) -> Result<(), DrawError> {
        limit("a card", "cells, pegs or vertices", parts, MOST_PARTS)
    }

    /// Adds the next card.
    pub fn add(&mut self, card: Card) -> Result<(), DrawError> {
        Self::require_cards(self.0.len() + 1)?;
        limit("a card's solution", "steps", card.steps.len(), MOST_STEPS).map(|()| self.0.push(card))
    }

    /// Each page as SVG.
    pub fn pages(&self, paper: Paper) -> Vec<String> {
        let fronts = Vec::from_iter((1..).zip(&self.0).map(|(number, card)| front(number, card)));
        let mut pages =
            Vec::from_iter(fronts.chunks(CARDS_PER_PAGE).map(|cards| Figure::column(cards.to_vec(), 0.0)));
        let mut page = Figure::paragraph("Solutions", Type::Title, WIDTH);
        for block in (1..).zip(&self.0).flat_map(|(number, card)| solution(number, card)) {
            if page.height + GAP + block.height > HEIGHT {
                pages.push(std::mem::take(&mut page));
            }
            page.place((0.0, if page.height > 0.0 { page.height + GAP } else { 0.0 }), &block);
        }
        pages.push(page);
        (1..).zip(&pages).map(|(number, content)| on_paper(paper, content, number)).collect()
    }
}

fn on_paper(paper: Paper, content: &Figure, number: usize) -> String {
    let (width, height) = if paper == Paper::A4 { (793.7, 1122.5) } else { (816.0, 1056.0) };
    let (mut page, top) = (Figure::default(), (height - HEIGHT) / 2.0 - 8.0);
    page.group("art", |page| {
        page.place(((width - WIDTH) / 2.0, top), content);
        page.text("note", "middle", (width / 2.0, top + HEIGHT + 20.0), &number.to_string());
    });
    file(&format!("Page {number}"), (width, height), &page.body, &print_stylesheet(&page.body))
}

/// A card within the line to cut along.
fn front(number: usize, card: &Card) -> Figure {
    let (height, inner) = (HEIGHT / CARDS_PER_PAGE as f64, WIDTH - 2.0 * PADDING);
    let mut figure = Figure::new(WIDTH, height);
    write!(figure, r#"<rect class="cutting" width="{WIDTH}" height="{}"/>"#, N(height));
    figure.text("label", "end", (WIDTH - PADDING, PADDING + 16.0), &card.par);
    let room = inner - GAP - 9.0 * card.par.chars().count() as f64;
    let heading = Figure::paragraph(&format!("{number}. {}", shortened(&card.title, 80)), Type::Title, room);
    let words = Figure::column([heading, Figure::paragraph(&card.challenge, Type::Note, inner)], 0.0);
    figure.place((PADDING, PADDING), &words);
    let (width, tall) = ((inner - GAP) / 2.0, height - words.height - 2.0 * PADDING - 22.0);
    let panels = card.pictures.iter().zip(["Start", "Goal"]).map(|(picture, name)| {
        let fitted = picture.clone().fitted(width.min(2.0 * picture.width), tall.min(2.0 * picture.height));
        fitted.centred(width, tall).captioned(width, &[(Type::Label, name)])
    });
    figure.place((PADDING, PADDING + words.height + 4.0), &Figure::flow(panels, inner, GAP, 0.0));
    figure
}

/// A card's solution, in blocks that each fit on a page. Its steps run down the columns.
fn solution(number: usize, card: &Card) -> Vec<Figure> {
    let picture = card.answer.clone().map(|picture| picture.fitted(ANSWER_SIDE, ANSWER_SIDE));
    let room = WIDTH - picture.as_ref().map_or(0.0, |picture| picture.width + GAP);
    let steps = (1..).zip(&card.steps).map(|(index, step)| format!("{index}. {}", capitalised(step)));
    let steps = Vec::from_iter(steps.map(|step| shortened(&step, (room / LETTER) as usize)));
    let longest = steps.iter().map(|step| step.chars().count()).max().unwrap_or(0);
    let columns = (((room + GAP) / (LETTER * longest as f64 + GAP)) as usize).clamp(1, 5);
    let per_block = columns * ((HEIGHT - 100.0) / LINE) as usize;
    let blocks = (0..steps.len().div_ceil(per_block).max(1)).map(|block| {
        let steps = &steps[block * per_block..steps.len().min((block + 1) * per_block)];
        let rest = if block == 0 { numbers::counted(card.steps.len(), "step") } else { "continued".into() };
        let rest = if card.steps.is_empty() { card.par.clone() } else { rest };
        let (mut list, rows) = (Figure::default(), steps.len().div_ceil(columns).max(1));
        for (index, step) in steps.iter().enumerate() {
            let (x, y) =
                ((index / rows) as f64 * (room + GAP) / columns as f64, (index % rows + 1) as f64 * LINE);
            list.text("note", "start", (x, y - 4.0), step);
        }
        list.height = rows as f64 * LINE;
        picture.iter().filter(|_| block == 0).for_each(|picture| list.place((room + GAP, 0.0), picture));
        let heading = format!("{number}. {} ({rest})", shortened(&card.title, 45));
        Figure::column([Figure::paragraph(&heading, Type::Label, WIDTH), list], 4.0)
    });
    blocks.collect()
}
