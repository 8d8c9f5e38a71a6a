//! What the targets share. Beyond not crashing, a reader must say only what is safe to print, and
//! whatever it accepts must be written and read back equal.

use trefoil::internal::Shared;
use trefoil_chain::rules::Chain;
use trefoil_flips::rules::Flip;
use trefoil_formats::{Format, ReadOptions};
use trefoil_lotus::rules::Lotus;
use trefoil_puzzle::{Pictures, Puzzle};

/// Larger instances are read but not written back, which would only slow the search.
const SMALL: usize = 2000;

/// Panics if a message holds a control character.
pub fn assert_printable(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

/// The one instance of a text that is known to be good.
pub fn typed<P: Puzzle>(text: &str) -> P {
    instance(text).downcast::<P>().expect("it is of this puzzle").clone()
}

fn instance(text: &str) -> Shared {
    let document = trefoil::internal::read(text.as_bytes(), "known.toml", &ReadOptions::default());
    document
        .and_then(|mut document| document.entries.remove(0).instance)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Reads a file in a format, or in the one detected.
pub fn read(data: &[u8], format: Option<Format>, header: Option<bool>) {
    // Graphs of the detected format must be trees, so that the message for other graphs is tried too.
    let task = format.filter(|&format| format != Format::Toml).map(|_| "cover");
    let document = match trefoil::internal::read(
        data,
        "fuzz",
        &ReadOptions { format, task, header, ..ReadOptions::default() },
    ) {
        Ok(document) => document,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert!(!document.entries.is_empty());
    document.notes.iter().for_each(|note| assert_printable(note));
    for entry in document.entries {
        assert_printable(&entry.label.unwrap_or_default());
        match entry.instance {
            Ok(instance) if size(&instance) <= SMALL => assert_reads_back(&instance),
            Ok(_) => {}
            Err(error) => assert_printable(&error.to_string()),
        }
    }
}

fn size(instance: &Shared) -> usize {
    let flip = instance.downcast().map(Flip::pieces);
    flip.or(instance.downcast().map(Lotus::pieces)).or(instance.downcast().map(Chain::pieces)).unwrap_or(0)
}

/// This also fails if two vertices got the same name.
fn assert_reads_back(original: &Shared) {
    let mut text = Vec::new();
    original.write_toml(&mut text, "").unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(&instance(&text), original, "{text}");
}
