//! Boards on their own, without a task.

use trefoil_formats::keys::{Dialect, Keys};
use trefoil_formats::text::content_lines;
use trefoil_formats::{Format, Parsed, ReadError, ReadOptions, Source, fail};
use trefoil_puzzle::detect;

use super::{grid, read};
use crate::rules::{Board, Design};

/// The board of a Lotus instance, or of a file that is just a grid: of degrees or arrows, of `A` and `B`, or of
/// `o`, `x`, `*` or `#` for pegs of whichever type fits, with `.` where there is none.
///
/// `dialects` are those of all puzzles, so that an instance of another is refused by its name. A bare grid has the `design`.
pub fn read_board(
    bytes: &[u8],
    file_name: &str,
    dialects: &[Dialect],
    design: Design,
) -> Result<Board, ReadError> {
    let source = Source::decode(bytes, file_name)?;
    let text = source.text();
    let sign = content_lines(text).find_map(|line| line.matches(['=', '{']).next());
    let board = match sign.map(|sign| if sign == "=" { Format::Toml } else { Format::Json }) {
        Some(format) => of_instance(&source, format, dialects),
        None => grid::bare_board(text, design),
    };
    board.map_err(|fault| source.last_error(fault))
}

fn of_instance(source: &Source, format: Format, dialects: &[Dialect]) -> Parsed<Board> {
    let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    let read = if format == Format::Json { Keys::of_json } else { Keys::of_toml };
    let keys =
        read(detect(source.text(), source.name(), &options, dialects)?.body, dialects, options.given())?;
    if read::DIALECTS.iter().all(|dialect| dialect.name != keys.puzzle.value) {
        fail!(
            &keys.puzzle,
            "a board comes from a `lotus` or `ginkgo` instance, and this is `{}`",
            keys.puzzle.value
        );
    }
    read::board(keys)
}
