//! The ways to read, and the places of errors.

use std::io;

use trefoil::{Error, ErrorKind, Reader, StoredAnswer, Task};

use crate::{parsed, solved};

const TWO: &str = "puzzle = 'wheel'\nspan = 2\nstart = '11'\n\npuzzle = 'wheel'\nspan = 'x'\nstart = '11'\n";

#[test]
fn an_error_keeps_its_file_and_its_line() -> Result<(), Error> {
    let entries = Reader::new().document(TWO.as_bytes(), "two.toml")?.entries;
    assert_eq!(entries[0].instance.clone()?.index(), Some(1));
    let error = entries[1].instance.clone().unwrap_err().at("a batch");
    assert_eq!((error.kind(), error.file(), error.line()), (ErrorKind::Input, Some("two.toml"), Some(6)));
    assert_eq!(error.to_string(), format!("a batch: two.toml:6: {}", error.reason()));
    assert!(error.excerpt().next().unwrap().ends_with("span = 'x'"));

    let missing = Reader::new().read("no such\u{1b}file").unwrap_err();
    assert_eq!(
        (missing.file(), missing.io_kind()),
        (Some("no such\\u{1b}file"), Some(io::ErrorKind::NotFound))
    );
    assert!(!missing.reason().contains("no such\\"));

    let wheel = entries[0].instance.clone()?;
    let misfit =
        StoredAnswer::parse_all(&[&wheel], b"\n\n{\"solution\": {\"moves\": [3]}}", "a.json").unwrap_err();
    assert_eq!((misfit.kind(), misfit.file(), misfit.line()), (ErrorKind::Mismatch, Some("a.json"), Some(3)));
    Ok(())
}

#[test]
fn settings_replace_keys_or_are_the_whole_instance() -> Result<(), Error> {
    let reader = Reader::new().set("size=4".parse()?).set("start=all".parse()?);
    let wanted = [parsed("puzzle = 'lights'\nsize = 4\nstart = 'all'")];
    assert_eq!(reader.parse(b"puzzle = 'lights'\nsize = 9", "nine.toml")?, wanted);
    assert_eq!(reader.puzzle("lights")?.parse(b"", Reader::NO_FILE)?, wanted);
    Ok(())
}

#[test]
fn a_stream_gives_what_its_file_does_and_outlives_a_bad_line() -> Result<(), Error> {
    let (reader, graphs) = (Reader::new().task(Task::Cycle), "Bw\nCF\nC~\n");
    let streamed = reader.stream(graphs.as_bytes(), "in.g6").instances().collect::<Result<Vec<_>, _>>()?;
    assert_eq!(streamed, reader.parse(graphs.as_bytes(), "in.g6")?);
    let lines = reader
        .stream(&b"Bw\nZ\nC~\n"[..], "in.g6")
        .instances()
        .map(|graph| graph.map(drop).map_err(|error| error.line()));
    assert_eq!(Vec::from_iter(lines), [Ok(()), Err(Some(2)), Ok(())]);

    let answer = solved(&streamed[0]).to_json();
    assert_eq!(Reader::new().as_answered(answer.as_bytes(), "a.json")?.parse(b"Bw", "in.g6")?, streamed[..1]);
    Ok(())
}
