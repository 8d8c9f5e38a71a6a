//! Short names for long texts.

use std::io::{self, Write};

use sha2::{Digest, Sha256};

/// Sixteen hexadecimal digits that tell what a writer writes from anything else.
pub(crate) fn digest(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut hasher = Sha256::new();
    // A hasher takes whatever it is given.
    _ = write(&mut hasher);
    format!("{:.16x}", hasher.finalize())
}
