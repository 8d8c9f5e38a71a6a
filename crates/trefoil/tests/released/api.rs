//! A program written against every documented item of the `trefoil` crate. Add to it, and change nothing.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use trefoil::model::{Assignment, BackendError, Lit, Model, Outcome, Search, Strategy};
use trefoil::{
    Answer, Backend, Control, Error, ErrorKind, Evidence, Instance, Options, Progress, Reader, Route, Rule,
    Status, Task,
};

const WHEEL: &str = "puzzle = 'wheel'\nspan = 3\nstart = '1000000'";

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

implement!(Answer, Backend, Control, Error, ErrorKind, Evidence, Instance, Options, Progress<'static>, Reader,
    Route, Rule, Status, Task, Assignment, Lit, Model, Outcome, Search, Strategy:
    Clone + Debug + Send + Sync + Unpin + 'static);
// Those that hold a progress listener are not unwind safe.
implement!(Answer, Backend, Error, ErrorKind, Evidence, Instance, Progress<'static>, Reader, Route, Rule, Status,
    Task, Assignment, BackendError, Lit, Model, Outcome, Strategy: UnwindSafe + RefUnwindSafe);
implement!(Backend, Error, ErrorKind, Evidence, Instance, Route, Rule, Status, Task, Assignment, Lit, Outcome,
    Strategy: Eq);
implement!(ErrorKind, Evidence, Progress<'static>, Rule, Status, Task, Lit, Strategy: Copy);
implement!(Control, Options, Reader, Route, Rule, Status, Assignment, Model, Strategy: Default);
implement!(Error, BackendError: std::error::Error + Send + Sync + Unpin + 'static);
implement!(Answer, Task: Display);
implement!(Task, Lit: Hash);
implement!(Lit: Ord);

#[test]
fn solving_and_checking() -> Result<(), Error> {
    let solve: fn(&Instance, &Options) -> Result<Answer, Error> = trefoil::solve;
    let check: fn(&Instance, &str, &Options) -> Result<Answer, Error> = trefoil::check;
    let (wheel, scratch): (Instance, _) = (WHEEL.parse()?, tempfile::tempdir().unwrap());
    let folder: PathBuf = scratch.path().join("proof");
    let options = Options::new().route(Route::Backend(Backend::Cadical)).control(Control::new());
    let options = options.time_limit(Duration::from_secs(600)).all(10_usize).certificate(&folder);

    let answer = solve(&wheel, &options)?;
    assert_eq!(
        (answer.status(), answer.value(), answer.bound()),
        (Status::Optimal, Some(5_i64), Some(5_i64))
    );
    assert_eq!((answer.backend(), answer.evidence()), ("cadical", Some(Evidence::Certificate)));
    assert_eq!((answer.certificate(), answer.no_certificate()), (Some::<&Path>(&folder), None::<&str>));
    assert_eq!((answer.reason(), answer.shortfall()), (None::<&str>, None::<&Error>));
    assert!(answer.checks().any(|check: &str| !check.is_empty()));
    assert!(answer.to_string().contains("5 moves"));

    let json: String = answer.to_json();
    assert!(json.contains("\"solutions\":[") && !json.contains('\n'));
    assert_eq!(check(&wheel, &json, &options)?.evidence(), Some(Evidence::Certificate));
    assert_eq!(check(&wheel, &json, &Options::default())?.value(), Some(5));
    let false_value = json.replace("\"value\":5", "\"value\":4");
    assert_eq!(check(&wheel, &false_value, &Options::new()).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(check(&wheel, "{", &Options::new()).unwrap_err().kind(), ErrorKind::Input);

    let impossible = solve(&"puzzle = 'wheel'\nspan = 2\nstart = '1000'".parse()?, &Options::new())?;
    assert!(impossible.status() == Status::Infeasible && impossible.reason().is_some());
    Ok(())
}

#[test]
fn reading() -> Result<(), Error> {
    let wheel: Instance = WHEEL.parse()?;
    assert_eq!((wheel.puzzle(), wheel.task()), ("wheel", Task::Solve));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wheel.toml");
    assert_eq!(Reader::new().read(&path).unwrap_err().kind(), ErrorKind::Io);
    std::fs::write(&path, WHEEL).unwrap();
    assert_eq!(Reader::default().read(path)?, vec![wheel.clone()]);
    assert_ne!(Reader::new().task(Task::Worst).parse(WHEEL.as_bytes(), "wheel.toml")?, [wheel]);

    let star: Vec<Instance> =
        Reader::new().rule(Rule::Free).parse(b"graph { a -- b; a -- c; a -- d }", "a.gv")?;
    assert_eq!((star[0].puzzle(), star[0].task()), ("chain", Task::Straighten));
    assert!(trefoil::solve(&star[0], &Options::new())?.to_json().contains("\"rule\":\"free\""));
    let error: Error = "puzzle = 'sudoku'".parse::<Instance>().unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.to_string().contains("sudoku"));
    Ok(())
}

#[test]
fn controlling() -> Result<(), Error> {
    let control = Control::default();
    assert_eq!((control.threads(), control.seed(), control.remaining()), (1_usize, 0_u64, None::<Duration>));
    let control = control.with_threads(2).with_seed(7).with_time_limit(Duration::from_secs(600));
    assert!((control.threads(), control.seed()) == (2, 7) && control.remaining().is_some());
    let child: Control = control.child();
    child.clone().stop();
    assert!(child.stopped() && !control.stopped());

    let heard = Arc::new(Mutex::new(Vec::new()));
    let bounds = Arc::clone(&heard);
    let control = control.with_progress(move |progress: Progress<'_>| match progress {
        Progress::Stage { name, done, total, .. } => {
            let _: (&str, u64, u64) = (name, done, total);
        }
        Progress::Bounds { value, bound, .. } => bounds.lock().unwrap().push((value, bound)),
        _ => {}
    });
    trefoil::solve(&WHEEL.parse()?, &Options::new().control(control))?;
    assert!(heard.lock().unwrap().contains(&(Some(5_i64), Some(5_i64))));
    Ok(())
}

#[test]
fn variants_and_their_names() {
    use Evidence::{Argument, Certificate, ExhaustiveSearch, ExternalSolver, FloatingPoint};
    use Task::*;

    let statuses: [Status; 4] = Status::ALL;
    assert_eq!(statuses.map(Status::name).join(" "), "optimal feasible infeasible unknown");
    // There is no wildcard arm, so a new status would break this program.
    let proven = |status| match status {
        Status::Optimal | Status::Infeasible => true,
        Status::Feasible | Status::Unknown => false,
    };
    assert_eq!(statuses.map(Status::is_proven), statuses.map(proven));

    let evidence = [Certificate, Argument, ExhaustiveSearch, FloatingPoint, ExternalSolver];
    let names = "certificate argument exhaustive-search floating-point external-solver";
    assert_eq!(evidence.map(Evidence::name).join(" "), names);
    let (all_evidence, all_rules): (&'static [Evidence], &'static [Rule]) = (Evidence::ALL, Rule::ALL);
    assert!(all_evidence.starts_with(&evidence) && all_rules.starts_with(&[Rule::KeepEnd, Rule::Free]));
    assert_eq!([Rule::KeepEnd, Rule::Free].map(Rule::name), ["keep-end", "free"]);

    let tasks = [
        (Solve, "solve"),
        (Worst, "worst"),
        (Census, "census"),
        (Measure, "measure"),
        (Transform, "transform"),
        (MinIndependent, "min-independent"),
        (MaxIndependent, "max-independent"),
        (MinDependents, "min-dependents"),
        (MaxDependents, "max-dependents"),
        (Count, "count"),
        (Farthest, "farthest"),
        (MostWork, "most-work"),
        (Straighten, "straighten"),
        (Cover, "cover"),
    ];
    for (task, name) in tasks {
        let given: &'static str = task.name();
        assert!(
            given == name && task.to_string() == name && Task::all().any(|other| other == task),
            "{name}"
        );
    }

    let routes = [Route::Auto, Route::Direct, Route::Backend(Backend::Varisat)];
    assert_eq!(routes.map(|route| route.name()), ["auto", "direct", "varisat"]);
    let external = Backend::external(["solver", "{}"]);
    assert!(matches!(&external, Backend::External { command, .. } if *command == ["solver", "{}"]));
    let backends = [Backend::Varisat, Backend::Cadical, Backend::Microlp, Backend::Highs, external];
    assert_eq!(backends.each_ref().map(Backend::name).join(" "), "varisat cadical microlp highs external");
    assert_eq!(backends.each_ref().map(Backend::is_ilp), [false, false, true, true, false]);
    let built_in: Vec<Backend> = Backend::built_in();
    assert!(built_in.starts_with(&backends[..3]));
    assert_eq!(built_in.contains(&Backend::Highs), cfg!(feature = "highs"));

    let defaults = (Status::default(), Rule::default(), Route::default(), Strategy::default());
    assert_eq!(defaults, (Status::Unknown, Rule::KeepEnd, Route::Auto, Strategy::Alternating));
}

#[test]
fn errors() {
    use ErrorKind::{ClosedPipe, Input, Io, Mismatch, Refused, Solver, Stopped};

    let causes = [BackendError::Refused, BackendError::Failed, BackendError::Wrong];
    let errors = causes.map(|cause: fn(String) -> BackendError| Error::from(cause("why".into())));
    assert_eq!(errors.each_ref().map(Error::kind), [Refused, Solver, Mismatch]);
    assert!(errors.iter().all(|error| error.to_string() == "why"));
    assert!(errors.iter().all(|error| ![Input, Io, ClosedPipe, Stopped].contains(&error.kind())));
}

/// A model with every kind of constraint. Its solutions are `b` with exactly one of `a` and `c`.
fn model() -> (Model, [Lit; 3]) {
    let mut model = Model::new();
    let (a, b, c, truth) = (model.var(), model.var(), model.named_var("the third"), model.truth());
    model.clause([!truth, b]);
    model.count([a, b, c], 1..=2_i64);
    model.linear([(2_i32, a), (3, c)], ..5);
    model.implied_linear([(1, a), (1, c)], 1..);
    model.xor([a, c], true);
    model.acyclic([(0_u32, 1_u32, a), (1, 0, c)]);
    model.connected([(0, 1, a), (0, 1, c), (1, 2, b)]);
    model.hint([a, b]);
    model.minimize([(2_i32, a), (1, c)], 10_i64);
    (model, [a, b, c])
}

#[test]
fn stating_a_model() {
    let (mut model, [a, b, c]) = model();
    assert_eq!((model.variable_count(), model.constraint_count()), (4_usize, 8_usize));
    assert_eq!((b.index(), b.is_positive(), b.is(false), (!b).is_positive()), (1_usize, true, !b, false));
    let mut with_c: Assignment = [b, c].into_iter().collect();
    with_c.set(model.truth());
    let with_a = Assignment::from(vec![true, true, false, true]);
    assert!(with_c[c] && with_c[!a] && !model.is_satisfied_by(&Assignment::default()));
    assert_eq!([&with_a, &with_c].map(|assignment| model.value(assignment)), [12_i64, 11]);

    let admitted = |model: &Model| [&with_a, &with_c].map(|assignment| model.is_satisfied_by(assignment));
    model.maximize([(2, a), (1, c)], 0);
    model.require_value(1);
    assert_eq!(admitted(&model), [true, true]);
    model.require_better_than(1);
    assert_eq!(admitted(&model), [true, false]);
}

#[test]
fn searching_a_model() -> Result<(), BackendError> {
    let (mut model, [a, _, c]) = model();
    for strategy in [Strategy::Alternating, Strategy::CoreGuided, Strategy::Improving] {
        for (backend, eager) in Backend::built_in().into_iter().zip([false, true].into_iter().cycle()) {
            let search = Search::new(backend.clone()).control(Control::new()).strategy(strategy).eager(eager);
            assert_eq!(search.backend(), &backend);
            let outcome: Outcome = search.solve(&model)?;
            assert_eq!((outcome.value(), outcome.bound()), (Some(11), Some(11)));
            assert!(outcome.assignment().is_some_and(|assignment: &Assignment| assignment[c]));
            assert_eq!(parts(outcome), (Status::Optimal, Some(11), Some(11)));
            let mut seen = Vec::new();
            let complete: bool = search.enumerate(&model, &[a], |assignment: &Assignment| {
                seen.push(assignment[a]);
                ControlFlow::Continue(())
            })?;
            assert!(complete && seen.len() == 2 && seen[0] != seen[1]);
        }
    }
    model.require_better_than(11);
    assert_eq!(parts(Search::new(Backend::Varisat).solve(&model)?), (Status::Infeasible, None, None));
    Ok(())
}

/// Takes every outcome apart by its fields.
fn parts(outcome: Outcome) -> (Status, Option<i64>, Option<i64>) {
    match outcome {
        Outcome::Optimal { assignment: Assignment { .. }, value, .. } => {
            (Status::Optimal, Some(value), Some(value))
        }
        Outcome::Feasible { assignment: Assignment { .. }, value, bound, .. } => {
            (Status::Feasible, Some(value), Some(bound))
        }
        Outcome::Infeasible => (Status::Infeasible, None, None),
        Outcome::Unknown { bound, .. } => (Status::Unknown, None, Some(bound)),
        _ => panic!("an outcome that the release did not have"),
    }
}
