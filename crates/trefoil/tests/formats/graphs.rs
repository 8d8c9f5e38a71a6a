//! Each graph format's own forms and faults.

use trefoil::internal::read;
use trefoil_formats::{Format, ReadOptions};

use crate::{assert_graphs, assert_refused, cover, notes};

#[test]
fn contest() {
    assert_graphs(
        &cover(),
        &[
            ("3\n1 2\n2 3\n", "1-2 2-3"),
            ("3\n0 1\n1 2", "0-1 1-2"),
            ("1\n", "1"),
            ("3 1 2 2 3", "1-2 2-3"),
            ("3\n1 2 2 3", "1-2 2-3"),
            ("3\n1 2 9\n2 3 9\n", "1-2 2-3"),
            ("3\n1\n2\n1 2\n3\n3 1\n3 2\n", "1 | 1-2 | 1-3 2-3"),
        ],
    );
    assert_refused(
        "c",
        &[
            ("4\n1 2\n2 3\n", 1, "has 3 pairs, but the file ends after 2"),
            ("3\n1 2\n2 3\n3 1\n", 4, "`--header`"),
            ("3\n1 2\n2 7\n", 3, "no vertex `7`"),
            ("3\n1 2\n2 x\n", 3, "found `x`"),
            ("3\n1 0\n2 3\n", 2, "both vertex 0 and vertex 3"),
            ("4\n1 2\n2 3\n3 1\n", 1, "cycle"),
            ("3\n2\n1 2\n", 1, "announces 3 cases, but ends after 1"),
            ("0\n", 1, "no vertices"),
        ],
    );
}

#[test]
fn dimacs() {
    assert_graphs(
        &cover(),
        &[
            ("c x\np edge 4 4\ne 1 2\ne 2 1\ne 2 2\ne 2 3\n", "1-2 2-3 4"),
            ("p 2 1\r\nc DIMENSION : 9\nc EDGE_DATA_SECTION\r\ne 1 2\n", "1-2"),
            ("P COL 3 2\nn 1 5\nE 0 1\nE 1 2 7\n", "0-1 1-2"),
            ("p tw 3 1\n1 3\n", "1-3 2"),
            ("p edge 2 0\n", "1 2"),
        ],
    );
    assert_eq!(notes("p edge 3 3\ne 1 2\ne 2 1\ne 3 3\n"), "dropped 1 self-loop and 1 repeated edge");
    assert_eq!(
        notes("p edge 3 3\ne 1 2\n"),
        "line 1: the file announces 3 edges, but lists 1; is it cut short?"
    );
    assert_refused(
        "d",
        &[
            ("p edge 2 1\ne 1\n", 2, "two vertices"),
            ("p edge 2 1\n\ne 1 3\n", 3, "no vertex `3`"),
            ("e 1 2\ne 2 3\n", 1, "expected `p edge"),
            ("p cnf 2 1\n1 -2 0\n", 1, "formula"),
            ("p edge 2 1\ne 1 2\np edge 2 1\n", 3, "second `p`"),
        ],
    );
}

#[test]
fn tsplib() {
    let file = |rest: &str| format!("NAME : t\nTYPE: HCP\ndimension :4\n{rest}");
    assert_graphs(
        &cover(),
        &[
            (
                &file("EDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n  1   2\n  2   3\n-1\nEOF\n"),
                "1-2 2-3 4",
            ),
            (
                &file("EDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n2 -1\n3\n4 -1\n-1\n"),
                "1-2 1-3 3-4",
            ),
            (&file("EDGE_DATA_SECTION :\n1 2\n3 4 -1\nFIXED_EDGES :\n2 3\n-1\nEOF"), "1-2 3-4"),
            (&file("EDGE_DATA_SECTION\n1 2 2\n3\n3 4 4 1 -1\n"), "1-2 1-4 2-3 3-4"),
        ],
    );
    assert!(notes(&file("EDGE_DATA_SECTION\n1 2\n")).contains("cut short"));
    assert_refused(
        "t",
        &[
            (&file("EDGE_DATA_SECTION\n1 2\n3\n-1\n"), 6, "one end"),
            (&file("EDGE_DATA_SECTION\n1 2 -1\n3 4 -1\n"), 6, "ADJ_LIST"),
            (&file("EDGE_DATA_SECTON\n1 2\n"), 4, "did you mean `EDGE_DATA_SECTION`"),
            (&file("NODE_COORD_SECTION\n1 0.5 2\nEOF\n"), 1, "no `EDGE_DATA_SECTION`"),
        ],
    );
}

