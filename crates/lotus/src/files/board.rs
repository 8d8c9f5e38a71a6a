//! Boards on their own, without a task.

use trefoil_formats::text::{Source, content_lines};
use trefoil_formats::toml::{Dialect, TopLevel, Tree, top_level};
use trefoil_formats::{Fault, Format, Parsed, ReadError, ReadOptions};
use trefoil_puzzle::detect;

use super::{grid, read};
use crate::rules::Board;

/// The board of a Lotus instance, or of a file that is just a grid: of degrees, of `A` and `B`, or of
/// `o`, `x`, `*` or `#` for pegs of whichever type fits, with `.` where there is none.
///
/// `dialects` are those of all puzzles, so that an instance of another is refused by its name.
pub fn read_board(bytes: &[u8], file_name: &str, dialects: &[Dialect]) -> Result<Board, ReadError> {
    let source = Source::decode(bytes, file_name)?;
    let text = source.text();
    let board = if content_lines(text).any(|line| line.contains('=')) {
        let options = ReadOptions { format: Some(Format::Toml), ..ReadOptions::default() };
        detect(text, file_name, &options, dialects).and_then(|detected| of_instance(detected.body, dialects))
    } else {
        grid::bare_board(text)
    };
    board.map_err(|fault| source.last_error(fault))
}

fn of_instance(text: &str, dialects: &[Dialect]) -> Parsed<Board> {
    let tree = Tree::parse(text)?;
    let TopLevel { dialect, table, .. } = top_level(&tree, dialects)?;
    if dialect != read::DIALECT {
        let cause = format!("a board comes from a `lotus` instance, and this is `{}`", dialect.name);
        return Err(table.blame(Fault::new(cause), &["puzzle"]));
    }
    read::board(&table)
}
