//! A key of an instance that is set from outside its file.

use std::fmt;
use std::str::FromStr;

use trefoil_formats::{BadValue, keys};

/// `KEY=VALUE`, as `--set` takes it: the value is TOML, but words and grids need no quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting(pub(super) keys::Setting);

impl Setting {
    /// Sets a key. A dot leads into a table, as in `require.independent`.
    pub fn new(key: &str, value: impl fmt::Display) -> Result<Self, BadValue> {
        keys::Setting::new(key, &value.to_string()).map(Self).map_err(|cause| BadValue::new(&cause))
    }

    /// The key, in lower case.
    pub fn key(&self) -> &str {
        &self.0.key
    }
}

impl FromStr for Setting {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        text.parse().map(Self).map_err(|cause: String| BadValue::new(&cause))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
