//! Generating puzzles of Lotus and Ginkgo that have a start and a goal.

use std::path::Path;

use trefoil::generate::{Pair, pairs};
use trefoil::lotus::Lotus;
use trefoil::{Control, Error, Reader};

use super::output::OutputFolder;
use super::request::Generate;
use crate::cli::args::name_of;
use crate::cli::input::{display_name, only};
use crate::cli::paths;
use crate::cli::printing::counted;

pub(super) fn generate(
    request: &Generate,
    board: Lotus,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let board = match &request.start {
        Some(start) => self::start(request, start, board)?,
        None => board,
    };
    let mut wanted = Pair::new().keep_start(request.start.is_some()).unique(request.unique);
    if let Some(moves) = request.moves {
        wanted = wanted.moves(moves);
    }
    if let Some(detours) = request.detours {
        wanted = wanted.detours(detours);
    }
    let kind = match (request.moves, request.detours) {
        (Some(moves), _) => format!("{moves}-moves"),
        (None, Some(detours)) => format!("{detours}-detours"),
        (None, None) => "puzzle".into(),
    };
    let facts = [
        request.moves.map(|moves| format!(" exactly {moves} moves apart")),
        request.detours.map(|detours| format!(", with {}", counted(detours.into(), "detour"))),
        request.unique.then(|| ", with one shortest solution".into()),
    ];
    let what = format!("A start and a goal{}.", String::from_iter(facts.into_iter().flatten()));
    request.draw_each(folder, control, (&kind, &what), pairs(&board, wanted, control))
}

/// The layout that `--start` names: one of the board's, or else that of a file.
fn start(request: &Generate, start: &Path, board: Lotus) -> Result<Lotus, Error> {
    let (name, names) = (display_name(start), board.layout_names());
    if names.iter().any(|own| own.eq_ignore_ascii_case(name.trim())) {
        return board.with_named_layout(&name);
    } else if !start.exists() && start != Path::new(paths::STANDARD) {
        let names = names.join(", ");
        return Err(Error::input(format!(
            "`--start {name}` is no file, and none of this board's layouts: {names}"
        )));
    }
    let bytes = paths::read(start)?;
    let read = |reader: Reader| {
        Ok::<_, Error>(Lotus::of(&only(reader.document(&bytes, &name)?.entries, &name)?.instance?))
    };
    let lotus = match read(Reader::new()) {
        Ok(Some(lotus)) => Some(lotus),
        // A file with no `puzzle` is of the one that is generated.
        _ => read(Reader::new().puzzle(&name_of(request.puzzle))?)?,
    };
    // Its side conditions are for its own task.
    let lotus = lotus.map(|lotus| lotus.require("")).transpose()?;
    let has_size =
        request.radius.is_some() || request.board.is_some() || request.rows.or(request.cols).is_some();
    lotus.filter(|_| !has_size).ok_or_else(|| {
        Error::input(format!("{name}: a start from a file has its own board, so give no other"))
    })
}
