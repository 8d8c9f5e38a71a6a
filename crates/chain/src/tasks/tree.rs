//! `straighten`, and `cover` on a tree.

use std::sync::OnceLock;

use trefoil_answer::{Argument, Rules, Violation};
use trefoil_control::Control;
use trefoil_engine::{
    CrossCheck, Encoding, Member, Problem, Provenance, Purpose, Request, Role, SolveError, Strategy,
    Verifiable, cached,
};
use trefoil_proof::Tactic;

use super::cross_check;
use crate::methods::tree::{Question, Rooted, Tree};
use crate::proofs::{Lagrangian, MovedEnds};
use crate::rules::{Answer, Chain, Solution, Task};

const LINEAR_METHOD: &str = "the linear method for trees";

pub(super) struct TreeCover<'a> {
    chain: &'a Chain,
    rooted: OnceLock<Rooted>,
}

impl<'a> TreeCover<'a> {
    /// `None` if the graph is not a tree.
    pub fn new(chain: &'a Chain) -> Option<Self> {
        // Only a graph to cover can be anything else. Finding out takes a fraction of the time to read it.
        let laid_out = (chain.task() == Task::Cover).then(|| Rooted::new(chain.graph(), &Control::new()));
        match laid_out {
            Some(Ok(rooted)) => Some(Self { chain, rooted: rooted?.into() }),
            Some(Err(_)) | None => Some(Self { chain, rooted: OnceLock::new() }),
        }
    }

    fn tree(&self, control: &Control) -> Result<Tree<'_>, SolveError> {
        let lay_out = || -> Result<_, SolveError> {
            Ok(Rooted::new(self.chain.graph(), control)?
                .ok_or_else(|| Violation::new("the graph is not a tree"))?)
        };
        Ok(Tree::new(self.chain, cached(&self.rooted, lay_out)?))
    }
}

impl Problem<Solution> for TreeCover<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.chain
    }

    /// A named backend starts from the linear method's cover, and proves the bound itself.
    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let cover = Member::once(LINEAR_METHOD, Role::WarmStart, |incumbent| {
            let tree = self.tree(incumbent.control())?;
            let kept = tree.best_edges();
            incumbent.offer(tree.value(&kept), tree.solution(&kept));
            Ok(())
        });
        let bound = Member::once(LINEAR_METHOD, Role::Prover, |incumbent| {
            let tree = self.tree(incumbent.control())?;
            let method = if tree.question == Question::KeepEnd { "the degree count" } else { LINEAR_METHOD };
            incumbent.prove_bound(tree.optimum(), Provenance::argument(method));
            Ok(())
        });
        vec![cover, bound]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let tree = self.tree(request.control())?;
        if request.purpose == Purpose::Listing {
            return tree.encode_optima(request.control());
        }
        let mut encoding = tree.encode(request.control())?;
        encoding.strategy = Strategy::CoreGuided;
        if request.purpose == Purpose::Pure {
            encoding.choices = tree.in_order_of_edges(&encoding.decisions);
        }
        if request.purpose == Purpose::WarmStarted {
            let kept = tree.best_edges();
            encoding.model.hint(encoding.decisions.iter().zip(&kept[1..]).map(|(lit, &kept)| lit.is(kept)));
        }
        Ok(encoding)
    }
}

impl Verifiable<Solution> for TreeCover<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        Ok(cross_check::of_tree(&self.tree(check.control)?, check)?)
    }

    fn tactic(&self, answer: &Answer, control: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(match self.tree(control)?.question {
            Question::KeepEnd => Box::new(MovedEnds::new(self.chain)?),
            _ => Box::new(Lagrangian::new(self.chain, answer, |control| {
                self.argument(&Answer::default(), control)
            })?),
        })
    }

    fn argument(&self, _: &Answer, control: &Control) -> Option<Argument> {
        Some(self.tree(control).ok()?.argument())
    }
}
