//! The proven rows of a table, kept beside its file so that another run need not solve them again.
//!
//! The table itself cannot serve: a b-file does not say which question it answers, and rows are proven out of order.
//! Each line is JSON, and names its row by a checksum of the instance.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use trefoil::{Error, Instance, files};

use super::row::Row;

#[derive(Serialize, Deserialize)]
struct Line {
    instance: String,
    row: Row,
}

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    rows: HashMap<String, Row>,
}

impl Journal {
    /// Opens the journal of a table. A file that is there with no journal is not a table's, and is not replaced.
    pub fn open(table: &Path, may_replace: bool) -> Result<Self, Error> {
        let path = table.with_added_extension("rows");
        let known = if path.exists() { files::read(&path)? } else { Vec::new() };
        if !path.exists() && !may_replace && fs::metadata(table).is_ok_and(|found| found.len() > 0) {
            let cause = format!("it exists, with no {} to go on from; `--force` replaces it", path.display());
            return Err(Error::io("write", table, cause));
        }
        // A crash may have cut the last line short.
        let lines =
            known.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let rows = HashMap::from_iter(lines.map(|line| (line.instance, line.row)));
        let open = || -> io::Result<File> {
            let mut file = OpenOptions::new().create(true).append(true).open(&path)?;
            file.write_all(if known.last().is_some_and(|&byte| byte != b'\n') { b"\n" } else { b"" })?;
            Ok(file)
        };
        Ok(Self { file: open().map_err(|error| Error::io("write", &path, error))?, path, rows })
    }

    /// What names an instance and the `question` that the flags ask of it.
    pub fn key(instance: &Instance, question: &str) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = instance.write_toml(&mut text, question);
        Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn get(&self, key: &str) -> Option<&Row> {
        self.rows.get(key)
    }

    pub fn add(&self, instance: String, row: &Row) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let mut line = serde_json::to_vec(&Line { instance, row: row.clone() })?;
            line.push(b'\n');
            (&self.file).write_all(&line)
        };
        write().map_err(|error| Error::io("write", &self.path, error))
    }
}
