//! Why a file could not be used.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("cannot read {path:?}: {cause}")]
    Read { path: PathBuf, cause: std::io::Error },
    /// These two read on from the picture's name.
    #[error("the picture {0}")]
    Picture(String),
    #[error("the picture {0}")]
    PictureTooLarge(String),
    #[error("{0}")]
    Model(String),
}

impl LoadError {
    /// Reads an ordinary file. A device or a pipe might never end.
    pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Self> {
        let read = || match std::fs::metadata(path)?.is_file() {
            true => std::fs::read(path),
            false => Err(std::io::Error::other("it is not a file")),
        };
        read().map_err(|cause| Self::Read { path: path.to_owned(), cause })
    }
}
