//! Large and deep input: it is read, or refused at once.

use trefoil::internal::read;
use trefoil_formats::ReadOptions;

use crate::{assert_refused, graph, instance};

const DEEP: usize = 1_000_000;

#[test]
fn a_million_levels_need_no_stack() {
    let newick = format!("{}a{};", "(".repeat(DEEP), ")".repeat(DEEP));
    assert_eq!(graph(&instance(&newick)).vertex_count(), DEEP + 1);
    let dot = format!("graph {{ a -- {}b{} }}", "{".repeat(DEEP), "}".repeat(DEEP));
    assert_eq!(graph(&instance(&dot)).edge_count(), 1);
    let comment = format!("{}{}(a,b);", "[".repeat(DEEP), "]".repeat(DEEP));
    assert_eq!(graph(&instance(&comment)).edge_count(), 2);
    for nest in ["links = [", "links = {a = ", "a."] {
        let (first, again) = nest.split_at(nest.find(['[', '{']).unwrap_or(0));
        assert_refused("f", &[(&format!("puzzle = 'chain'\n{first}{}", again.repeat(DEEP)), 2, "recurs")]);
    }
}

#[test]
fn huge_claims_are_refused() {
    let group = |name: &str| (0..20_000).map(|index| format!("{name}{index} ")).collect::<String>();
    let wide = format!("puzzle = 'lotus'\nboard = '''\n{}\n{}'''", "o".repeat(2000), "o\n".repeat(2000));
    assert_refused(
        "f",
        &[
            ("1000000000000\n1 2\n", 1, "the limit is"),
            ("99999999999999999999999\n1 2\n", 1, "past every limit"),
            ("p edge 1000000000000 1\ne 1 2\n", 1, "the limit is"),
            ("p edge 2 1\ne 1 1000000000000\n", 2, "no vertex"),
            ("DIMENSION : 1000000000000\nEDGE_DATA_SECTION\n1 2\n-1\n", 1, "the limit is"),
            (">>graph6<<~~~~~~~~\n", 1, "the limit is"),
            ("puzzle = 'lotus'\nradius = 1000000", 2, "at most 500"),
            ("puzzle = 'lotus'\nradius = 1000000000000", 2, "too large"),
            ("puzzle = 'lights'\ntask = 'census'\nrows = 1000000\ncols = 1000000", 3, "1 to 100000000"),
            ("puzzle = 'wheel'\nspan = 3\nslices = 4000000000", 3, "1 to 100000000"),
            (&wide, 3, "at most 2000000 places"),
            (&format!("graph {{\n{{{}}} -- {{{}}} }}", group("a"), group("b")), 2, "at most 20000000 edges"),
            (&format!("#NEXUS\nbegin trees; translate 1 {};", "x".repeat(2000)), 2, "at most 1000 bytes"),
            (&"1 ".repeat(20_000), 1, "at most 10000 fields"),
        ],
    );
}

#[test]
fn many_bad_graphs_each_get_their_line() {
    let document = read("Bw\n".repeat(50_000).as_bytes(), "f", &ReadOptions::default()).unwrap();
    let lines = document.entries.iter().map(|entry| entry.instance.as_ref().unwrap_err().line());
    assert!(lines.eq((1..=50_000).map(Some)));
}
