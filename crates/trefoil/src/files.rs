//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use trefoil_control::ensure_memory;
use trefoil_formats::MAX_FILE_BYTES;

use crate::error::Error;

/// The bytes of a file. One of more than 1,000,000,000, or than the memory holds, is refused.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(|error| Error::io("read", path, error))?;
    let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|found| found.len());
    read_from(file, size, path)
}

/// Like [`read`], for any input, whose `size` may be known. Errors call it `path`.
pub fn read_from(input: impl Read, size: Option<u64>, path: &Path) -> Result<Vec<u8>, Error> {
    let read = || -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(format!("it is larger than the limit of {MAX_FILE_BYTES} bytes"));
        let size = usize::try_from(size.unwrap_or(0)).ok().filter(|&size| size <= MAX_FILE_BYTES);
        let size = size.ok_or_else(too_large)?;
        ensure_memory("it", size as u128).map_err(io::Error::other)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size)?;
        input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|error| Error::io("read", path, error))
}

/// Writes a file under a temporary name beside it, and only once it is whole puts it in place of any that is there.
/// A link is followed, and a device or a pipe is written to.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fill(&File::create(path)?, contents);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Ok(staged(&target, contents)?.persist(&target).map(drop)?)
    };
    write().map_err(|error| Error::io("write", path, error))
}

/// Like [`write()`], and fails if there is such a file already.
pub fn write_new(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let written = staged(path, contents).and_then(|file| Ok(file.persist_noclobber(path).map(drop)?));
    written.map_err(|error| Error::io("write", path, error))
}

fn staged(
    target: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<tempfile::NamedTempFile> {
    // Opened as any new file is, so that it gets the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(".trefoil-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    fill(file.as_file(), contents).map(|()| file)
}

fn fill(file: &File, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    contents(&mut out)?;
    out.flush()
}

/// Makes a folder and those above it.
pub fn create_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|error| Error::io("create the folder", path, error))
}

/// Fails now, and not after long work, if `path` is a folder or its own folder is not there.
pub fn require_writable(path: &Path) -> Result<(), Error> {
    match folder_of(path) {
        _ if path.is_dir() => Err(Error::io("write", path, "it is a folder")),
        folder if !folder.is_dir() => {
            Err(Error::io("write", path, format!("there is no folder {}", folder.display())))
        }
        _ => Ok(()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What a writer writes, without the last line's end.
pub(crate) fn into_string(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes);
    String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()
}
