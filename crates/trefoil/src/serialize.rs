//! Instances and answers through serde, in the forms that their files have.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value};
use trefoil_answer::Claim;

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::stored::StoredAnswer;

/// The key of an answer that holds its instance.
const INSTANCE: &str = "instance";

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_str(&self.to_toml());
        }
        toml::from_str::<Value>(&self.to_toml()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Instance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text(deserializer)?.parse().map_err(|error: Error| de::Error::custom(error.reason()))
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys: Map<_, _> = serde_json::from_str(&self.to_json()).map_err(ser::Error::custom)?;
        keys.insert(INSTANCE.into(), serde_json::to_value(self.instance()).map_err(ser::Error::custom)?);
        match serializer.is_human_readable() {
            true => keys.serialize(serializer),
            false => serializer.collect_str(&Value::Object(keys)),
        }
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = text(deserializer)?;
        let rest = serde_json::from_str(&json).map_err(de::Error::custom)?;
        restore(&json, rest).map_err(|error| de::Error::custom(error.reason()))
    }
}

/// An object as JSON, or in a binary format the text that stands for it.
fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match deserializer.is_human_readable() {
        true => Ok(Value::Object(Map::deserialize(deserializer)?).to_string()),
        false => String::deserialize(deserializer),
    }
}

/// The keys that a check leaves aside, since it makes its own.
#[derive(Deserialize)]
struct Rest {
    instance: Instance,
    #[serde(default)]
    notes: Vec<String>,
    index: Option<usize>,
    certificate: Option<std::path::PathBuf>,
    no_certificate: Option<String>,
    claim: Option<String>,
}

fn restore(json: &str, rest: Rest) -> Result<Answer, Error> {
    let mut instance = rest.instance;
    (instance.notes, instance.index) = (rest.notes.into(), rest.index);
    let mut answer = StoredAnswer::parse(&instance, json)?.claimed;
    instance.inner.replay(&answer.solved)?;
    let outline = &mut answer.solved.outline;
    outline.certificate = rest.certificate.map(Ok).or(rest.no_certificate.map(Err));
    outline.answer.claim = [Claim::Confirmed, Claim::Unconfirmed]
        .into_iter()
        .find(|claim| rest.claim.as_deref() == Some(claim.name()));
    Ok(answer)
}
