//! Files and folders.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::{ProjectDirs, UserDirs};
use tempfile::NamedTempFile;

use crate::save::save;

/// An open file.
pub trait Reader: Read + Seek + Send + Sync {}
impl<T: Read + Seek + Send + Sync> Reader for T {}

/// What is at a path. It is neither a file nor a folder if it is a device or a pipe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileInfo {
    /// Whether it is an ordinary file.
    pub is_file: bool,
    /// Whether it is a folder.
    pub is_folder: bool,
    /// In bytes.
    pub length: u64,
    /// When it was last written, if that is known.
    pub modified: Option<SystemTime>,
}

/// A folder of the user's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UserFolder {
    /// The game's settings.
    Settings,
    /// All else that the game keeps.
    Data,
    /// The desktop's music.
    Music,
}

/// Where files are kept. Links are followed.
pub trait FileSystem: Sync {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File::open(path)?))
    }

    /// Says what is at `path`.
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let found = fs::metadata(path)?;
        let (is_file, is_folder) = (found.is_file(), found.is_dir());
        Ok(FileInfo { is_file, is_folder, length: found.len(), modified: found.modified().ok() })
    }

    /// The paths in a folder, in any order. One that cannot be read has none.
    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()))
    }

    /// The absolute path of something that exists, with no link in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    /// Writes a file, and keeps its permissions. A crash or a full disk leaves the old one whole.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        save(path, true, |file| file.write_all(bytes))
    }

    /// Writes a new file. It fails with [`io::ErrorKind::AlreadyExists`] if there is one.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        save(path, false, |file| file.write_all(bytes))
    }

    /// Likewise, for a secret: other users of the machine cannot read it.
    fn create_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let mut draft = NamedTempFile::new_in(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
        draft.write_all(bytes).and_then(|()| draft.as_file().sync_all())?;
        draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
    }

    /// Moves a file.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    /// Makes a folder, and any above it that are missing.
    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    /// Waits until no other program holds the lock at `path`, and holds it until the result drops.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        let file = File::options().create(true).append(true).open(path)?;
        // Some network drives have no locks, which is no reason not to save.
        _ = file.lock();
        Ok(Box::new(file))
    }

    /// Where one of the user's folders is. It need not exist. `CHICANE_HOME` replaces the game's.
    fn user_folder(&self, which: UserFolder) -> Option<PathBuf> {
        let usual = || ProjectDirs::from("", "", "chicane");
        match (which, std::env::var_os("CHICANE_HOME").filter(|home| !home.is_empty())) {
            (UserFolder::Music, _) => UserDirs::new().map(|user| {
                user.audio_dir().map_or_else(|| user.home_dir().join("Music"), Path::to_owned)
            }),
            (_, Some(home)) => Some(home.into()),
            (UserFolder::Settings, None) => Some(usual()?.config_dir().to_owned()),
            (UserFolder::Data, None) => Some(usual()?.data_dir().to_owned()),
        }
    }
}

impl dyn FileSystem {
    /// All of a file.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Whether anything is at `path`.
    pub fn exists(&self, path: &Path) -> bool {
        self.info(path).is_ok()
    }

    /// Whether an ordinary file is at `path`.
    pub fn is_file(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|found| found.is_file)
    }

    /// Whether a folder is at `path`.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|found| found.is_folder)
    }
}
