//! A certificate appears in its folder whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use trefoil_backends::proof::{FORMULA_FILE, ProofFormat};
use trefoil_proof::{MODEL_FILE, PROOF_FILE};

use super::legend::{INSTANCE_FILE, LEGEND_FILE, MARK};
use super::manifest::{MANIFEST_FILE, Manifest, holds_certificate};
use crate::error::Error;
use crate::files;

const PREFIX: &str = ".trefoil-";
/// It is locked for as long as its run lives.
const LOCK_FILE: &str = "lock";

/// A hidden folder inside the certificate's. When this is dropped it is removed, and so are the folders that were made
/// for it, if they are empty.
pub(crate) struct Staging {
    _lock: File,
    hidden: TempDir,
    folder: PathBuf,
    /// The files beside the manifest that are written or replaced.
    parts: Vec<String>,
    _made: Made,
}

/// The folders that were not there, the innermost first.
struct Made(Vec<PathBuf>);

impl Drop for Made {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Staging {
    /// Fails now, and not after a long search, if the folder cannot be written or holds other work.
    pub fn new(folder: &Path, is_pseudo_boolean: bool) -> Result<Self, Error> {
        let made =
            Made(folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect());
        // A run beside this one may take away a folder above it, which it had made and left empty.
        files::create_folder(folder).or_else(|_| files::create_folder(folder))?;
        let clausal = Vec::from_iter(
            ProofFormat::ALL.into_iter().map(ProofFormat::file_name).chain([FORMULA_FILE.into()]),
        );
        let pseudo_boolean = vec![MODEL_FILE.to_owned(), PROOF_FILE.to_owned()];
        // An exported model may be called as that of a pseudo-Boolean proof is, so the manifest has to own up to it.
        let mut parts = if holds_certificate(folder) { clausal.clone() } else { Vec::new() };
        if Manifest::read(folder).is_ok_and(|earlier| earlier.veripb.is_some()) {
            parts.extend(pseudo_boolean.clone());
        }
        let mut new = if is_pseudo_boolean { pseudo_boolean } else { clausal };
        new.retain(|name| !parts.contains(name));
        if let Some(taken) = new.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
            return Err(Error::io(
                "write",
                &taken,
                "it exists and is no part of a certificate; choose another folder",
            ));
        }
        parts.extend(new);
        remove_abandoned(folder);
        let begin = || {
            let hidden = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?;
            let lock = File::create(hidden.path().join(LOCK_FILE))?;
            // Where files cannot be locked, no staging is ever taken for abandoned either.
            _ = lock.try_lock();
            Ok::<_, io::Error>((hidden, lock))
        };
        let (hidden, lock) =
            begin().map_err(|error| Error::io("write in", folder, io::Error::from(error.kind())))?;
        Ok(Self { _lock: lock, hidden, folder: folder.to_owned(), parts, _made: made })
    }

    pub fn path(&self) -> &Path {
        self.hidden.path()
    }

    /// Replaces any earlier certificate with the staged one. The manifest comes last.
    pub fn publish(self) -> Result<PathBuf, Error> {
        // Without its manifest an earlier certificate is none, so no mixture of the two can be taken for one.
        let _ = fs::remove_file(self.folder.join(MANIFEST_FILE));
        let for_people =
            [INSTANCE_FILE, LEGEND_FILE].into_iter().filter_map(|name| Some((name, self.place_for(name)?)));
        let proofs = self.parts.iter().map(String::as_str).chain([MANIFEST_FILE]);
        for (name, target) in for_people.chain(proofs.map(|name| (name, self.folder.join(name)))) {
            let staged = self.path().join(name);
            match if staged.exists() { fs::rename(staged, &target) } else { fs::remove_file(&target) } {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io("write", &target, error));
                }
                _ => {}
            }
        }
        Ok(self.folder)
    }

    /// The user's own instance or notes may have the name of one of ours, which then takes another.
    fn place_for(&self, name: &str) -> Option<PathBuf> {
        let is_free = |path: &PathBuf| {
            let mut head = [0; MARK.len() + 2];
            !path.exists()
                || File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
                    && head.ends_with(MARK.as_bytes())
        };
        [name.to_owned(), format!("certified-{name}")]
            .map(|name| self.folder.join(name))
            .into_iter()
            .find(is_free)
    }
}

/// Removes what a run that was killed has left, which can be large.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        if is_ours && File::open(entry.path().join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
