//! The keys that a table varies, and its rows.

use std::str::FromStr;

use trefoil::{Error, Setting};

/// The most rows of a table.
const MAX_ROWS: usize = 1_000_000;

/// A key, and the values that it takes.
#[derive(Clone, Debug)]
pub(super) struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, list) = text.split_once('=').ok_or("expected a key and its values, such as size=1..20")?;
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim) {
            match item.split_once("..") {
                None if item.is_empty() => return Err("a value is missing".into()),
                None if item.starts_with(['[', '{']) => {
                    return Err("a value that is varied is a number or a word".into());
                }
                None => values.push(item.to_owned()),
                Some((first, last)) => {
                    let ends = [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u64>());
                    let [Ok(first), Ok(last)] = ends else {
                        return Err("a range is two whole numbers, such as 1..20".into());
                    };
                    if first > last {
                        return Err(format!("the range ends at {last}, before it begins"));
                    } else if last - first >= MAX_ROWS.saturating_sub(values.len()) as u64 {
                        return Err(format!("a table has at most {MAX_ROWS} rows"));
                    }
                    values.extend((first..=last).map(|value| value.to_string()));
                }
            }
        }
        Ok(Self { key: Setting::new(key, "").map_err(|error| error.to_string())?.key().into(), values })
    }
}

/// Every combination of values. The last key changes fastest.
pub(super) struct Grid<'a> {
    pub keys: &'a [Vary],
    pub rows: usize,
}

impl<'a> Grid<'a> {
    pub fn new(keys: &'a [Vary]) -> Result<Self, Error> {
        if let Some((_, twice)) =
            keys.iter().enumerate().find(|(at, own)| keys[..*at].iter().any(|other| other.key == own.key))
        {
            return Err(Error::input(format!(
                "`{}` is varied twice; list its values in one `--vary`",
                twice.key
            )));
        }
        let rows = keys.iter().try_fold(1usize, |rows, vary| rows.checked_mul(vary.values.len()));
        let rows = rows.filter(|&rows| rows <= MAX_ROWS);
        Ok(Self {
            keys,
            rows: rows.ok_or_else(|| Error::input(format!("a table has at most {MAX_ROWS} rows")))?,
        })
    }

    /// The value of each key in a row.
    pub fn values(&self, row: usize) -> Vec<&'a str> {
        let mut run = self.rows;
        let value = |vary: &'a Vary| {
            run /= vary.values.len();
            &*vary.values[row / run % vary.values.len()]
        };
        self.keys.iter().map(value).collect()
    }

    pub fn settings(&self, row: usize) -> Vec<Setting> {
        self.keys
            .iter()
            .zip(self.values(row))
            .filter_map(|(vary, value)| Setting::new(&vary.key, value).ok())
            .collect()
    }

    /// A row as messages name it.
    pub fn name(&self, row: usize) -> String {
        Vec::from_iter(self.settings(row).iter().map(Setting::to_string)).join(", ")
    }
}
