//! The keys of an answer, by which it is written, read and described.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trefoil_answer::{Claim, Effort, Evidence, ModelSize, Stats, Status, TracePoint};

use crate::keys::{Describe, Integer};

/// The names with which an answer says what it answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// The puzzle.
    pub puzzle: &'static str,
    /// The task.
    pub task: &'static str,
    /// The rule, where the task depends on one.
    pub rule: Option<&'static str>,
    /// Whether the graph is directed.
    pub is_directed: bool,
    /// The vertices at which a path has to begin and end.
    pub ends: [Option<String>; 2],
}

/// One line of `trefoil solve --json`. Later versions may add keys. Slices, rows and columns count from 1.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(title = "trefoil answer")]
pub(super) struct Record<S> {
    pub puzzle: Option<String>,
    pub task: Option<String>,
    /// optimal and infeasible are proven; feasible is the best so far.
    #[schemars(extend("enum" = Status::ALL.map(Status::name)))]
    pub status: Option<String>,
    // Here alone, `null` differs from a missing key.
    #[serde(default, deserialize_with = "present")]
    pub value: Option<Option<Integer>>,
    /// No solution is better than this.
    pub bound: Option<Integer>,
    /// The backend that was asked for, or else the one that proved the bound.
    #[serde(default, deserialize_with = "lenient")]
    pub backend: String,
    #[serde(default, deserialize_with = "lenient")]
    pub seconds: f64,
    pub solution: Option<S>,
    /// With --all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<S>>,
    /// Whether every optimal solution is listed or counted.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// With --count-only: the number of optimal solutions, in decimal, if they were all counted.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub optima: Option<String>,
    /// If they were not: how many were.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub optima_at_least: Option<String>,
    /// True if one solution is listed or counted for each symmetry class.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub distinct: Option<bool>,
    /// The cap or the limit that ended a listing or a count.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub ended_by: Option<String>,
    /// The backend that found the solution, direct, or start.
    #[serde(default, deserialize_with = "lenient")]
    pub found_by: Option<String>,
    /// The backend that proved the bound, the count or that there is no solution, or direct.
    #[serde(default, deserialize_with = "lenient")]
    pub proved_by: Option<String>,
    /// Where the task depends on one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// True for a directed graph.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub directed: Option<bool>,
    /// The vertex at which the path has to begin.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The vertex at which it has to end.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Why there is no solution, or what was out of reach.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How the bound was proven.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = Vec::from_iter(Evidence::ALL.iter().map(|kind| kind.name()))))]
    pub evidence: Option<String>,
    /// The independent checks passed.
    #[serde(default, deserialize_with = "lenient")]
    pub checks: Vec<String>,
    /// The largest model that was built, as stated.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub model: Option<Size>,
    /// With --stats. The variables and constraints are counted after lowering.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub stats: Option<Figures>,
    #[serde(flatten, skip_deserializing)]
    pub about: About,
}

/// What an answer says of its instance's file, its certificate and its check.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct About {
    /// What was assumed or dropped in reading the instance.
    #[serde(skip_deserializing)]
    pub notes: Vec<String>,
    /// The instance's file.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// In a table: the keys that its row sets.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub keys: Option<serde_json::Map<String, Value>>,
    /// Its place in a file of several.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// If the instance is one part of a job, which. The answer says nothing of the rest of the job.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// With --certificate, the folder that holds it.
    #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Option<String>>,
    /// Why no certificate could be had.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub no_certificate: Option<String>,
    /// After a check, whether the status and the bound were established.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = [Claim::Confirmed.name(), Claim::Unconfirmed.name()]))]
    pub claim: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub(super) struct Size {
    pub variables: u64,
    pub constraints: u64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Figures {
    variables: u64,
    constraints: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cuts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cores: Option<u64>,
    /// The [seconds, value, bound] at each change of the value or the bound.
    #[serde(default)]
    trace: Vec<(f64, Option<i64>, Option<i64>)>,
}

impl From<&Stats> for Figures {
    fn from(stats: &Stats) -> Self {
        let ModelSize { variables, constraints } = stats.lowered;
        let Effort { conflicts, nodes, cuts, cores } = stats.effort;
        let trace = stats.trace.iter().map(|point| (microseconds(point.seconds), point.value, point.bound));
        Self { variables, constraints, conflicts, nodes, cuts, cores, trace: trace.collect() }
    }
}

impl From<&Figures> for Stats {
    fn from(figures: &Figures) -> Self {
        let &Figures { variables, constraints, conflicts, nodes, cuts, cores, ref trace } = figures;
        Self {
            lowered: ModelSize { variables, constraints },
            effort: Effort { conflicts, nodes, cuts, cores },
            trace: trace
                .iter()
                .map(|&(seconds, value, bound)| TracePoint { seconds, value, bound })
                .collect(),
        }
    }
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A key that only informs. Another program may use its name for something else.
fn lenient<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(serde_json::from_str(<&RawValue>::deserialize(deserializer)?.get()).unwrap_or_default())
}

/// Seconds rounded to the microsecond.
pub fn microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

/// The JSON Schema of answers, given each puzzle's name and the schema of its solutions.
pub fn answer_schema(puzzles: &[(&str, Describe)], tasks: &[&str], rules: &[&str]) -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema =
        settings.clone().for_serialize().into_generator().root_schema_for::<Record<Value>>().to_value();
    let names: Vec<_> = puzzles.iter().map(|&(name, _)| name).collect();
    for (key, names) in [("puzzle", &names[..]), ("task", tasks), ("rule", rules)] {
        schema["properties"][key]["enum"] = json!(names);
    }
    // Answers from every release have these.
    schema["required"] =
        json!(["puzzle", "task", "status", "value", "bound", "backend", "seconds", "solution"]);
    let forms = puzzles.iter().map(|&(name, solution)| {
        let (solution, place) = (solution(&mut settings.clone().into_generator()), format!("#/$defs/{name}"));
        schema["$defs"][name] = solution.to_value();
        json!({
            "if": {"properties": {"puzzle": {"const": name}}},
            "then": {"properties": {
                "solution": {"anyOf": [{"$ref": place}, {"type": "null"}]},
                "solutions": {"items": {"$ref": place}},
            }},
        })
    });
    schema["allOf"] = forms.collect::<Value>();
    schema
}
