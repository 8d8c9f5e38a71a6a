//! The paths on the command line, of which two stand for no file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use trefoil::{Error, Reader, files};

/// The name that stands for standard input or output.
pub(super) const STANDARD: &str = "-";
/// The name that stands for no file, where flags are the whole instance.
pub(super) const NO_FILE: &str = Reader::NO_FILE;

/// The bytes of a file, or of standard input.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    Input::open(path)?.into_bytes()
}

/// A file or standard input, whose beginning can be looked at before it is read.
pub(super) struct Input<'a> {
    path: &'a Path,
    head: Vec<u8>,
    rest: Box<dyn Read + Send>,
    /// Its length, unless it is a pipe or the like.
    pub size: Option<u64>,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        if path == Path::new(STANDARD) {
            return Ok(Self { path, head: Vec::new(), rest: Box::new(io::stdin()), size: None });
        }
        if path == Path::new(NO_FILE) {
            return Ok(Self { path, head: Vec::new(), rest: Box::new(io::empty()), size: Some(0) });
        }
        let file = File::open(path).map_err(|error| Error::io("read", path, error))?;
        let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|found| found.len());
        Ok(Self { path, head: Vec::new(), rest: Box::new(file), size })
    }

    /// What has been read so far.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// Reads what is at hand, waiting only if nothing is. False at the end.
    pub fn read_more(&mut self) -> Result<bool, Error> {
        let mut more = [0; 1 << 14];
        let length = self.rest.read(&mut more).map_err(|error| Error::io("read", self.path, error))?;
        self.head.extend(&more[..length]);
        if length == 0 {
            // A terminal would wait for a second end.
            self.rest = Box::new(io::empty());
        }
        Ok(length > 0)
    }

    pub fn into_reader(self) -> Box<dyn Read + Send> {
        Box::new(io::Cursor::new(self.head).chain(self.rest))
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        let (path, size) = (self.path, self.size);
        files::read_from(self.into_reader(), size, path)
    }
}

/// Refuses to write over the file that is being read.
pub(super) fn require_apart(input: &Path, output: &Path) -> Result<(), Error> {
    match (fs::canonicalize(input), fs::canonicalize(output)) {
        (Ok(a), Ok(b)) if a == b && a.is_file() => {
            Err(Error::io("write", output, "it is the input; choose another name"))
        }
        _ => Ok(()),
    }
}

/// A path without any `.gz`, and whether it had that.
pub(super) fn unpacked(path: &Path) -> (PathBuf, bool) {
    let is_gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    (if is_gzipped { path.with_extension("") } else { path.to_owned() }, is_gzipped)
}

/// The `.toml` files of a folder, in order.
pub(super) fn toml_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| Error::io("read the folder", folder, error))?;
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml") && !is_hidden(path));
    paths.sort();
    Ok(paths)
}
