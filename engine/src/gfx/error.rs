//! Why a file could not be used.

use std::path::{Path, PathBuf};

use chicane_system::files;

/// Why a model or a picture could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A file is missing, or the system refused it.
    #[error("cannot read {path:?}: {cause}")]
    Read {
        /// As the caller gave it.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A picture is damaged or of an unknown format. The text continues a sentence about it.
    #[error("the picture {0}")]
    Picture(String),
    /// A picture is over 8192 pixels a side. The text gives its size.
    #[error("the picture {0}")]
    PictureTooLarge(String),
    /// A model is damaged, unsupported or over a limit, as the text says.
    #[error("{0}")]
    Model(String),
}

impl LoadError {
    /// Reads an ordinary file. A device or a pipe might never end.
    pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Self> {
        let read = || match files().info(path)?.is_file {
            true => files().read(path),
            false => Err(std::io::Error::other("it is not a file")),
        };
        read().map_err(|cause| Self::Read { path: path.to_owned(), cause })
    }
}
