//! Files as people save them. `cases/input/index.tsv` gives the vertices and the value of each.

use std::path::{Path, PathBuf};

use trefoil::{Instance, Options, Reader, Task};

/// For each file that is refused: the words that name the cause, and the flag that then reads it, if one does.
const REFUSED: [(&str, &str, Option<&str>); 9] = [
    ("pandas-default-header.csv", "could be a header", Some("--header")),
    ("pandas-no-header.csv", "more than two columns of names", Some("--columns")),
    ("interactions.sif", "SIF", Some("--columns 1,3")),
    ("vertices-edges-pairs.txt", "numbers of vertices or edges", Some("--header")),
    ("lights-bare.txt", "bare grid", Some("--puzzle lights")),
    ("lights-bare-xo.txt", "bare grid", Some("--puzzle lights")),
    ("edge-table.csv", "more than two columns of names", None),
    ("nodes-then-edges.tgf", "TGF", None),
    ("metis.graph", "METIS", None),
];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/input").join(name)
}

/// The vertices of its cover, or `-`, and its value.
fn outcome(instance: &Instance) -> [String; 2] {
    let answer: serde_json::Value =
        serde_json::from_str(&trefoil::solve(instance, &Options::new()).unwrap().to_json()).unwrap();
    assert_eq!(answer["notes"], serde_json::Value::from_iter(instance.notes()));
    let paths = answer["solution"]["paths"].as_array();
    let vertices = paths.map(|paths| paths.iter().map(|path| path.as_array().unwrap().len()).sum::<usize>());
    [vertices.map_or("-".into(), |count| count.to_string()), answer["value"].to_string()]
}

#[test]
fn each_gives_its_answer_or_names_the_flag_that_does() {
    let index = std::fs::read_to_string(path("index.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let [name, must, vertices, value] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mut reader = if vertices == "-" { Reader::new() } else { Reader::new().task(Task::Cover) };
        if let Some(&(_, cause, flag)) = REFUSED.iter().find(|refused| refused.0 == name) {
            let message = reader.read(path(name)).unwrap_err().to_string();
            assert!(
                must != "read" && message.contains(cause) && message.contains(flag.unwrap_or("")),
                "{message}"
            );
            reader = match flag {
                Some("--header") => reader.header(true),
                Some("--columns") => reader.columns(1, 2),
                Some("--columns 1,3") => reader.columns(0, 2),
                Some(_) => reader.puzzle("lights").unwrap(),
                None => continue,
            };
        }
        assert_eq!(
            Vec::from_iter(reader.read(path(name)).unwrap().iter().map(outcome)),
            [[vertices, value]],
            "{name}"
        );
    }
}

#[test]
fn without_its_name_no_file_gives_another_answer() {
    let index = std::fs::read_to_string(path("index.tsv")).unwrap();
    for row in index.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let reader = if row[2] == "-" { Reader::new() } else { Reader::new().task(Task::Cover) };
        for instance in reader.parse(&std::fs::read(path(row[0])).unwrap(), "-").into_iter().flatten() {
            assert_eq!(outcome(&instance), row[2..], "{}", row[0]);
        }
    }
}

#[test]
fn nexus_leaves_get_their_taxa() {
    for (name, leaves) in [
        ("two-taxa-blocks.nex", ["A", "B", "C"]),
        ("translate-case.nex", ["Homo", "Pan", "Gorilla"]),
        ("comment-in-word.nex", ["Homo", "Pan", "Gorilla"]),
    ] {
        let [a, b, c] = leaves;
        assert_eq!(Reader::new().read(path(name)).unwrap(), [format!("(({a},{b}),{c});").parse().unwrap()]);
    }
}
