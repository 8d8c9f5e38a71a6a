//! A certificate appears in its folder whole, or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use trefoil_backends::proof::{FORMULA_FILE, ProofFormat};

use super::manifest::{MANIFEST_FILE, holds_certificate};
use crate::error::Error;
use crate::files;

/// A hidden folder inside the certificate's, which is removed when this is dropped.
pub(crate) struct Staging {
    hidden: TempDir,
    folder: PathBuf,
}

impl Staging {
    /// Fails now, and not after a long search, if the folder cannot be written or holds other work.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        files::create_folder(folder)?;
        if !holds_certificate(folder)
            && let Some(taken) = parts().map(|name| folder.join(name)).find(|path| path.exists())
        {
            return Err(Error::io(
                "write",
                &taken,
                "it exists and is no part of a certificate; choose another folder",
            ));
        }
        let hidden = tempfile::Builder::new().prefix(".trefoil-").tempdir_in(folder);
        Ok(Self {
            hidden: hidden.map_err(|error| Error::io("write in", folder, io::Error::from(error.kind())))?,
            folder: folder.to_owned(),
        })
    }

    pub fn path(&self) -> &Path {
        self.hidden.path()
    }

    /// Replaces any earlier certificate with the staged one. The manifest comes last.
    pub fn publish(self) -> Result<PathBuf, Error> {
        // Without its manifest an earlier certificate is none, so no mixture of the two can be taken for one.
        let _ = fs::remove_file(self.folder.join(MANIFEST_FILE));
        for name in parts().chain([MANIFEST_FILE.to_owned()]) {
            let (staged, target) = (self.path().join(&name), self.folder.join(&name));
            match if staged.exists() { fs::rename(staged, &target) } else { fs::remove_file(&target) } {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io("write", &target, error));
                }
                _ => {}
            }
        }
        Ok(self.folder)
    }
}

/// The files that a certificate can have beside its manifest.
fn parts() -> impl Iterator<Item = String> {
    ProofFormat::ALL.into_iter().map(ProofFormat::file_name).chain([FORMULA_FILE.to_owned()])
}
