//! Drawn boards, invalid layouts and the `--require` flag.

#![no_main]

use trefoil::internal::dialects;
use trefoil_fuzz::assert_printable;
use trefoil_lotus::files::{Drawing, drawing, parse_require, read_board};
use trefoil_lotus::rules::Board;
use trefoil_puzzle::peek_toml;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Err(error) = read_board(data, "fuzz", &dialects()) {
        assert_printable(&error.to_string());
    }
    if let Some(Drawing { board, layout }) = peek_toml(data, "fuzz", &dialects(), |file| drawing(&file.table))
    {
        assert_eq!(board.loops(&layout).is_empty(), board.validate(&layout).is_ok());
    }
    if let Err(error) = parse_require(&String::from_utf8_lossy(data), &Board::disc(1).unwrap()) {
        assert_printable(&error.to_string());
    }
});
