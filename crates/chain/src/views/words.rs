//! Chains and path covers in words.

use trefoil_draw::numbers::counted;
use trefoil_puzzle::Words;

use crate::rules::{Chain, Rule, Step, Task};

impl Words for Chain {
    fn subject(&self) -> String {
        let (vertices, edges) = (self.graph().vertex_count(), self.graph().edge_count());
        if self.task() == Task::Cover {
            format!("the graph of {} and {}", counted(vertices, "vertex"), counted(edges, "edge"))
        } else {
            format!("the chain of {}", counted(vertices, "link"))
        }
    }

    fn challenge(&self) -> String {
        match self.task() {
            Task::Straighten => {
                format!("straighten {} under the {} rule", self.subject(), self.rule().name())
            }
            Task::Cover => format!("cover {} with the fewest paths", self.subject()),
        }
    }

    fn claim(&self, value: i64) -> String {
        let (subject, quantity) = (self.subject(), self.quantity(value));
        match self.task() {
            Task::Straighten => {
                format!("{subject} is straightened under the {} rule in {quantity}", self.rule().name())
            }
            Task::Cover => format!("{subject} is covered by {quantity}"),
        }
    }

    fn quantity(&self, value: i64) -> String {
        counted(value, if self.task() == Task::Cover { "path" } else { "step" })
    }
}

/// A step of straightening: `take 3 off 4 and hook it to 5`.
pub(crate) fn step(chain: &Chain, Step { cut, join }: Step) -> String {
    let [a, b, c, d] = [cut[0], cut[1], join[0], join[1]].map(|link| chain.graph().name(link));
    if chain.rule() == Rule::KeepEnd {
        format!("take {a} off {b} and hook it to {d}")
    } else {
        format!("part {a} from {b} and join {c} to {d}")
    }
}
