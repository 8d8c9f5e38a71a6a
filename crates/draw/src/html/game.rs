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
    let goal = goal.map(|goal| format!("<h2>Goal</h2>{}", inline(&goal.fitted(300.0, 180.0), "The goal")));
    let body = format!(
        "<h1>{}</h1>\n<p class=\"aside\">{}</p>\n{}{}",
        Escaped(title),
        Escaped(name),
        BODY.replace("<!--goal-->", &goal.unwrap_or_default()),
        script::elements(data)
    );
    page(title, STYLE, &body)
}
