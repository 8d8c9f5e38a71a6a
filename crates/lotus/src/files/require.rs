//! The side conditions of an extremal Lotus task.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Keys, OneOrList, Tuple, Whole};
use trefoil_formats::{BadValue, Parsed, fail};

use super::grid::{direction, peg_at};
use crate::rules::{Board, Dir, Require, WantedSymmetry};

type Range = At<OneOrList<Whole, Whole>>;

/// Side conditions on an extremal task or goal.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as `{ independent = 2 }`")]
pub(super) struct Conditions {
    /// A number, or [low, high].
    independent: Option<Range>,
    /// A number, or [low, high].
    dependents: Option<Range>,
    /// Positions in the layout reached. Each is [row, col, degrees], with rows and columns from 1.
    #[serde(default)]
    pinned: Vec<At<Tuple<Whole, 3>>>,
    #[schemars(extend("enum" = WantedSymmetry::ALL.map(WantedSymmetry::name)))]
    symmetry: Option<At<String>>,
}

/// Reads the inside of a `require` table, such as `independent = [2, 4], symmetry = mirror`.
/// Words need no quotes here.
pub fn parse_require(text: &str, board: &Board) -> Result<Require, BadValue> {
    let text = text.trim();
    let braced = if text.starts_with('{') { text.to_owned() } else { format!("{{{text}}}") };
    Keys::inline::<Conditions>(&braced)
        .and_then(|conditions| conditions.on(board))
        .map_err(|fault| BadValue::new(&fault.cause))
}

impl Conditions {
    pub fn on(&self, board: &Board) -> Parsed<Require> {
        let symmetry =
            |word: &At<String>| word.choice("symmetry", &WantedSymmetry::ALL, WantedSymmetry::name);
        Ok(Require {
            independent: self.independent.as_ref().map(range).transpose()?,
            dependents: self.dependents.as_ref().map(range).transpose()?,
            pinned: pinned(&self.pinned, board)?,
            symmetry: self.symmetry.as_ref().map(symmetry).transpose()?,
        })
    }
}

fn range(range: &Range) -> Parsed<RangeInclusive<u32>> {
    match &range.value {
        OneOrList::One(only) => Ok(only.0..=only.0),
        OneOrList::List(ends) if ends.len() == 2 => Ok(ends[0].0..=ends[1].0),
        OneOrList::List(_) => fail!(range, "expected a number or `[low, high]`"),
    }
}

fn pinned(listed: &[At<Tuple<Whole, 3>>], board: &Board) -> Parsed<Vec<(usize, Dir)>> {
    let (mut pins, mut held) = (Vec::new(), vec![None; board.len()]);
    for pin in listed {
        let [row, col, degrees] = pin.value.0.map(Whole::get);
        let peg = peg_at(board, [row, col]).map_err(|fault| fault.or_at(pin))?;
        let dir = direction(board, peg, degrees).map_err(|fault| fault.or_at(pin))?;
        match held[peg].replace(dir) {
            None => pins.push((peg, dir)),
            Some(other) if other != dir => {
                fail!(pin, "{} is pinned two ways", board.describe_piece(peg))
            }
            Some(_) => {}
        }
    }
    Ok(pins)
}
