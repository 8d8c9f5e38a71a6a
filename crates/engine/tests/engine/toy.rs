//! A toy problem: choose weighted items so that some clauses hold.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Answer, Rules, Sense, Status, Violation, require};
use trefoil_backends::Backend;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{
    Budget, CrossCheck, Encoding, Incumbent, Member, Patience, Portfolio, Problem, Provenance, Purpose,
    Reduction, Request, Role, Route, Schedule, SolveError, Step, Verifiable,
};
use trefoil_model::{Assignment, Lit, Model};

/// Whether each item is chosen.
pub type Choice = Vec<bool>;
type Hook<T> = Arc<dyn Fn(&Toy, &Incumbent<'_, Choice>) -> Result<T, SolveError> + Send + Sync>;
type OnEncode = Arc<dyn Fn() -> Result<(), SolveError> + Send + Sync>;

pub const CADICAL: Route = Route::Backend(Backend::Cadical);
/// Rounds with no warm start, no head start and no solver.
pub const ROUNDS: Schedule = Schedule {
    first: Budget::millis(1),
    rounds_only_to_share: false,
    warm_start: Budget::ZERO,
    head_start: Budget::ZERO,
    sat: None,
    ilp: None,
    patience: Patience::Endless,
};
/// The same, beside a SAT solver.
pub const WITH_SAT: Schedule = Schedule { sat: Some(Budget::ZERO), ..ROUNDS };

/// How a toy is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// The objective is three times the value.
    Scaled,
    /// Only solutions within one of the bound.
    Capped,
    /// Only the clauses that some candidate has broken.
    Relaxed,
    /// Equations that fix an optimum, which presolve solves.
    Equations,
}

/// A list that threads and clones share.
#[derive(Clone)]
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn push(&self, entry: T) {
        self.0.lock().unwrap().push(entry);
    }

    pub fn all(&self) -> Vec<T> {
        self.0.lock().unwrap().clone()
    }

    pub fn count(&self) -> usize {
        self.0.lock().unwrap().len()
    }
}

