//! The fonts in which a PNG or a PDF is set.

use std::sync::Arc;

use resvg::usvg::Options;
use resvg::usvg::fontdb::{Database, Source};

/// How to read some pictures. Text is set in a built-in font. The system's fonts serve only for the scripts that it lacks.
pub(crate) fn options(pictures: &[impl AsRef<str>]) -> Options<'static> {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    // Latin, Greek, Cyrillic, punctuation and mathematical signs are all built in.
    let is_foreign = |letter| !matches!(letter, '\0'..='\u{4ff}' | '\u{2000}'..='\u{22ff}');
    if pictures.iter().any(|svg| svg.as_ref().contains(is_foreign)) {
        fonts.load_system_fonts();
    }
    Options { fontdb: Arc::new(fonts), ..Options::default() }
}
