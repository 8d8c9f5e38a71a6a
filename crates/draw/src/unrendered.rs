//! What stands for PNG and PDF in a build without them.

const ADVICE: &str = "this build draws only SVG; build with `--features render`";

/// Pictures as pixels.
pub mod png {
    use crate::error::DrawError;

    /// Refuses.
    pub fn render(_svg: &str) -> Result<Vec<u8>, DrawError> {
        Err(DrawError::Png(super::ADVICE.into()))
    }
}

/// Pages as a PDF.
pub mod pdf {
    use crate::error::DrawError;

    /// Refuses.
    pub fn render(_pictures: &[String]) -> Result<Vec<u8>, DrawError> {
        Err(DrawError::Pdf(super::ADVICE.into()))
    }
}
