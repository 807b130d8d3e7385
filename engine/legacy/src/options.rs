//! What a caller decides about a conversion.

use std::sync::Arc;

use glam::Quat;

/// How a model is converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Multiplies lengths. Above 0.
    pub scale: f32,
    /// Quarter turns, for a model that would come out lying down.
    pub turn: Quat,
    /// A `.skin` file beside the model, or the part of its name after the model's own.
    pub skin: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { scale: 1.0, turn: Quat::IDENTITY, skin: None }
    }
}

/// A PNG or a JPEG, and its media type.
pub type Picture = (Arc<[u8]>, &'static str);

/// Gives a material's texture by the name in the file, which may be a shader's, or empty. The name
/// is `None` where the file says that the whole model has no texture.
pub type FindTexture<'a> = &'a mut dyn FnMut(Option<&str>) -> Option<Picture>;
