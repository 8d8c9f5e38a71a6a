//! Chains, covers and cycles in words.

use trefoil_draw::numbers::counted;
use trefoil_puzzle::Words;

use crate::rules::{Chain, Rule, Solution, Step, Task};

impl Words for Chain {
    fn subject(&self) -> String {
        let (vertices, edges) = (self.graph().vertex_count(), self.graph().edge_count());
        let counts = |edges, noun| format!("{} and {}", counted(vertices, "vertex"), counted(edges, noun));
        match self.graph().digraph() {
            _ if self.task() == Task::Straighten => format!("the chain of {}", counted(vertices, "link")),
            Some(digraph) => format!("the directed graph of {}", counts(digraph.arc_count(), "arc")),
            None => format!("the graph of {}", counts(edges, "edge")),
        }
    }

    fn challenge(&self) -> String {
        match self.task() {
            Task::Straighten => {
                format!("straighten {} under the {} rule", self.subject(), self.rule().name())
            }
            Task::Cover => format!("cover {} with the fewest paths", self.subject()),
            Task::Cycle | Task::Path => format!("find a {} in {}", tour(self), self.subject()),
        }
    }

    fn claim(&self, value: i64) -> String {
        let (subject, quantity) = (self.subject(), self.quantity(value));
        match self.task() {
            Task::Straighten => {
                format!("{subject} is straightened under the {} rule in {quantity}", self.rule().name())
            }
            Task::Cover | Task::Cycle | Task::Path => format!("{subject} is covered by {quantity}"),
        }
    }

    fn quantity(&self, value: i64) -> String {
        counted(value, if self.task() == Task::Cover { "path" } else { "step" })
    }

    fn steps(&self, solution: &Solution) -> Vec<String> {
        let Solution::Steps(steps) = solution else { return Vec::new() };
        steps.iter().map(|&own| step(self, own)).collect()
    }

    fn tally(&self, _: &Solution) -> Option<String> {
        Some(format!("{} has a {}", self.subject(), tour(self)))
    }

    fn denial(&self) -> Option<String> {
        self.task().sense().is_none().then(|| format!("{} has no {}", self.subject(), tour(self)))
    }
}

/// What `cycle` or `path` asks for: `Hamiltonian path from a`.
fn tour(chain: &Chain) -> String {
    let end = |(word, end): (&str, Option<u32>)| Some(format!(" {word} {}", chain.graph().name(end?)));
    let ends: String = ["from", "to"].into_iter().zip(chain.ends()).filter_map(end).collect();
    format!("Hamiltonian {}{ends}", chain.task())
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
