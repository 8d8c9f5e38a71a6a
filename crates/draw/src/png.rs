//! Pictures as pixels.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::error::DrawError;

/// Pixels to each unit of the SVG, for sharp screens.
const SCALE: f32 = 2.0;
/// Larger pictures are scaled down to this many pixels.
const MOST_PIXELS: f32 = 24e6;

/// Renders a picture from [`svg`](crate::svg) in its light colours.
///
/// Text is set in a built-in font. The system's fonts serve only for the scripts that it lacks.
pub fn render(svg: &str) -> Result<Vec<u8>, DrawError> {
    // Latin, Greek, Cyrillic, punctuation and mathematical signs are all built in.
    let foreign = svg.contains(|letter| !matches!(letter, '\0'..='\u{4ff}' | '\u{2000}'..='\u{22ff}'));
    let fonts = FontdbResolver::new(move || {
        let mut fonts = Database::new();
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(Source::Binary(Arc::new(font)));
        }
        if foreign {
            fonts.load_system_fonts();
        }
        fonts
    });
    let resolvers = Resolvers { font: &fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(failed)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt());
    let mut pixels = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
        .ok_or_else(|| failed("the picture has no area"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(failed)
}

fn failed(cause: impl ToString) -> DrawError {
    DrawError::Png(cause.to_string())
}