#[test]
fn graph6() {
    // `DQc` and `:Fa@x^` are the examples in nauty's description of the formats.
    let wide = format!("~??~_{}", "?".repeat(325));
    let mut apart: Vec<_> = (2..63).map(|vertex| vertex.to_string()).collect();
    apart.sort();
    assert_graphs(
        &cover(),
        &[
            ("DQc\n", "0-2 0-4 1-3 3-4"),
            (":Fa@x^\n", "0-1 0-2 1-2 3 4 5-6"),
            ("&AO\n", "0-1"),
            (">>graph6<<@\r\n>>graph6<<A_\r\n", "0 | 0-1"),
            (&wide, &format!("0-1 {}", apart.join(" "))),
        ],
    );
    assert_refused(
        "g.g6",
        &[
            ("A_\nDQ\n", 2, "takes 2 characters"),
            ("DQ\nA_\n", 1, "takes 2 characters"),
            (">>graph6<<A1\n", 1, "not `1`"),
            ("?\n", 1, "no vertices"),
        ],
    );
}

#[test]
fn newick() {
    assert_graphs(
        &cover(),
        &[
            ("(a,(b,c))r;", "#3-b #3-c #3-r a-r"),
            ("[&R] (a:1e-3[x,(y],a:2[[;]]):0;", "#1-a#2 #1-a#3"),
            ("('a,(;''b',Homo sapiens,O'Hara_x)\n;", "#1-Homo sapiens #1-O'Hara_x #1-a,(;'b"),
            ("(,);(a)b;\nc;", "#1-#2 #1-#3 | a-b | c"),
            ("a;", "a"),
            ("(a,b)", "#1-a #1-b"),
            ("(#1,#1#2,#9);", "#1-#1#2 #1-#1#2#3 #1-#9"),
            ("((a,(b)#H1),(#H1,c));", "#1-#2 #1-#6 #2-#H1 #2-a #6-#H1 #6-c #H1-b"),
            ("((#LGT2:1::0.3)p,((x)'h h'#LGT2)q)r;", "h h#LGT2-p h h#LGT2-q h h#LGT2-x p-r q-r"),
            ("(((x)h#1)p,(h#1)q)r;", "h#1-p h#1-q h#1-x p-r q-r"),
            ("('#H1','#H1')r;", "#H1#2-r #H1#3-r"),
            ("((a)#1,(b)#1)r;", "#1#2-a #1#2-r #1#4-b #1#4-r"),
        ],
    );
    assert_refused(
        "n",
        &[
            ("((a,b),\nc;", 2, "still open"),
            ("tree (a,b);", 1, "expected `;`"),
            ("(a,b));", 1, "closes nothing"),
            ("(a,\n'b);", 2, "never closed"),
            ("(a[,b);", 1, "never closed"),
            ("(a#H1,b#H1);", 1, "two names"),
            ("(a:x,b);", 1, "branch length"),
            ("(a,b)\n(c,d);", 2, "expected `;`"),
            (&format!("({}(a)(b));", "a,".repeat(500)), 1, "at column 1005"),
        ],
    );
}

#[test]
fn nexus() {
    let trees = |body: &str| {
        format!("#nexus\n[a; b]\nbegin notes; text 'tree x = (y);'; end;\nBegin Trees;\n{body}\nEnd;\n")
    };
    let data = |body: &str| {
        format!("#NEXUS\nbegin data; dimensions {body}; end; begin trees; tree t = (1,2)r; end;")
    };
    let linked = |link: &str| {
        let taxa = "begin taxa; title set_One; taxlabels x; end; begin taxa; title two; taxlabels y; end;";
        format!("#NEXUS\n{taxa}\nbegin trees; {link} tree t = (1)r; end;")
    };
    assert!(notes(&linked("")).contains("took the last"));
    assert_refused(
        "x",
        &[
            (&linked("link taxa = three;"), 3, "no block"),
            (&trees("title 'tis;\ntree t = (a)b;\ntree u = ('c')d;"), 5, "never closed"),
        ],
    );
    assert_graphs(
        &cover(),
        &[
            (
                &trees("Translate 1 a, 2 'b, c';\ntree * t [p=1] = [&U] (1,2)1;\nUTREE u=(2)x;"),
                "1-a 1-b, c | b, c-x",
            ),
            ("#NEXUS\nbegin taxa; taxlabels x y; end; begin trees; tree t = (2,x)r; end;", "r-x r-y"),
            ("begin trees; tree t = (a)b; end;", "a-b"),
            (&trees("translate A x, a y, B_b z; tree t = (a,A,'b B')r;"), "r-x r-y r-z"),
            (&trees("tr[c]ee t = (H[x][y]o:1[z],P[z] )r;"), "Ho-r P-r"),
            (&trees("title 5\" Bob's; set a=\"; tree t = (a)b;\nset b=\";"), "a-b"),
            (&data("ntax=2 nchar=3; matrix x A[c]{AC}\nG 'y z' ACG"), "r-x r-y z"),
            (&data("ntax=2 nchar=4; format interleave; matrix\nx AC\ny AC\n\nx GT\ny GT\n"), "r-x r-y"),
            (&data("ntax=2 nchar=2; format datatype=continuous; matrix x 0.5 1.25 y 2 3"), "r-x r-y"),
            (&linked("link taxa = 'Set one';"), "r-x"),
            (&linked(""), "r-y"),
        ],
    );
    assert_refused(
        "x",
        &[(&trees("tree t (a,b);"), 5, "expected `=`"), (&trees("translate 1;"), 5, "TRANSLATE")],
    );
    assert_eq!(
        read(trees("").as_bytes(), "x", &cover()).unwrap_err().to_string(),
        "x: the file holds no tree"
    );
}

