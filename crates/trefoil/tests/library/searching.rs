//! Callbacks, starts and the iterator over optima.

use std::collections::HashSet;
use std::time::Duration;

use trefoil::ErrorKind::{Input, Refused, Stopped};
use trefoil::model::{Acyclicity, Cardinality, Strategy};
use trefoil::{Backend, Claim, Control, Error, Options, SolverOption, Solving, Status};

use crate::{assert_fails, every_task, on, parsed, solved};

const MANY: &str = "puzzle = 'lotus'\nradius = 2\ntask = 'max-independent'";

#[test]
fn the_iterator_gives_what_a_listing_and_a_count_do() -> Result<(), Error> {
    for instance in every_task() {
        let listed = trefoil::solve(&instance, &Options::new().all(10_000))?;
        let streamed = trefoil::optima(&instance, &Options::new())?.collect::<Result<Vec<_>, _>>();
        assert_eq!(streamed.as_ref().err(), listed.shortfall());
        let Ok(streamed) = streamed else { continue };
        let wanted = HashSet::<_>::from_iter(
            listed.solutions().chain(listed.solution().filter(|_| listed.is_complete().is_none())),
        );
        assert!(!wanted.is_empty() && streamed.len() == wanted.len(), "{instance}");
        assert_eq!(HashSet::from_iter(streamed), wanted, "{instance}");
    }
    for distinct in [false, true] {
        let (instance, options) = (parsed(MANY), Options::new().distinct(distinct));
        let counted = trefoil::solve(&instance, &options.clone().count_only())?;
        assert_eq!(
            (counted.optima(), counted.is_complete()),
            (Some(trefoil::optima(&instance, &options)?.count().into()), Some(true))
        );
    }
    assert_eq!(
        trefoil::optima(&parsed("puzzle = 'wheel'\nspan = 2\nstart = '1000'"), &Options::new())?.count(),
        0
    );
    Ok(())
}

#[test]
fn the_iterator_is_lazy_and_says_if_it_is_cut_short() -> Result<(), Error> {
    // Far more optima than could ever be listed.
    let (endless, control) =
        (parsed("puzzle = 'lotus'\nradius = 6\ntask = 'max-dependents'"), Control::new());
    let mut optima = trefoil::optima(&endless, &Options::new().control(control.clone()))?;
    assert_eq!(optima.by_ref().take(50).collect::<Result<HashSet<_>, _>>()?.len(), 50);
    control.stop();
    assert_fails(optima.last().unwrap(), Stopped, "not all the optimal solutions are listed: an interrupt");
    assert!(trefoil::optima(&endless, &Options::new())?.next().unwrap().is_ok());

    let hard = parsed("puzzle = 'lotus'\nradius = 9\ngoal = 'mirror'");
    let mut unproven = trefoil::optima(&hard, &Options::new().time_limit(Duration::ZERO))?;
    assert_fails(unproven.next().unwrap(), Stopped, "the optimum is not proven: the time limit");
    assert!(unproven.next().is_none());
    Ok(())
}

#[test]
fn a_callback_hears_of_each_better_solution_and_can_end_the_search() -> Result<(), Error> {
    let (instance, control) = (parsed("puzzle = 'lotus'\ntask = 'min-independent'"), Control::new());
    let options = on(Backend::Varisat).pure(true).strategy(Strategy::Improving);
    let mut heard = Vec::new();
    let last = Solving::new(&instance, &options).on_solution(|better| heard.push(better)).run()?;
    assert!(heard.len() > 1 && heard.is_sorted_by(|a, b| a.value() > b.value()));
    assert!(heard.iter().all(|better| better.status() == Status::Feasible && better.solution().is_some()));
    assert_eq!(heard.last().unwrap().value(), last.value());

    let stopping = options.clone().control(control.clone());
    let first = Solving::new(&instance, &stopping).on_solution(|_| control.stop()).run()?;
    assert_eq!((first.status(), first.value()), (Status::Feasible, heard[0].value()));

    let mut values = Vec::new();
    Solving::new(&instance, &options)
        .start_from(&last)
        .on_solution(|better| values.push(better.value()))
        .run()?;
    assert_eq!(values, [last.value()]);
    assert_fails(Solving::new(&parsed(MANY), &options).start_from(&last).run(), Input, "another instance");
    Ok(())
}

#[test]
fn the_choices_of_encoding_reach_the_backend() -> Result<(), Error> {
    let (instance, plain) = (parsed(MANY), on(Backend::Varisat).pure(true).stats(true));
    let choices = [
        plain.clone(),
        plain.clone().cardinality(Cardinality::Adder),
        plain.clone().eager(true),
        plain.clone().eager(true).acyclicity(Acyclicity::Levels),
    ];
    let mut sizes = HashSet::new();
    for options in &choices {
        let answer = trefoil::solve(&instance, options)?;
        assert_eq!((answer.status(), answer.value()), (Status::Optimal, solved(&instance).value()));
        sizes.insert(answer.stats().unwrap().constraints);
    }
    assert_eq!(sizes.len(), choices.len());
    let option = SolverOption::new("no_such", 1);
    assert_fails(trefoil::solve(&instance, &plain.solver_option(option.clone())), Refused, "no_such");
    assert_fails(trefoil::solve(&instance, &Options::new().solver_option(option)), Input, "named backend");
    Ok(())
}

#[test]
fn a_certificate_is_written_and_checked() -> Result<(), Error> {
    let (instance, folder) = (parsed(MANY), tempfile::tempdir().unwrap());
    let options = Options::new().certificate(folder.path());
    let answer = trefoil::solve(&instance, &options)?;
    assert!(trefoil::holds_certificate(answer.certificate().unwrap()));
    assert_eq!(trefoil::check(&instance, &answer.to_json(), &options)?.claim(), Some(Claim::Confirmed));
    Ok(())
}
