//! The types of keys. Each takes the spellings that people use, and its schema gives the usual one.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, IntoDeserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use crate::error::{Fault, Parsed};
use crate::place::Place;
use crate::words::{choose, fold, quoted};

/// A value, and where it was written.
#[derive(Clone, JsonSchema)]
#[schemars(with = "T", inline, description = "")]
pub struct At<T> {
    /// The value.
    pub value: T,
    /// Its place.
    pub place: Place,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// The `toml` crate points the errors inside a newtype at its value.
        #[derive(Deserialize)]
        struct Blamed<T>(T);

        let spanned = Spanned::<Blamed<T>>::deserialize(deserializer)?;
        Ok(Self { place: Place::new(spanned.span()), value: spanned.into_inner().0 })
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> From<&At<T>> for Place {
    fn from(value: &At<T>) -> Self {
        value.place
    }
}

impl At<String> {
    /// The one of `choices` that it names. `what` is the kind of thing that it should be.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[T], name: impl Fn(T) -> &'static str) -> Parsed<T> {
        choose(what, self, choices, name).map_err(|error| Fault::at(self, error))
    }
}

/// A whole number or text. `true` and `false` count as text.
#[derive(JsonSchema)]
#[schemars(with = "serde_json::Value", inline, description = "", extend("type" = ["integer", "string", "boolean"]))]
pub enum Scalar {
    /// A whole number.
    Integer(i64),
    /// Text.
    Text(String),
}

impl Scalar {
    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Integer(number) => number.to_string().into(),
            Self::Text(text) => text.into(),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(Either::<(), false>(PhantomData))? {
            OneOrList::One(scalar) => Ok(scalar),
            OneOrList::List(_) => Err(Error::invalid_type(Unexpected::Seq, &SCALAR)),
        }
    }
}

/// One value, or a list.
#[derive(JsonSchema)]
#[schemars(untagged, inline, description = "")]
#[allow(missing_docs, reason = "they would be in the schemas")]
pub enum OneOrList<One, Item> {
    One(One),
    List(Vec<Item>),
}

impl<'de, One: Deserialize<'de>, Item: Deserialize<'de>> Deserialize<'de> for OneOrList<One, Item> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(Either::<_, true>(PhantomData))? {
            OneOrList::One(Scalar::Integer(number)) => {
                One::deserialize(number.into_deserializer()).map(Self::One)
            }
            OneOrList::One(Scalar::Text(text)) => One::deserialize(text.into_deserializer()).map(Self::One),
            OneOrList::List(items) => Ok(Self::List(items)),
        }
    }
}

const SCALAR: &str = "a whole number or text";

/// Visits a scalar, or else a list if `LISTS` are wanted. serde's own untagged enums would lose their places.
struct Either<Item, const LISTS: bool>(PhantomData<Item>);

impl<'de, Item: Deserialize<'de>, const LISTS: bool> Visitor<'de> for Either<Item, LISTS> {
    type Value = OneOrList<Scalar, Item>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if LISTS { "a whole number, text or a list" } else { SCALAR })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(OneOrList::One(Scalar::Text(text.to_owned())))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        self.visit_string(value.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(OneOrList::One(Scalar::Integer(number)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(OneOrList::One(
            number.try_into().map_or_else(|_| Scalar::Text(number.to_string()), Scalar::Integer),
        ))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        let exact = number.fract() == 0.0 && number.abs() < 2f64.powi(f64::MANTISSA_DIGITS as i32);
        if exact {
            self.visit_i64(number as i64)
        } else {
            Err(E::invalid_type(Unexpected::Float(number), &self))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        LISTS.then_some(()).ok_or_else(|| Error::invalid_type(Unexpected::Seq, &self))?;
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(OneOrList::List)
    }
}

/// An integer, which may be written as `"5"`, `5.0` or `"5°"`.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
#[schemars(with = "i64", inline, description = "")]
pub struct Integer(pub i64);

impl TryFrom<Scalar> for Integer {
    type Error = String;

    fn try_from(scalar: Scalar) -> Result<Self, String> {
        let text = match scalar {
            Scalar::Integer(number) => return Ok(Self(number)),
            Scalar::Text(text) => text,
        };
        let digits = text.trim().trim_end_matches('°');
        let number = digits.strip_suffix(".0").unwrap_or(digits).parse();
        number
            .map(Self)
            .map_err(|_| format!("expected a whole number within every limit, found {}", quoted(&text)))
    }
}

/// An [`Integer`] that is not negative. Callers apply their own, lower limits.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Integer")]
#[schemars(with = "u32", inline, description = "")]
pub struct Whole(pub u32);

impl TryFrom<Integer> for Whole {
    type Error = String;

    fn try_from(Integer(number): Integer) -> Result<Self, String> {
        number.try_into().map(Self).map_err(|_| match number {
            ..0 => format!("expected a whole number, 0 or more, found {number}"),
            _ => format!("{number} is too large: it is past every limit"),
        })
    }
}

impl Whole {
    /// The number, as a count.
    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// The index from 0 of the `thing` with this number, from 1 to `count`.
    pub fn index(self, count: usize, thing: &str) -> Parsed<usize> {
        let index = self.get().checked_sub(1).filter(|&index| index < count);
        index.ok_or_else(|| Fault::new(format!("there is no {thing} {}; they run from 1 to {count}", self.0)))
    }
}

/// True or false, in any of the usual spellings.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
#[schemars(with = "bool", inline, description = "")]
pub struct Switch(pub bool);

impl TryFrom<Scalar> for Switch {
    type Error = String;

    fn try_from(scalar: Scalar) -> Result<Self, String> {
        match fold(&scalar.to_string()).as_str() {
            "true" | "yes" | "1" => Ok(Self(true)),
            "false" | "no" | "0" => Ok(Self(false)),
            _ => Err(format!("expected true or false, found {}", quoted(&scalar.to_string()))),
        }
    }
}

/// A list of exactly `N`. The `toml` crate would drop what is left of a longer one from an array.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de>")]
#[schemars(with = "[T; N]", bound = "[T; N]: JsonSchema, T: JsonSchema", inline, description = "")]
pub struct Tuple<T, const N: usize>(pub [T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for Tuple<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        let wanted = || if N == 2 { "a pair".to_owned() } else { format!("a list of {N}") };
        items
            .try_into()
            .map(Self)
            .map_err(|items: Vec<T>| format!("expected {}, found a list of {}", wanted(), items.len()))
    }
}
