//! Bare grids, drawn boards, invalid layouts and the `--require` flag.

#![no_main]

use trefoil::internal::dialects;
use trefoil_formats::ReadOptions;
use trefoil_formats::keys::Keys;
use trefoil_fuzz::{assert_printable, assert_printable_error, read_with};
use trefoil_lotus::files::{Drawing, drawing, parse_require, read_board};
use trefoil_lotus::rules::Board;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for puzzle in ["lights", "lotus"] {
        read_with(data, &ReadOptions { puzzle: Some(puzzle), ..ReadOptions::default() });
    }
    if let Err(error) = read_board(data, "fuzz", &dialects()) {
        assert_printable_error(&error);
    }
    let text = String::from_utf8_lossy(data);
    if let Some(Drawing { board, layout }) = drawing(Keys::of_start(&text, "lotus")) {
        assert_eq!(board.loops(&layout).is_empty(), board.validate(&layout).is_ok());
    }
    if let Err(error) = parse_require(&text, &Board::disc(1).unwrap()) {
        assert_printable(&error.to_string());
    }
});
