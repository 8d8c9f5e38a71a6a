//! Where generated instances go: whole files, numbered, and none over an existing one unless forced.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use trefoil::chain::Chain;
use trefoil::{Error, Instance, files};

use crate::cli::console::{Console, output_error};
use crate::cli::paths::STANDARD;
use crate::cli::printing::counted;

const PRINTED_AT_ONCE: usize = 1 << 16;

pub(super) struct OutputFolder<'a> {
    console: &'a Console,
    folder: &'a Path,
    /// Whether files that are already there are replaced.
    force: bool,
    /// The command that each file notes.
    command: String,
    /// What the names of this run's files begin with.
    prefix: String,
    /// What they end in.
    pub extension: &'static str,
    written: u64,
    /// Instances on their way to standard output.
    unprinted: Vec<u8>,
}

impl<'a> OutputFolder<'a> {
    pub fn new(console: &'a Console, folder: &'a Path, force: bool, command: String) -> Self {
        Self {
            console,
            folder,
            force,
            command,
            prefix: String::new(),
            extension: ".toml",
            written: 0,
            unprinted: Vec::new(),
        }
    }

    /// Names the series. Refuses now, before any work, if the folder holds files of the same series.
    pub fn start(&mut self, series: String) -> Result<(), Error> {
        self.prefix = series + "-";
        let names = fs::read_dir(self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut same_series = names.filter(|name| {
            name.to_str().is_some_and(|name| name.starts_with(&self.prefix) && name.ends_with(self.extension))
        });
        match same_series.next().filter(|_| !self.force) {
            Some(name) => Err(Error::input(format!(
                "{} already exists; choose another folder, or give `--force` to replace it",
                self.folder.join(name).display()
            ))),
            None => Ok(()),
        }
    }

    /// Writes the next instance of the series. `what` says what it is, in a sentence.
    pub fn put(&mut self, instance: &Instance, what: &str) -> Result<(), Error> {
        self.put_as(&format!("{:04}", self.written + 1), instance, what)
    }

    /// Like [`put`](Self::put), with `label` in the file's name in place of a number.
    pub fn put_as(&mut self, label: &str, instance: &Instance, what: &str) -> Result<(), Error> {
        let comment = format!("{what}\nNumber {} from: {}", self.written + 1, self.command);
        let gap = if self.prints() && self.written > 0 { "\n" } else { "" };
        self.put_text(label, |out| write!(out, "{gap}").and_then(|()| instance.write_toml(out, &comment)))
    }

    /// Writes the next tree of `count` as the contest's input.
    pub fn put_contest(&mut self, chain: &Chain, count: u64) -> Result<(), Error> {
        let cases = if self.prints() && self.written == 0 && count > 1 {
            format!("{count}\n")
        } else {
            String::new()
        };
        self.put_text(&format!("{:04}", self.written + 1), |out| {
            write!(out, "{cases}").and_then(|()| chain.write_contest(out))
        })
    }

    fn put_text(
        &mut self,
        label: &str,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        if self.prints() {
            contents(&mut self.unprinted).map_err(output_error)?;
            if self.unprinted.len() >= PRINTED_AT_ONCE {
                self.flush()?;
            }
        } else {
            if self.written == 0 {
                files::create_folder(self.folder)?;
            }
            let path = self.folder.join(format!("{}{label}{}", self.prefix, self.extension));
            if self.force { files::write(&path, contents) } else { files::write_new(&path, contents) }?;
        }
        self.written += 1;
        Ok(())
    }

    pub fn written(&self) -> u64 {
        self.written
    }

    pub fn note(&self, text: &str) {
        self.console.note(text);
    }

    /// Tells the user a result that is not in the files: on standard output, unless the instances go there.
    pub fn announce(&self, text: &str) -> Result<(), Error> {
        if self.prints() {
            text.lines().for_each(|line| self.console.note(line));
            return Ok(());
        }
        self.console.print(|out| writeln!(out, "{text}"))
    }

    fn flush(&mut self) -> Result<(), Error> {
        let bytes = std::mem::take(&mut self.unprinted);
        self.console.print(|out| out.write_all(&bytes))
    }

    /// Ends the series, and says what was written.
    pub fn close(mut self) -> Result<(), Error> {
        if self.written > 0 && !self.prints() {
            self.console.note(format_args!(
                "wrote {}: {}*{}",
                counted(self.written, "file"),
                self.folder.join(&self.prefix).display(),
                self.extension
            ));
        }
        self.flush()
    }

    fn prints(&self) -> bool {
        self.folder == Path::new(STANDARD)
    }
}