#[derive(Clone)]
pub struct Toy {
    pub sense: Sense,
    pub weights: Vec<i32>,
    /// Each clause wants one of its items chosen, or left, as it says.
    pub clauses: Vec<Vec<(usize, bool)>>,
    pub constant: i64,
    pub schedule: Schedule,
    pub form: Form,
    /// What a SAT solver gets for a second opinion.
    pub second_opinion: Option<Budget>,
    /// Every step of a member.
    pub steps: Log<(&'static str, Budget)>,
    /// Every request for an encoding, with its bound.
    pub requests: Log<(Purpose, Option<i64>)>,
    /// Each member and each encoding holds a clone while it lives.
    pub token: Arc<()>,
    parts: Vec<Toy>,
    begin: Option<Hook<()>>,
    members: Vec<(&'static str, Role, Hook<Step>)>,
    on_encode: Option<OnEncode>,
    /// The clauses that the relaxation has so far.
    stated: Log<usize>,
}

impl Toy {
    /// The lightest vertex cover of a graph, or its heaviest independent set.
    pub fn graph(sense: Sense, weights: Vec<i32>, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let chosen = sense == Sense::Minimize;
        Self {
            sense,
            weights,
            clauses: edges.into_iter().map(|(a, b)| vec![(a, chosen), (b, chosen)]).collect(),
            constant: 0,
            schedule: Schedule::ONE_STEP,
            form: Form::Plain,
            second_opinion: None,
            steps: Log::new(),
            requests: Log::new(),
            token: Arc::default(),
            parts: Vec::new(),
            begin: None,
            members: Vec::new(),
            on_encode: None,
            stated: Log::new(),
        }
    }

    /// The cover of a ring. It takes half of the vertices, rounded up.
    pub fn ring(size: usize) -> Self {
        Self::graph(Sense::Minimize, vec![1; size], (0..size).map(|at| (at, (at + 1) % size)))
    }

    /// A random graph, with a few further clauses that may leave it no solution.
    pub fn random(sense: Sense, seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let size = rng.random_range(3..=9);
        let weights = (0..size).map(|_| rng.random_range(1..=4)).collect();
        let edge = |_| (rng.random_range(0..size), rng.random_range(0..size));
        let mut toy = Self::graph(sense, weights, (0..size + 2).map(edge));
        for _ in 0..rng.random_range(0..4) {
            toy.clauses.push((0..2).map(|_| (rng.random_range(0..size), sense != Sense::Minimize)).collect());
        }
        toy.constant = rng.random_range(0..5);
        toy
    }

    /// The parts side by side. It reduces to them.
    pub fn union(parts: Vec<Self>, offset: i64) -> Self {
        let mut whole = Self::graph(parts[0].sense, Vec::new(), []);
        for part in &parts {
            let shift = |&(item, chosen): &(usize, bool)| (item + whole.weights.len(), chosen);
            whole.clauses.extend(part.clauses.iter().map(|clause| clause.iter().map(shift).collect()));
            whole.weights.extend(&part.weights);
        }
        Self { constant: offset + parts.iter().map(|part| part.constant).sum::<i64>(), parts, ..whole }
    }

    /// The same, with clauses that leave no solution, which presolve does not see.
    pub fn infeasible(mut self) -> Self {
        self.clauses.extend((0..8).map(|bits| (0..3).map(|item| (item, bits >> item & 1 == 1)).collect()));
        self
    }

    pub fn on(self, schedule: Schedule) -> Self {
        Self { schedule, ..self }
    }

    pub fn in_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub fn beginning(self, begin: impl Fn(&Self, &Incumbent<'_, Choice>) + Send + Sync + 'static) -> Self {
        let begin: Hook<()> = Arc::new(move |toy, incumbent| {
            begin(toy, incumbent);
            Ok(())
        });
        Self { begin: Some(begin), ..self }
    }

    pub fn before_encoding(self, hook: impl Fn() -> Result<(), SolveError> + Send + Sync + 'static) -> Self {
        Self { on_encode: Some(Arc::new(hook)), ..self }
    }

    pub fn member(
        mut self,
        name: &'static str,
        role: Role,
        step: impl Fn(&Self, &Incumbent<'_, Choice>) -> Result<Step, SolveError> + Send + Sync + 'static,
    ) -> Self {
        self.members.push((name, role, Arc::new(step)));
        self
    }

    pub fn prover(
        self,
        name: &'static str,
        step: impl Fn(&Self, &Incumbent<'_, Choice>) -> Result<Step, SolveError> + Send + Sync + 'static,
    ) -> Self {
        self.member(name, Role::Prover, step)
    }

    /// The names of the members that had a step, in order.
    pub fn ran(&self) -> Vec<&'static str> {
        self.steps.all().into_iter().map(|step| step.0).collect()
    }

    fn broken(&self, choice: &Choice) -> Option<usize> {
        self.clauses.iter().position(|clause| clause.iter().all(|&(item, chosen)| choice[item] != chosen))
    }

    fn value(&self, choice: &Choice) -> i64 {
        let chosen = self.weights.iter().zip(choice).filter(|item| *item.1);
        self.constant + chosen.map(|item| i64::from(*item.0)).sum::<i64>()
    }

    /// Every solution, with its value.
    pub fn solutions(&self) -> impl Iterator<Item = (i64, Choice)> {
        let size = self.weights.len();
        let choices = (0..1u32 << size).map(move |bits| (0..size).map(|at| bits >> at & 1 == 1).collect());
        choices.filter(|choice| self.broken(choice).is_none()).map(|choice| (self.value(&choice), choice))
    }

    /// The best solution, by brute force.
    pub fn optimum(&self) -> Option<(i64, Choice)> {
        self.solutions().reduce(|best, next| if self.sense.better(next.0, best.0) { next } else { best })
    }

    /// Some solution of this value.
    pub fn worth(&self, value: i64) -> Choice {
        self.solutions().find(|solution| solution.0 == value).unwrap().1
    }

    pub fn offer(&self, incumbent: &Incumbent<'_, Choice>, value: i64) {
        incumbent.offer(value, self.worth(value));
    }

    /// An answer from elsewhere, with a solution of this value.
    pub fn claim(&self, status: Status, value: i64) -> Answer<Choice> {
        Answer { status, value: Some(value), solution: Some(self.worth(value)), ..Answer::default() }
    }

    /// The cap that lets in the solutions within one of the bound, unless it would let in all.
    fn cap(&self, bound: Option<i64>) -> Option<i64> {
        let (least, most) = (self.constant, self.value(&vec![true; self.weights.len()]));
        let cap = match self.sense {
            Sense::Minimize => bound.unwrap_or(least) + 1,
            Sense::Maximize => bound.unwrap_or(most) - 1,
        };
        (least < cap && cap < most).then_some(cap)
    }
}

impl Rules for Toy {
    type Solution = Choice;

    fn sense(&self) -> Option<Sense> {
        Some(self.sense)
    }

    fn replay(&self, choice: &Choice) -> Result<Option<i64>, Violation> {
        require!(choice.len() == self.weights.len() && self.broken(choice).is_none(), "a clause is broken");
        Ok(Some(self.value(choice)))
    }
}

impl Problem<Choice> for Toy {
    fn rules(&self) -> &dyn Rules<Solution = Choice> {
        self
    }

    fn schedule(&self) -> Schedule {
        self.schedule
    }

    fn begin(&self, incumbent: &Incumbent<'_, Choice>) -> Result<(), SolveError> {
        self.begin.as_ref().map_or(Ok(()), |begin| begin(self, incumbent))
    }

    fn reduce(&self, _: Purpose, _: &Control) -> Result<Option<Reduction<'_, Choice>>, SolveError> {
        Ok((!self.parts.is_empty()).then(|| Reduction {
            parts: self.parts.iter().map(|part| Box::new(part.clone()) as _).collect(),
            offset: self.constant - self.parts.iter().map(|part| part.constant).sum::<i64>(),
            provenance: Provenance::argument("splitting"),
            lift: Box::new(|parts| parts.iter().copied().flatten().copied().collect()),
            restrict: Box::new(|whole: &Choice| {
                let mut rest = whole.iter().copied();
                self.parts.iter().map(|part| rest.by_ref().take(part.weights.len()).collect()).collect()
            }),
        }))
    }

    fn methods(&self) -> Vec<Member<'_, Choice>> {
        let mut members = Vec::new();
        for (name, role, step) in &self.members {
            let token = Arc::clone(&self.token);
            members.push(Member::from_fn(name, *role, move |budget, incumbent| {
                let _held = &token;
                self.steps.push((name, budget));
                step(self, incumbent)
            }));
        }
        members
    }

    fn encode(&self, request: &Request<'_, Choice>) -> Result<Encoding<'_, Choice>, SolveError> {
        self.requests.push((request.purpose, request.bound));
        self.on_encode.as_ref().map_or(Ok(()), |hook| hook())?;
        let mut model = Model::new();
        let items: Vec<Lit> = self.weights.iter().map(|_| model.var()).collect();
        let stated = match self.form {
            Form::Relaxed => self.stated.all(),
            Form::Equations => Vec::new(),
            Form::Plain | Form::Scaled | Form::Capped => (0..self.clauses.len()).collect(),
        };
        for clause in stated {
            model.clause(self.clauses[clause].iter().map(|&(item, chosen)| items[item].is(chosen)));
        }
        if self.form == Form::Equations {
            items.iter().zip(self.optimum().unwrap().1).for_each(|(&item, chosen)| model.xor([item], chosen));
        }
        let scale = if self.form == Form::Scaled { 3 } else { 1 };
        let terms = self.weights.iter().map(|weight| scale * weight).zip(items.iter().copied());
        match self.sense {
            Sense::Minimize => model.minimize(terms, i64::from(scale) * self.constant),
            Sense::Maximize => model.maximize(terms, i64::from(scale) * self.constant),
        }
        let cap = self.cap(request.bound).filter(|_| self.form == Form::Capped);
        if let Some(limit) = if request.purpose == Purpose::Listing { request.value } else { cap } {
            model.require_value(i64::from(scale) * limit);
        }
        let (token, decisions) = (Arc::clone(&self.token), items.clone());
        let read = move |assignment: &Assignment| -> Choice {
            let _held = &token;
            items.iter().map(|&item| assignment[item]).collect()
        };
        let mut encoding = if self.form == Form::Relaxed {
            let reread = read.clone();
            Encoding::relaxation(
                model,
                move |assignment| Some(read(assignment)).filter(|choice| self.broken(choice).is_none()),
                move |assignment| self.stated.push(self.broken(&reread(assignment)).unwrap()),
            )
        } else {
            Encoding::new(model, decisions, read)
        };
        (encoding.scale, encoding.cap) = (scale.into(), cap);
        Ok(encoding)
    }
}

impl Verifiable<Choice> for Toy {
    fn cross_check(&self, check: &mut CrossCheck<'_, Choice>) -> Result<(), SolveError> {
        if let Some(budget) = self.second_opinion {
            check.ask_solver(budget);
        }
        Ok(())
    }
}

/// A member that settles a toy.
pub fn brute_force(toy: &Toy, incumbent: &Incumbent<'_, Choice>) -> Result<Step, SolveError> {
    match toy.optimum() {
        Some((value, best)) => incumbent.prove_optimal(value, best, Provenance::search("brute force")),
        None => incumbent.prove_infeasible("no choice works", Provenance::search("brute force")),
    }
    Ok(Step::Finished)
}

/// A member that finds the best solution, and proves nothing.
pub fn lucky(toy: &Toy, incumbent: &Incumbent<'_, Choice>) -> Result<Step, SolveError> {
    toy.offer(incumbent, toy.optimum().unwrap().0);
    Ok(Step::Finished)
}

/// A member that always wants more. It ends the test if it would never be stopped.
pub fn idle(toy: &Toy, _: &Incumbent<'_, Choice>) -> Result<Step, SolveError> {
    assert!(toy.steps.count() < 1_000, "the rounds never end");
    Ok(Step::Paused)
}

pub fn counting() -> Provenance {
    Provenance::argument("counting")
}

pub fn refusal(message: &str) -> SolveError {
    SolveError::Refused(message.into())
}

pub fn too_large() -> SolveError {
    ensure_memory("a table", u128::MAX).unwrap_err().into()
}

pub fn portfolio(route: Route) -> Portfolio {
    Portfolio::new(route, &Control::new())
}

pub fn solve(route: Route, toy: &Toy) -> Answer<Choice> {
    portfolio(route).solve(toy).unwrap()
}

/// The status, the value and the bound.
pub fn verdict(answer: &Answer<Choice>) -> (Status, Option<i64>, Option<i64>) {
    (answer.status, answer.value, answer.bound)
}

pub fn optimal(value: i64) -> (Status, Option<i64>, Option<i64>) {
    (Status::Optimal, Some(value), Some(value))
}

/// The message of a result that must be a mismatch.
pub fn mismatch(result: Result<Answer<Choice>, SolveError>) -> String {
    match result {
        Err(SolveError::Mismatch(violation)) => violation.to_string(),
        other => panic!("expected a mismatch, got {other:?}"),
    }
}

/// Waits for another thread. It panics rather than hang.
pub fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..60_000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("the other thread never came");
}
