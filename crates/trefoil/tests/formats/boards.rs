//! Boards as people type them.

use trefoil::internal::read;
use trefoil_draw::text::Style;
use trefoil_formats::ReadOptions;

use crate::{assert_refused, instance, instances, notes_with};

fn lights(start: &str) -> String {
    format!("puzzle = 'lights'\nstart = '''{start}'''")
}

fn bare(puzzle: &'static str, text: &str) -> trefoil::internal::Shared {
    let options = ReadOptions { puzzle: Some(puzzle), ..ReadOptions::default() };
    instances(read(text.as_bytes(), "-", &options)).unwrap().remove(0)
}

#[test]
fn rows_and_cells_in_any_spelling() {
    let wanted = instance(&lights("110\n001"));
    let starts = [
        "1 1 0; 0 0 1;",
        "1,1,0;0,0,1",
        "110,001",
        "1,1,0 0,0,1",
        "##O\nOO#",
        "1 1 0, 0 0 1",
        "1;1;0\n0;0;1",
        "##.\n..#",
        "# the top\n# # . # lit\n. . #",
        "**./..*",
        "X X O\no o x",
        "OO.\n..O",
    ];
    for start in starts {
        assert_eq!([&instance(&lights(start)), &bare("lights", start)], [&wanted; 2], "{start}");
    }
    assert_eq!(&instance("puzzle = 'lights'\nstart = [110, 001]"), &wanted);
    assert_eq!(&bare("lights", "Level one\n110\n001\n"), &wanted);
}

#[test]
fn what_was_taken_for_lit_or_for_a_row_is_said() {
    let notes = |text: &str| notes_with(text, &ReadOptions::default());
    assert_eq!(notes(&lights("XO\nOO")), "in the start, read `X` as lit and `O` as unlit");
    assert!(notes(&lights("1 1\n 11")).contains("a space is no cell"));
    for uneven in ["1,1\n  1,1", "1, 1\n1,1", "1\t1\n\t1\t1"] {
        assert_eq!(&instance(&lights(uneven)), &instance(&lights("11\n11")), "{uneven}");
    }
    assert!(notes(&lights("11\n01\n\n10\n00")).contains("as one start"));
    assert_eq!([notes(&lights("1, 1\n1, 1,")), notes(&lights("11\n\n01\n\n10"))], ["", ""]);
    assert!(notes(&lights("1 0 0 1")).contains("`rows = 2`"));
    assert_eq!([notes(&lights("100")), notes(&(lights("1001") + "\nrows = 1"))], ["", ""]);
}

#[test]
fn unclear_cells_are_refused() {
    assert_refused(
        "f",
        &[
            (&lights("XO\nO."), 3, "cell 2 here is `.`"),
            (&lights("OO\nOO"), 2, "not clear"),
            (&lights("#*"), 2, "not clear"),
            (&lights("1,,1\n,1,1\n1,1,"), 3, "left blank"),
            (&lights("1\t1\n1\t\t1"), 3, "left blank"),
            (&lights("X X\n XX\nXX "), 3, "left blank"),
            (&lights("110 01 011"), 2, "row 2 has 2 cells"),
            ("#.#\n.#.\n", 1, "`--puzzle lights`"),
        ],
    );
}

#[test]
fn a_layout_in_arrows() {
    let wanted = bare("lotus", ". 300 0\n60 240 180\n");
    for arrows in [". ↗ ↑\n↖ ↘ ↓\n", ".↗↑\n↖↘↓"] {
        assert_eq!(&bare("lotus", arrows), &wanted);
    }
    assert_refused("f", &[("puzzle = 'lotus'\nstart = '↑ →'", 2, "`→` at row 1, column 2")]);
}

#[test]
fn the_picture_of_a_layout_reads_back() {
    let drawn = [
        "start = 'diagonal'",
        "start = 'horizontal'\nradius = 6",
        "start = '300 0'",
        "start = ['60 240 180', '0 . 120']",
    ];
    for (keys, width) in drawn.into_iter().zip([100, 40, 100, 100]) {
        let (original, mut text) = (instance(&format!("puzzle = 'lotus'\n{keys}")), Vec::new());
        original.write_text(&mut text, &Style::terminal(width, false)).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert_eq!(&instance(&format!("puzzle = 'lotus'\nstart = '''\n{text}'''")), &original, "{text}");
    }
    assert_refused("f", &[("puzzle = 'lotus'\nstart = '''\n↑\n  ○\n'''", 2, "do not line up")]);
}
