//! The published schemas, applied by another implementation of JSON Schema.

use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::{Value, json};
use trefoil::Task;
use trefoil_answer::{Evidence, Status};

type Schema = LazyLock<(Schemas, SchemaIndex)>;

static INSTANCE_SCHEMA: Schema = LazyLock::new(|| compile(parsed(&trefoil::schema::instance())));
static ANSWER_SCHEMA: Schema = LazyLock::new(|| compile(parsed(&trefoil::schema::answer())));

fn parsed(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

fn compile(schema: Value) -> (Schemas, SchemaIndex) {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("file:///schema.json", schema).unwrap();
    let index = compiler.compile("file:///schema.json", &mut schemas).unwrap();
    (schemas, index)
}

fn is_valid(schema: &Schema, value: &Value) -> bool {
    schema.0.validate(value, schema.1).is_ok()
}

pub fn assert_instance(text: &str) {
    assert!(is_valid(&INSTANCE_SCHEMA, &toml::from_str(text).unwrap()), "{text}");
}

pub fn assert_answer(line: &str) {
    assert!(is_valid(&ANSWER_SCHEMA, &serde_json::from_str(line).unwrap()), "{line}");
}

#[test]
fn the_schemas_refuse_what_is_wrong() {
    assert!(!is_valid(&INSTANCE_SCHEMA, &json!({"puzzle": "wheel", "span": 3, "radius": 3})));
    assert!(!is_valid(&INSTANCE_SCHEMA, &json!({"puzzle": "chain", "links": [[1]]})));
    assert!(is_valid(&INSTANCE_SCHEMA, &json!({"puzzle": "lights", "start": [[true, 0, "1"]]})));
    let answer = |count| json!({"puzzle": "lotus", "task": "count", "status": "optimal", "value": null, "bound": null, "backend": "direct", "seconds": 0, "solution": {"count": count}});
    assert!(is_valid(&ANSWER_SCHEMA, &answer(json!("3"))) && !is_valid(&ANSWER_SCHEMA, &answer(json!(3))));
}

#[test]
fn the_answer_schema_lists_every_name() {
    let schema = parsed(&trefoil::schema::answer());
    let listed = |key: &str| &schema["properties"][key]["enum"];
    assert_eq!(*listed("task"), Task::all().map(Task::name).collect::<Value>());
    assert_eq!(*listed("status"), json!(Status::ALL.map(Status::name)));
    assert_eq!(*listed("evidence"), Evidence::ALL.iter().map(|kind| kind.name()).collect::<Value>());
}
