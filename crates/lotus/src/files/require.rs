//! The side conditions of an extremal Lotus task.

use std::ops::RangeInclusive;

use trefoil_formats::toml::{Table, Tree, Value};
use trefoil_formats::{BadValue, Parsed, fail, fold};

use super::grid::direction;
use crate::rules::{Board, Dir, Require, WantedSymmetry};

const KEYS: [&str; 4] = ["independent", "dependents", "pinned", "symmetry"];

/// Reads the inside of a `require` table, such as `independent = [2, 4], symmetry = mirror`.
/// Words need no quotes here.
pub fn parse_require(text: &str, board: &Board) -> Result<Require, BadValue> {
    let text = text.trim();
    let braced = if text.starts_with('{') { text.to_owned() } else { format!("{{{text}}}") };
    let parse = || {
        let tree = Tree::parse_inline(&braced)?;
        conditions(&Table::new(Value::root(&tree).pairs("`require`")?, &KEYS)?, board)
    };
    parse().map_err(|fault| BadValue::new(&fault.cause))
}

/// Gathers the conditions from every `require` of the top-level table.
pub(super) fn read(root: Value, board: &Board) -> Parsed<Require> {
    let mut pairs = Vec::new();
    for (key, value) in root.pairs("the file")? {
        if fold(&key.text("a key")?) == "require" {
            // One more than there are keys is enough to show a fault.
            pairs.extend(value.pairs("`require`")?.take(KEYS.len() + 1 - pairs.len()));
        }
    }
    conditions(&Table::new(pairs, &KEYS)?, board)
}

fn conditions(table: &Table, board: &Board) -> Parsed<Require> {
    let range = |key| table.get(key).map(|value| range(value, &format!("`{key}`"))).transpose();
    let symmetry = |value: Value| value.choice("symmetry", &WantedSymmetry::ALL, WantedSymmetry::name);
    Ok(Require {
        independent: range("independent")?,
        dependents: range("dependents")?,
        pinned: table.get("pinned").map(|value| pinned(value, board)).transpose()?.unwrap_or_default(),
        symmetry: table.get("symmetry").map(symmetry).transpose()?,
    })
}

fn range(value: Value, what: &str) -> Parsed<RangeInclusive<u32>> {
    let [low, high] =
        if value.is_list() { value.tuple(what, "a number or `[low, high]`")? } else { [value; 2] };
    Ok(low.number(what)?..=high.number(what)?)
}

fn pinned(value: Value, board: &Board) -> Parsed<Vec<(usize, Dir)>> {
    let (mut pins, mut held) = (Vec::new(), vec![None; board.len()]);
    for pin in value.list("`pinned`")? {
        let [row, col, degrees] = pin.tuple("each of `pinned`", "`[row, col, degrees]`")?;
        let (row, col) = (row.number("a row")? as usize, col.number("a column")? as usize);
        let Some(peg) = board.peg_at(row.wrapping_sub(1), col.wrapping_sub(1)) else {
            fail!(pin, "there is no peg at row {row}, column {col}; rows and columns count from 1");
        };
        let dir =
            direction(board, peg, degrees.number("an angle")?.into()).map_err(|fault| fault.or_at(pin))?;
        match held[peg].replace(dir) {
            None => pins.push((peg, dir)),
            Some(other) if other != dir => {
                fail!(pin, "the flower at {} is pinned two ways", board.describe(peg))
            }
            Some(_) => {}
        }
    }
    Ok(pins)
}
