//! Every example, saved and typed as people do, reads as the same instances.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use trefoil::internal::read;
use trefoil_formats::{Format, ReadOptions};

use crate::{examples, instances};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("as it is", text.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("gzipped in two members", text.as_bytes().chunks(text.len() / 2 + 1).flat_map(gzip).collect()),
        ("CRLF and a byte-order mark", windows.into()),
        ("no final newline", text.trim_end().into()),
        ("blank lines", format!("\n \n{}", text.replace('\n', "\n\n")).into()),
        ("indented", text.replace('\n', " \n\t").into()),
        ("comments", format!("# first, (a) = b;\n{text}# last\n").into()),
        ("a comment in Latin-1", [b"# caf\xe9\n", text.as_bytes()].concat()),
        ("a title", format!("My third try at this, from May 2024\n{text}").into()),
        ("an underlined title", format!("Example\n=======\n\n{text}").into()),
        ("a Markdown fence", format!("```text\n{text}```\n").into()),
    ]
}

#[test]
fn ordinary_files_read_like_clean_ones() {
    let (options, mut wrong) = (ReadOptions::default(), Vec::new());
    for (name, text) in examples() {
        let clean = instances(read(text.as_bytes(), &name, &options)).unwrap();
        for (variant, bytes) in variants(&text) {
            for file in [&name, "-"] {
                match instances(read(&bytes, file, &options)) {
                    Ok(same) if same == clean => {}
                    other => wrong.push(format!("{name} as {file}, {variant}: {:?}", other.err())),
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_wrong_extension_changes_nothing() {
    let options = ReadOptions::default();
    for (name, text) in examples() {
        let clean = read(text.as_bytes(), &name, &options).unwrap();
        // Nothing but its name tells a list of neighbours from a list of edges.
        for format in Format::ALL.iter().filter(|&&format| format != Format::Adjlist) {
            assert_eq!(
                read(text.as_bytes(), &format!("x.{format}"), &options).as_ref(),
                Ok(&clean),
                "{name} as {format}"
            );
        }
    }
}

#[test]
fn windows_names_keep_their_accents() {
    let options = ReadOptions::default();
    let latin = read(b"Jos\xe9,\x8aime\n\x8aime,Zo\xeb\n", "-", &options);
    assert!(latin.as_ref().unwrap().notes[0].contains("windows-1252"));
    assert_eq!(instances(latin), instances(read("José,Šime\nŠime,Zoë\n".as_bytes(), "-", &options)));
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, words) in [
        (&b"\x1f\x8b\x08"[..], "gzip"),
        (b"\x89PNG\0\0\x01", "`.png`"),
        (b"\xfd7zXZ\0\0\x04", "`.xz`"),
        (b"a\0 \0b\0", "byte-order mark"),
        (b"\xef\xbb\xbfa \xff", "not UTF-8"),
        (b"", "empty"),
        (b"# a\n", "empty"),
    ] {
        assert!(read(bytes, "f", &ReadOptions::default()).unwrap_err().cause().contains(words));
    }
}

#[test]
fn the_extension_below_gz_counts() {
    let options = ReadOptions::default();
    let packed = instances(read(&gzip(b"1 2 3\n"), "star.adjlist.GZ", &options));
    assert_eq!(packed, instances(read(b"1 2\n1 3\n", "-", &options)));
}
