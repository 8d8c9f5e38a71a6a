//! Pictures as pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::error::DrawError;
use crate::fonts;

/// Pixels to each unit of the SVG, for sharp screens.
const SCALE: f32 = 2.0;
/// Larger pictures are scaled down to this many pixels.
const MOST_PIXELS: f32 = 24e6;

/// Renders a picture from [`svg`](crate::svg) in its light colours.
pub fn render(svg: &str) -> Result<Vec<u8>, DrawError> {
    let tree = Tree::from_str(svg, &fonts::options(&[svg])).map_err(failed)?;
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
