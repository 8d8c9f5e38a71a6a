//! Puzzles made to order, and the booklet that prints them.

use crate::sandbox::{Sandbox, names_in};

#[test]
fn generated_cards_have_the_start_and_the_detours_asked_for() {
    let sandbox = Sandbox::new();
    for (folder, request, detours) in [
        ("a", "lotus --start diagonal --detours 3", 3),
        ("b", "lotus --start diagonal --moves 12 --unique", 0),
        ("c", "ginkgo --radius 2 --start north --detours 2", 2),
        ("d", "lotus --start lotus-card.toml --detours 1", 1),
    ] {
        sandbox.run(&format!("trefoil generate {request} --count 2 -o {folder}")).ok();
        let files =
            Vec::from_iter(names_in(&sandbox.path(folder)).iter().map(|name| format!("{folder}/{name}")));
        let starts = files.iter().map(|file| sandbox.read(file).split("\"\"\"").nth(1).unwrap().to_owned());
        assert_eq!(std::collections::BTreeSet::from_iter(starts).len(), 1);
        for file in files {
            assert_eq!(sandbox.solve(&file)["solution"]["detours"], detours, "{request}");
        }
    }
}

#[test]
fn impossible_orders_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("trefoil generate lotus --moves 3 --detours 2 -o out").fails(2, "cannot have 2 detours");
    sandbox.run("trefoil generate lotus --start diagonal --moves 500 -o out").fails(2, "or even more than");
    sandbox.run("trefoil generate lotus --start north -o out").fails(2, "diagonal");
    sandbox.run("trefoil generate lotus --radius 1 --detours 1 --unique -o out").fails(2, "in two ways");
    sandbox.run("trefoil generate wheel --detours 1 -o out").fails(2, "--detours");
    assert!(names_in(&sandbox.path("out")).is_empty());
}

#[test]
fn a_booklet_has_three_cards_on_a_page_and_the_solutions_after_them() {
    let sandbox = Sandbox::new();
    for (paper, size) in [("a4", "[0 0 595.2"), ("letter", "[0 0 612 792]")] {
        let files = "lotus-card.toml ginkgo.toml wheel.toml lights.toml chain.toml";
        sandbox.run(&format!("trefoil show {files} --view cards --paper {paper} -o {paper}.pdf")).ok();
        let bytes = std::fs::read(sandbox.path(&format!("{paper}.pdf"))).unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes).matches(&format!("/MediaBox {size}")).count(), 3);
    }
}

#[test]
fn a_booklet_is_whole_or_is_not_written() {
    let sandbox = Sandbox::new();
    sandbox.run("trefoil show wheel.toml cover.toml --view cards -o book.pdf").fails(2, "has no goal");
    sandbox
        .run("trefoil show lotus-mirror.toml --set radius=20 --view cards -o book.pdf")
        .fails(2, "at most 400");
    sandbox.run("trefoil show wheel.toml --view cards -o book.svg").fails(2, ".pdf");
    assert!(!sandbox.path("book.pdf").exists() && !sandbox.path("book.svg").exists());
}
