//! The checker itself, on made-up crates.

use crate::faults::{circles, leaks_into_rules, solvers_named};
use crate::modules::Crate;

fn parse(files: &[(&str, &str)]) -> Crate {
    Crate::parse(&files.iter().map(|&(name, text)| (name.into(), text.into())).collect())
}

/// The circles of a crate in which `a.rs` uses `b/inner.rs`, which goes on with `text`.
fn circles_with(text: &str) -> Vec<String> {
    circles(&parse(&[
        ("lib.rs", "mod a; mod b; pub use a::{A, A as Alias}; pub use b::*;"),
        ("a.rs", "use crate::B; pub struct A; pub fn make() {} #[macro_export] macro_rules! m { () => {} }"),
        ("b/mod.rs", "mod inner; pub use self::inner::B;"),
        ("b/inner.rs", &format!("pub struct B; {text}")),
    ]))
}

#[test]
fn a_circle_is_printed_with_the_paths_that_close_it() {
    assert_eq!(circles_with("use crate::A;"), ["a.rs -> b/inner.rs (crate::B) -> a.rs (crate::A)"]);
}

#[test]
fn every_way_to_name_an_item_is_an_import() {
    for text in [
        "use crate::{a::{A as Other}};",
        "use crate::Alias;",
        "fn f(_: Vec<super::super::a::A>) {}",
        "fn f() { use crate::a::make; }",
        "use crate::a::{self}; fn f() { a::make() }",
        "use crate::a::*; fn f() { make() }",
        "pub use crate::A; fn f() { A::new(); }",
        "fn f() { assert!(g(crate::a::make())); }",
        "fn f() { crate::m!(); }",
        "#[cfg(not(test))] mod inline { impl crate::A {} }",
    ] {
        assert_eq!(circles_with(text).len(), 1, "{text}");
    }
}

#[test]
fn tests_comments_and_reexports_are_not_imports() {
    for text in [
        "",
        "pub(crate) use crate::A;",
        "#[cfg(test)] mod tests { use crate::A; }",
        "#[cfg(test)] mod tests;",
        "/// See [`crate::A`].\nconst TEXT: &str = \"crate::A\";",
        "use other::A; fn f(a: A) { assert!(a.make()); }",
    ] {
        assert_eq!(circles_with(text), [""; 0], "{text}");
    }
}

#[test]
fn a_parent_and_its_child_can_form_a_circle() {
    let with = |parent| circles(&parse(&[("lib.rs", parent), ("run.rs", "pub fn run(_: super::Shared) {}")]));
    assert_eq!(with("mod run; pub use run::run; struct Shared;"), [""; 0]);
    assert_eq!(
        with("mod run; struct Shared; fn f() { run::run(Shared) }"),
        ["lib.rs -> run.rs (run::run) -> lib.rs (super::Shared)"]
    );
}

#[test]
fn rules_may_import_only_rules() {
    let with = |text| {
        leaks_into_rules(&parse(&[
            ("lib.rs", "mod rules; mod search; pub use rules::Board; use trefoil_engine::Budget;"),
            ("search.rs", "use trefoil_model::Model; pub fn best() {}"),
            ("rules/mod.rs", "mod replay; pub struct Board;"),
            ("rules/replay.rs", text),
        ]))
    };
    assert_eq!(with("use crate::Board; use trefoil_answer::Violation;"), [""; 0]);
    assert_eq!(with("fn f() { crate::search::best() }"), ["rules/replay.rs imports search.rs"]);
    assert_eq!(with("pub use trefoil_model::Lit;"), ["rules/replay.rs imports trefoil_model"]);
    assert_eq!(with("use crate::Budget;"), ["rules/replay.rs imports trefoil_engine"]);
}

#[test]
fn only_tests_may_name_a_solver() {
    let with = |text| solvers_named(&parse(&[("lib.rs", text)]));
    assert_eq!(with("/// No Route.\nfn backend() {} #[cfg(test)] use trefoil_backends::Backend;"), [""; 0]);
    assert_eq!(with("use trefoil_backends::Outcome;"), ["lib.rs names trefoil_backends"]);
    assert_eq!(with("fn f() { matches!(x, Route::Auto); }"), ["lib.rs names Route"]);
    assert_eq!(with("fn f(_: &dyn engine::Backend) {}"), ["lib.rs names Backend"]);
}

#[test]
fn a_way_round_the_stable_interface_is_found() {
    let with = |text| Vec::from_iter(crate::faults::insides_named(&parse(&[("lib.rs", text)]).0[0]));
    assert_eq!(with("use trefoil::Reader; fn f() { trefoil::solve(); }"), [""; 0]);
    assert_eq!(with("fn f() { g(trefoil_formats::fold(x)); }"), ["lib.rs names trefoil_formats"]);
    assert_eq!(with("use trefoil::internal::read;"), ["lib.rs names internal"]);
}
