//! Typed access to TOML values, with errors that point at them.

use std::borrow::Cow;

use toml_parser::decoder::ScalarKind;
use toml_parser::lexer::TokenKind;

use super::syntax::{Kind, Node, Tree};
use crate::error::{Fault, Parsed, Place, quoted};
use crate::rows::{Row, Rows};
use crate::text::is_digits;
use crate::words::{choose, fold};
use crate::{fail, room};

/// One value of a [`Tree`]. `what` in its methods is how a message names it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl From<Value<'_>> for Place {
    fn from(value: Value) -> Self {
        value.written().into()
    }
}

impl<'a> Value<'a> {
    /// The top-level table.
    pub fn root(tree: &'a Tree<'a>) -> Self {
        Self { tree, index: 0 }
    }

    fn node(self) -> Node {
        self.tree.nodes[self.index]
    }

    /// A scalar as it was written; for the others, no text but the place.
    fn written(self) -> &'a str {
        let Node { kind, start, end } = self.node();
        let end = if matches!(kind, Kind::Scalar(_)) { end } else { start };
        &self.tree.text[start as usize..end as usize]
    }

    /// Whether it is a list.
    pub fn is_list(self) -> bool {
        self.node().kind == Kind::List
    }

    /// Whether it is in quotes.
    pub fn is_string(self) -> bool {
        matches!(self.node().kind, Kind::Scalar(token) if token != TokenKind::Atom)
    }

    /// Says that it is not what is `wanted`.
    pub fn mismatch(self, what: &str, wanted: &str) -> Fault {
        let found = match self.node().kind {
            Kind::Scalar(_) => quoted(self.written()),
            Kind::List => format!("a list of {}", self.children().count()),
            Kind::Table => "a table".to_owned(),
        };
        Fault::at(self, format!("{what} must be {wanted}, not {found}"))
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let after = |value: Self| match value.node().kind {
            Kind::Scalar(_) => value.index + 1,
            _ => value.node().end as usize,
        };
        let inside = move |index| (index < after(self)).then_some(Self { index, ..self });
        std::iter::successors(inside(self.index + 1), move |&child| inside(after(child)))
    }

    /// The items of a list.
    pub fn list(self, what: &str) -> Parsed<impl Iterator<Item = Self> + Clone + use<'a>> {
        if self.is_list() { Ok(self.children()) } else { Err(self.mismatch(what, "a list")) }
    }

    /// The items of a list of exactly `N`.
    pub fn tuple<const N: usize>(self, what: &str, wanted: &str) -> Parsed<[Self; N]> {
        if !self.is_list() || self.children().count() != N {
            return Err(self.mismatch(what, wanted));
        }
        let mut items = self.children();
        Ok(std::array::from_fn(|_| items.next().unwrap_or(self)))
    }

    /// A string's content, or any other scalar as it was written.
    pub fn text(self, what: &str) -> Parsed<Cow<'a, str>> {
        match self.node().kind {
            Kind::Scalar(_) => self.tree.decode(self.node()),
            _ => Err(self.mismatch(what, "a single value")),
        }
    }

    /// A whole number, which may be in quotes. Callers apply their own, lower limits.
    pub fn number(self, what: &str) -> Parsed<u32> {
        let wrong = || self.mismatch(what, "a whole number, 0 or more");
        let text = self.text(what).map_err(|_| wrong())?;
        let digits = text.trim().trim_end_matches('°');
        let digits = digits.strip_suffix(".0").unwrap_or(digits);
        let number = if is_digits(digits) {
            digits.parse().ok()
        } else if let Ok((ScalarKind::Integer(radix), digits)) = self.tree.decode_scalar(self.node())
            && !digits.starts_with('-')
        {
            u32::from_str_radix(&digits, radix.value()).ok()
        } else {
            return Err(wrong());
        };
        number.ok_or_else(|| {
            Fault::at(self, format!("{what} is too large: {} is past every limit", quoted(&text)))
        })
    }

    /// True or false, in any of the usual spellings.
    pub fn boolean(self, what: &str) -> Parsed<bool> {
        match fold(&self.text(what)?).as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.mismatch(what, "true or false")),
        }
    }

    /// The one of `choices` that it names.
    pub fn choice<T: Copy>(self, what: &str, choices: &[T], name: impl Fn(T) -> &'static str) -> Parsed<T> {
        choose(what, &self.text(&format!("the {what}"))?, choices, name)
            .map_err(|error| Fault::at(self, error))
    }

    /// The rows of a grid: the lines of a string, or a list of strings or of lists. A list of single
    /// cells is one row.
    pub fn rows(self, what: &str) -> Parsed<Vec<Row>> {
        let mut rows = Rows::default();
        if !self.is_list() {
            self.add_lines(what, &mut rows)?;
        } else if self.children().all(Self::is_cell) {
            rows.add(&self.joined()?, self.into())?;
        } else {
            for item in self.children() {
                if item.is_list() {
                    rows.add(&item.joined()?, item.into())?;
                } else {
                    item.add_lines(what, &mut rows)?;
                }
            }
        }
        Ok(rows.list)
    }

    fn is_cell(self) -> bool {
        !self.is_list() && (!self.is_string() || self.written().len() <= "\"1\"".len())
    }

    fn add_lines(self, what: &str, rows: &mut Rows) -> Parsed<()> {
        let (text, written) = (self.text(what)?, self.written());
        // A multi-line string drops a line end that directly follows its quotes.
        let mut places = written.lines().skip(usize::from(written.get(3..4) == Some("\n")));
        text.lines().try_for_each(|line| rows.add(line, places.next().unwrap_or(written).into()))
    }

    fn joined(self) -> Parsed<String> {
        room::ensure(self.children().count(), 8)?;
        let mut row = String::new();
        for cell in self.children() {
            let text = cell.text("a cell")?;
            row.push_str(match &*text {
                word if word.eq_ignore_ascii_case("true") => "1",
                word if word.eq_ignore_ascii_case("false") => "0",
                "" => ".",
                word => word,
            });
            row.push(',');
        }
        Ok(row)
    }

    /// The keys and values of a table.
    pub fn pairs(self, what: &str) -> Parsed<impl Iterator<Item = (Self, Self)> + use<'a>> {
        if self.node().kind != Kind::Table {
            return Err(self.mismatch(what, "a table such as `{ independent = 2 }`"));
        }
        let mut children = self.children();
        Ok(std::iter::from_fn(move || children.next().zip(children.next())))
    }
}

/// The values of a table whose keys are all known.
pub struct Table<'a>(Vec<(&'static str, Value<'a>)>);

impl<'a> Table<'a> {
    /// Refuses a key that is not among `keys`, or is given twice.
    pub fn new(
        pairs: impl IntoIterator<Item = (Value<'a>, Value<'a>)>,
        keys: &[&'static str],
    ) -> Parsed<Self> {
        let mut table = Self(Vec::new());
        for (key, value) in pairs {
            let name = key.choice("key", keys, |name| name)?;
            if table.get(name).is_some() {
                fail!(key, "the key `{name}` is given twice");
            }
            table.0.push((name, value));
        }
        Ok(table)
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.0.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    /// The whole number at a key.
    pub fn number(&self, key: &str) -> Parsed<Option<usize>> {
        self.get(key).map(|value| Ok(value.number(&format!("`{key}`"))? as usize)).transpose()
    }

    /// Points a fault at the first of these keys that the table has.
    pub fn blame(&self, fault: impl Into<Fault>, keys: &[&str]) -> Fault {
        keys.iter().filter_map(|key| self.get(key)).fold(fault.into(), Fault::or_at)
    }
}
