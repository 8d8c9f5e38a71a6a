//! A validator for the keywords that the two schemas use. It fails on any other.

use serde_json::{Value, json};
use trefoil::Task;
use trefoil_answer::{Evidence, Status};
use trefoil_formats::{ANSWER_SCHEMA, INSTANCE_SCHEMA};

fn is_of(kind: &Value, value: &Value) -> bool {
    match value {
        _ if kind.is_array() => kind.as_array().unwrap().iter().any(|kind| is_of(kind, value)),
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(number) => kind == "number" || kind == "integer" && number.is_i64(),
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}

fn fits(root: &Value, schema: &Value, value: &Value) -> bool {
    let (items, fields) = (value.as_array(), value.as_object());
    schema.as_object().unwrap().iter().all(|(keyword, rule)| {
        let list = || rule.as_array().unwrap().iter();
        match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" | "default" => true,
            "$ref" => fits(root, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value),
            "type" => is_of(rule, value),
            "const" => rule == value,
            "enum" => list().any(|choice| choice == value),
            "oneOf" => list().filter(|schema| fits(root, schema, value)).count() == 1,
            "minimum" => value.as_f64().is_none_or(|number| Some(number) >= rule.as_f64()),
            "maximum" => value.as_f64().is_none_or(|number| Some(number) <= rule.as_f64()),
            "pattern" if rule == "^[0-9]+$" => value.as_str().is_none_or(|text| text.parse::<u128>().is_ok()),
            "items" => items.into_iter().flatten().all(|item| fits(root, rule, item)),
            "minItems" => items.is_none_or(|items| Some(items.len() as u64) >= rule.as_u64()),
            "maxItems" => items.is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
            "required" => {
                fields.is_none_or(|fields| list().all(|key| fields.contains_key(key.as_str().unwrap())))
            }
            "properties" => fields
                .into_iter()
                .flatten()
                .all(|(key, field)| rule.get(key).is_none_or(|schema| fits(root, schema, field))),
            "additionalProperties" if rule == false => {
                fields.into_iter().flatten().all(|(key, _)| schema["properties"].get(key).is_some())
            }
            _ => panic!("the validator does not know `{keyword}`"),
        }
    })
}

fn is_valid(schema: &str, value: &Value) -> bool {
    let schema: Value = serde_json::from_str(schema).unwrap();
    fits(&schema, &schema, value)
}

pub fn assert_instance(text: &str) {
    assert!(is_valid(INSTANCE_SCHEMA, &toml::from_str(text).unwrap()), "{text}");
}

pub fn assert_answer(line: &str) {
    assert!(is_valid(ANSWER_SCHEMA, &serde_json::from_str(line).unwrap()), "{line}");
}

#[test]
fn the_schemas_refuse_what_is_wrong() {
    assert!(!is_valid(INSTANCE_SCHEMA, &json!({"puzzle": "wheel", "span": 3, "radius": 3})));
    assert!(!is_valid(INSTANCE_SCHEMA, &json!({"puzzle": "chain", "links": [[1]]})));
    let answer = |count| json!({"puzzle": "lotus", "task": "count", "status": "optimal", "value": null, "bound": null, "backend": "direct", "seconds": 0, "solution": {"count": count}});
    assert!(is_valid(ANSWER_SCHEMA, &answer(json!("3"))) && !is_valid(ANSWER_SCHEMA, &answer(json!(3))));
}

#[test]
fn the_answer_schema_lists_every_name() {
    let schema: Value = serde_json::from_str(ANSWER_SCHEMA).unwrap();
    let listed = |key: &str| &schema["properties"][key]["enum"];
    assert_eq!(*listed("task"), Task::all().map(Task::name).collect::<Value>());
    assert_eq!(*listed("status"), json!(Status::ALL.map(Status::name)));
    assert_eq!(*listed("evidence"), Evidence::ALL.iter().map(|kind| kind.name()).collect::<Value>());
}
