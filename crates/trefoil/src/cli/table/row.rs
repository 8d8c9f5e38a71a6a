//! What a table keeps of an answer.

use serde::{Deserialize, Serialize};
use trefoil::{Answer, Status};

use crate::cli::printing::{all_optima, figure};

/// The status of a row whose keys make no instance, or whose solving was refused.
const FAILED: &str = "failed";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Row {
    pub status: String,
    /// The value, or the count if that is the answer.
    pub value: Option<String>,
    pub bound: Option<i64>,
    /// With `--count-only`, the number of optimal solutions, if they were all counted.
    pub optima: Option<String>,
    pub seconds: f64,
    /// Whether nothing that was asked for is left to find out.
    pub is_proven: bool,
    /// The row's line under `--json`.
    pub json: Option<String>,
}

impl Row {
    pub fn new(answer: &Answer) -> Self {
        let optima = all_optima(answer);
        Self {
            status: answer.status().name().into(),
            value: figure(answer),
            bound: answer.bound(),
            is_proven: answer.status().is_proven() && (optima.is_some() || answer.is_complete().is_none()),
            optima,
            seconds: answer.seconds(),
            json: None,
        }
    }

    pub fn failed() -> Self {
        Self { status: FAILED.into(), ..Self::default() }
    }

    pub fn has_failed(&self) -> bool {
        self.status == FAILED
    }

    /// The number that the row is there for, if it is proven.
    pub fn term(&self) -> Option<&str> {
        self.optima.as_deref().or(self.value.as_deref()).filter(|_| self.is_proven)
    }

    /// That number, or else what is known in words.
    pub fn summary(&self) -> String {
        let value = self.value.as_ref().and_then(|value| value.parse::<i64>().ok());
        match (self.term(), value, self.bound) {
            (Some(term), ..) => term.into(),
            _ if self.status == Status::Optimal.name() && !self.is_proven => "not counted".into(),
            (_, Some(value), Some(bound)) => format!("{} to {}", value.min(bound), value.max(bound)),
            (_, Some(value), None) => format!("{value}, unproven"),
            (_, None, Some(bound)) if !self.is_proven => format!("no better than {bound}"),
            _ => self.status.clone(),
        }
    }
}
