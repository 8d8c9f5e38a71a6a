//! Which differences from a stored run break a promise. New keys, words and files never do.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};

use crate::record::Record;

/// Keys that keep their type and not their value: measurements, wording, and how the answer was reached.
const FREE: [&str; 14] = [
    "seconds",
    "process_seconds",
    "peak_bytes",
    "method",
    "checks",
    "reason",
    "error",
    "no_certificate",
    "question",
    "answer",
    "witnesses",
    "evidence",
    "model",
    "answered_by",
];

/// The promises that `now` breaks. It wrote its files to `out`.
pub fn broken(then: &Record, now: &Output, out: &Path) -> Vec<String> {
    let (text, errors) = (String::from_utf8_lossy(&now.stdout), String::from_utf8_lossy(&now.stderr));
    if now.status.code() != Some(then.exit) {
        return vec![format!("it exited {}, and now has {}: {errors}", then.exit, now.status)];
    }
    let mut faults = Vec::new();
    let mut require = |holds: bool, fault: &str| faults.extend((!holds).then(|| fault.to_owned()));
    require(then.exit == 0 || !errors.is_empty(), "it fails without a word");
    require(!then.prints || !text.is_empty(), "it prints nothing");
    if let Some(hash) = &then.fnv1a {
        let text = text.replace(concat!("trefoil ", env!("CARGO_PKG_VERSION")), "trefoil 0.1.0");
        require(*hash == fnv1a(&with_released_comments(&text)), "its bytes have changed");
    }
    if let Some(line) = &then.first_line {
        require(text.starts_with(line), &format!("it no longer starts with `{line}`"));
    }
    let words: BTreeSet<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).collect();
    for word in then.words.iter().flat_map(|words| words.split(' ')) {
        require(words.contains(word), &format!("`{word}` is gone"));
    }
    for file in &then.files {
        require(out.join(file).is_file(), &format!("it does not write {file}"));
    }
    if let Some(stored) = &then.json {
        let lines: Vec<Value> =
            text.lines().map(|line| serde_json::from_str(line).unwrap_or_default()).collect();
        require(lines.len() == stored.len(), &format!("{} lines are now {}", stored.len(), lines.len()));
        let named = then.run.contains("--backend") && !then.run.contains("--backend auto");
        faults.extend(stored.iter().zip(&lines).flat_map(|(then, now)| broken_in_json(then, now, named)));
    }
    faults
}

/// Compares two objects. `named` says that the command chose the backend.
fn broken_in_json(then: &Value, now: &Value, named: bool) -> Vec<String> {
    let keeps = |key: &str, old: &Value, new: &Value| match key {
        "backend" if !named => same_shape(old, new),
        // Any optimal solution will do. A count or a measure has no value, and only one right answer.
        "solution" if !then["value"].is_null() => same_shape(old, new),
        "solutions" => same_shape(old, new) && old.as_array().map(Vec::len) == new.as_array().map(Vec::len),
        // A check that shares its work with the answer is not listed, which can leave none.
        "checks" if *new == json!([]) => true,
        _ if FREE.contains(&key) => same_shape(old, new),
        _ => contains(new, old),
    };
    let fault = |(key, old): (&String, &Value)| match now.get(key) {
        None => Some(format!("`{key}` is gone")),
        Some(new) => (!keeps(key, old, new)).then(|| format!("`{key}` was {old}, and is {new}")),
    };
    then.as_object().unwrap().iter().filter_map(fault).collect()
}

/// Whether `new` is `old`, but for further keys.
fn contains(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(old) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| contains(new, old))),
        _ => new == old,
    }
}

/// Whether `new` has every key of `old`, and every type that an array held.
fn same_shape(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| same_shape(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.iter().all(|old| new.iter().any(|new| same_shape(old, new)))
        }
        _ => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

/// An export with its comments as the release had them. Since then OPB's first line has gained the two counts that
/// the competition asks for, and LP's legend has moved among the declarations, where CBC can read any length of it.
fn with_released_comments(text: &str) -> String {
    if let Some((header, rest)) = text.split_once('\n').filter(|_| text.starts_with("* #variable=")) {
        return format!("{}\n{rest}", header.split(" #equal=").next().unwrap());
    }
    let Some(start) = text.find("Minimize\n") else { return text.into() };
    let (legend, body): (Vec<_>, Vec<_>) =
        text[start..].split_inclusive('\n').partition(|line| line.starts_with('\\'));
    [&text[..start], &legend.concat(), &body.concat()].concat()
}

fn fnv1a(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

#[test]
fn only_promised_differences_count() {
    let then = json!({"value": 2, "backend": "direct", "method": "a", "solution": {"moves": [1, 2]}});
    let faults = |key: &str, value: Value, named| {
        let mut now = then.clone();
        now[key] = value;
        broken_in_json(&then, &now, named).len()
    };
    assert_eq!(faults("method", json!("b"), true) + faults("found_by", json!("direct"), true), 0);
    assert_eq!(
        faults("solution", json!({"moves": [3, 4]}), true) + faults("backend", json!("cadical"), false),
        0
    );
    assert_eq!(faults("backend", json!("cadical"), true), 1);
    assert_eq!(faults("value", json!(3), false), 1);
    assert_eq!(faults("method", Value::Null, false), 1);
    assert_eq!(faults("solution", json!({"moves": ["1", "2"]}), false), 1);
    let checks =
        |checks: Value| broken_in_json(&json!({"checks": ["a"]}), &json!({"checks": checks}), true).len();
    assert_eq!([json!([]), json!(["b"]), json!([1]), Value::Null].map(checks), [0, 0, 1, 1]);
    assert_eq!(broken_in_json(&then, &json!({}), false).len(), 4);
    let count = |count: &str| json!({"value": null, "solution": {"count": count}});
    assert_eq!(broken_in_json(&count("54"), &count("55"), false).len(), 1);
}
