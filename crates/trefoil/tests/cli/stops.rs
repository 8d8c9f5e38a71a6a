//! A limit or a stop keeps the best cover so far.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use trefoil::{Answer, Backend, Control, Instance, Options, Progress, Reader, Route, Status, Task};

use crate::inputs::{HARD_COVER, sparse_graph};
use crate::sandbox::Sandbox;

const ROUTES: [Route; 2] = [Route::Auto, Route::Backend(Backend::Microlp)];

fn cover(graph: &str) -> Instance {
    Reader::new().task(Task::Cover).parse(graph.as_bytes(), "graph.col").unwrap().remove(0)
}

/// Solves on one thread until a report makes `stops` true. The answer must have all that was reported.
fn stopped_when(
    instance: &Instance,
    route: &Route,
    stops: impl Fn(Progress<'_>) -> bool + Send + Sync + 'static,
) -> Answer {
    let (control, reported) = (Control::new(), Arc::new(Mutex::new((None, None))));
    let (stopper, last) = (control.clone(), reported.clone());
    let control = control.with_progress(move |progress| {
        if let Progress::Bounds { value, bound, .. } = progress {
            *last.lock().unwrap() = (value, bound);
        }
        if stops(progress) {
            stopper.stop();
        }
    });
    let answer = trefoil::solve(instance, &Options::new().route(route.clone()).control(control)).unwrap();
    assert_eq!(answer.status(), Status::Feasible, "{route:?}");
    assert_eq!((answer.value(), answer.bound()), *reported.lock().unwrap(), "{route:?}");
    answer
}

#[test]
fn a_limit_of_zero_leaves_a_cover() {
    let sandbox = Sandbox::new();
    sandbox.write("graph.col", sparse_graph(10_000));
    for (backend, threads) in [("auto", 1), ("auto", 2), ("microlp", 1), ("microlp", 2)] {
        let answer = sandbox
            .solve(&format!("graph.col --task cover --time-limit 0 --backend {backend} --threads {threads}"));
        let paths = answer["solution"]["paths"].as_array().unwrap();
        assert!(answer["status"] == "feasible" && answer["value"] == paths.len(), "{backend}");
        assert_eq!(paths.iter().map(|path| path.as_array().unwrap().len()).sum::<usize>(), 10_000);
        assert!(paths.len() < 2_500 && answer["bound"].as_i64() >= Some(1), "{backend}");
    }
}

#[test]
fn a_later_stop_never_gives_a_worse_cover() {
    let instance = cover(&sparse_graph(10_000));
    for route in &ROUTES {
        let answers = [0, 1, 2, 3, 4].map(|last| {
            let reports = AtomicUsize::new(0);
            stopped_when(&instance, route, move |progress| {
                matches!(progress, Progress::Bounds { .. }) && reports.fetch_add(1, SeqCst) == last
            })
        });
        let (values, bounds) = (answers.each_ref().map(Answer::value), answers.each_ref().map(Answer::bound));
        assert!(values.is_sorted_by(|a, b| a >= b) && values[4] < values[0], "{route:?}: {values:?}");
        assert!(bounds.is_sorted(), "{route:?}: {bounds:?}");
    }
}

#[test]
fn a_stop_in_a_solvers_search_keeps_the_cover_and_the_solvers_bound() {
    for (route, least) in ROUTES.iter().zip([10, 3]) {
        let answer = stopped_when(
            &cover(HARD_COVER),
            route,
            move |progress| matches!(progress, Progress::Bounds { bound: Some(bound), .. } if bound >= least),
        );
        assert_eq!((answer.value(), answer.found_by()), (Some(14), Some("direct")));
        assert!(answer.proved_by().is_some_and(|prover| prover != "direct"), "{answer}");
    }
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_the_best_cover() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    sandbox.write("graph.col", HARD_COVER);
    for (backend, signal) in [("auto", "INT"), ("microlp", "INT"), ("microlp", "TERM")] {
        let line = format!("trefoil solve graph.col --task cover --json --intermediate --backend {backend}");
        let mut child = sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut answers =
            lines.map(|line| serde_json::from_str::<serde_json::Value>(&line.unwrap()).unwrap());
        assert!(answers.any(|answer| answer["value"] == 14), "{backend}");
        sandbox.run(&format!("sh -c 'kill -{signal} {}'", child.id())).ok();
        let last = answers.last().unwrap();
        assert!(child.wait().unwrap().success(), "{backend}");
        assert_eq!(last["solution"]["paths"].as_array().unwrap().len(), 14, "{backend}");
    }
}
