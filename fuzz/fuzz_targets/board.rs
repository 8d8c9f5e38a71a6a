//! Bare grids, drawn boards, invalid layouts, and the flags `--require` and `--set`.

#![no_main]

use trefoil::internal::dialects;
use trefoil_formats::ReadOptions;
use trefoil_formats::keys::{Given, Keys};
use trefoil_fuzz::{assert_printable, assert_printable_error, read_with};
use trefoil_lotus::files::{Drawing, drawing, parse_require, read_board};
use trefoil_lotus::rules::{Board, Design};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for puzzle in ["lights", "lotus", "ginkgo"] {
        read_with(data, &ReadOptions { puzzle: Some(puzzle), ..ReadOptions::default() });
    }
    for design in [Design::LOTUS, Design::GINKGO] {
        if let Err(error) = read_board(data, "fuzz", &dialects(), design) {
            assert_printable_error(&error);
        }
    }
    let text = String::from_utf8_lossy(data);
    let settings = Vec::from_iter(text.lines().filter_map(|line| line.parse().ok()));
    for (puzzle, text) in [("lights", "start = 1"), ("lotus", "radius = 1")] {
        read_with(
            text.as_bytes(),
            &ReadOptions { puzzle: Some(puzzle), settings: settings.clone(), ..ReadOptions::default() },
        );
    }
    let keys = Keys::of_start(&text, &dialects(), Given { puzzle: Some("lotus"), settings: &[] });
    if let Some(Drawing { board, layout }) = keys.ok().and_then(drawing) {
        assert_eq!(board.loops(&layout).is_empty(), board.validate(&layout).is_ok());
    }
    if let Err(error) = parse_require(&text, &Board::disc(1).unwrap()) {
        assert_printable(&error.to_string());
    }
});
