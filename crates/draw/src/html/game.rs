//! The page that a puzzle is played on.

use serde_json::Value;

use super::page::{inline, page};
use super::script;
use crate::markup::Escaped;
use crate::svg::figure::Figure;

const BODY: &str = include_str!("../../assets/play/body.html");
const STYLE: &str = include_str!("../../assets/play/play.css");

/// The page, whose script is given `data`.
pub fn game(title: &str, name: &str, goal: Option<Figure>, data: &Value) -> String {
    let heading = format!("<h1>{}</h1><p class=\"aside\">{}</p>", Escaped(title), Escaped(name));
    let goal = goal.map(|goal| inline(&goal.fitted(300.0, 180.0), "The goal")).unwrap_or_default();
    let body =
        BODY.replace("<!--heading-->", &heading).replace("<!--goal-->", &goal) + &script::elements(data);
    page(title, STYLE, &body)
}