#[test]
fn dot() {
    assert_graphs(
        &cover(),
        &[
            ("digraph { a -> b -> {c; d}; b -> a; e }", "a-b b-c b-d e"),
            ("STRICT Graph \"g\" { a -- b, c; {a b} -- {d} }", "a-b a-c a-d b-d"),
            ("graph{a--b[label=\"} x -- y ]\"][c=<<b>}</b>>]/* c -- d } */ // e -- f\n# g\n}", "a-b"),
            (
                "graph { rankdir = LR; node [x=y]; \"a\" + \"b\":n:e -- -1.5; \"q\\\"\" -- ab; \"node\" }",
                "-1.5-ab ab-q\" node",
            ),
            ("graph { subgraph s { a -- b } subgraph s { c } x -- subgraph s {} }", "a-b a-x b-x c-x"),
            ("graph { x -- { a -- { b } } -- y }", "a-b a-x a-y b-x b-y"),
            ("graph LR\n{ a -- b }", "a-b"),
            ("graph a { x -- y } graph b { é }", "x-y | é"),
        ],
    );
    assert_refused(
        "d",
        &[
            ("graph {\n a -- \n}", 3, "after the edge"),
            ("graph {\n a -- b [x=y\n b -- c [x=z]\n}", 2, "never closed"),
            ("graph {\n a -- b\n", 1, "never closed"),
            ("graph {\n node -- b }", 2, "needs quotes"),
            ("graph {\n a-b -- c }", 2, "double quotes"),
        ],
    );
}

#[test]
fn one_bad_graph_leaves_the_others() {
    for text in ["(a,b);\n(a:x,'b;');\n(c,d);", "Bg\nBw\nBg\n", "3\n2\n1 2\n2\n1 5\n2\n1 2\n"] {
        let entries = read(text.as_bytes(), "f", &ReadOptions::default()).unwrap().entries;
        assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.instance.is_ok())), [true, false, true]);
        assert!(entries[2].label.as_ref().unwrap().ends_with(" 3"));
    }
}

#[test]
fn a_named_format_overrides_detection() {
    let options = ReadOptions { format: Some("Edge-List".parse().unwrap()), ..cover() };
    assert_graphs(&options, &[("p 1 2\nq 1 2\n", "1-p 1-q")]);
    assert!("newik".parse::<Format>().unwrap_err().to_string().contains("did you mean `newick`"));
    assert!(Format::ALL.iter().all(|format| format.name().parse() == Ok(*format)));
}

#[test]
fn control_characters_never_reach_a_message() {
    let texts = [
        "(a,b);('\x1b[2J\u{9b}\u{202e}':\x07);",
        "\x1bx y\ny z\nz \x1bx\n",
        "puzzle = \"\\u001b\"",
        "graph \"\x1b\" {a} graph {b}",
    ];
    for text in texts {
        let mut said = Vec::new();
        match read(text.as_bytes(), "\x1b.txt", &ReadOptions::default()) {
            Ok(document) => document.entries.into_iter().for_each(|entry| {
                said.extend(
                    entry.label.into_iter().chain(entry.instance.err().map(|error| error.to_string())),
                );
            }),
            Err(error) => said.push(error.to_string()),
        }
        let said = said.join(" ");
        assert!(said.contains("\\u{1b}") && !said.contains(char::is_control), "{said:?}");
    }
}
