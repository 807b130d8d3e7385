//! The files beside a track, a car or a model, and no others.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// In bytes: of one file, and of all that are read from one folder.
const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 512 << 20;
/// Different names that may be asked for, whether or not they are there.
const MOST_NAMES: usize = 4096;
const LONGEST_NAME: usize = 1024;

/// Contents by name. A name is relative to its folder, with `/` between its parts.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Why a file was not read. It reads on from the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    #[error("is not there")]
    Missing,
    #[error("lies outside the folder, and only what is inside may be read")]
    Outside,
    #[error("is hidden, and hidden files are not read")]
    Hidden,
    #[error("is over the limit of {} MB for a file", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("is past the limit of {MOST_NAMES} files or {} MB in all", LARGEST_TOTAL >> 20)]
    TooMuch,
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

/// A folder on disk or in memory, which remembers what has been read from it.
///
/// Names come from strangers' files, so none leads out of the folder, by `..` or by a link.
/// Case and the direction of slashes do not matter, since files made on Windows rely on that.
///
/// ```
/// use chicane_engine::{Files, Folder, FolderError};
///
/// let folder = Folder::in_memory(Files::from([("art/sign.png".into(), [1, 2].into())]));
/// assert_eq!(*folder.read(r".\Art\SIGN.PNG").unwrap(), [1, 2]);
/// assert_eq!(folder.read("../sign.png"), Err(FolderError::Outside));
/// ```
#[derive(Debug)]
pub struct Folder {
    store: Store,
    asked: Mutex<BTreeMap<String, Answer>>,
}

#[derive(Debug)]
enum Store {
    Disk(PathBuf),
    Memory(Files),
}

#[derive(Debug)]
struct Answer {
    content: Result<Arc<[u8]>, FolderError>,
    stamp: Stamp,
    /// Whether it is among the folder's [files](Folder::files).
    is_used: bool,
}

/// A file's time and length, if it is there.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// A folder with nothing in it.
impl Default for Folder {
    fn default() -> Self {
        Self::in_memory(Files::new())
    }
}

impl Folder {
    /// The folder that holds `file` or, if that is a link, the file that it leads to.
    pub fn beside(file: &Path) -> Self {
        let real = file.canonicalize().unwrap_or_else(|_| Path::new(".").join(file));
        let root = real.parent().unwrap_or(&real);
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        Self { store: Store::Disk(root), asked: Mutex::default() }
    }

    pub fn in_memory(files: Files) -> Self {
        Self { store: Store::Memory(files), asked: Mutex::default() }
    }

    /// A name gives the same answer every time, whatever happens on the disk.
    pub fn read(&self, name: &str) -> Result<Arc<[u8]>, FolderError> {
        self.answer(name, true)
    }

    /// Reads a file that may prove to be of no use, and so leaves it out of the [files](Self::files).
    pub(crate) fn peek(&self, name: &str) -> Result<Arc<[u8]>, FolderError> {
        self.answer(name, false)
    }

    fn answer(&self, name: &str, is_used: bool) -> Result<Arc<[u8]>, FolderError> {
        let (name, mut asked) = (tidy(name)?, self.asked());
        if let Some(answer) = asked.get_mut(&name) {
            answer.is_used |= is_used;
            return answer.content.clone();
        } else if asked.len() >= MOST_NAMES {
            return Err(FolderError::TooMuch);
        }
        let contents = asked.values().filter_map(|answer| answer.content.as_ref().ok());
        let room = LARGEST_TOTAL.saturating_sub(contents.map(|it| it.len() as u64).sum());
        let stamp = self.stamp(&name);
        let content = match &self.store {
            Store::Disk(root) => locate(root, &name).and_then(|path| read_file(&path, room)),
            Store::Memory(files) => {
                let alike = || files.iter().find(|it| same_but_for_case(it.0, &name));
                let found = files.get(&name).or_else(|| alike().map(|it| it.1));
                let found = found.ok_or(FolderError::Missing);
                found.and_then(|bytes| fits(bytes.len() as u64, room).map(|()| bytes.clone()))
            }
        };
        asked.insert(name, Answer { content: content.clone(), stamp, is_used });
        content
    }

    /// Where a file is, for one that is streamed and so not kept. A folder in memory gives `None`.
    pub fn path_of(&self, name: &str) -> Result<Option<PathBuf>, FolderError> {
        let name = tidy(name)?;
        let Store::Disk(root) = &self.store else { return Ok(None) };
        locate(root, &name).map(Some)
    }

    /// All that has been read, but for what a model named and could not use. A folder in memory
    /// with these files gives the same contents.
    pub fn files(&self) -> Files {
        let file =
            |(name, answer): (&String, &Answer)| Some((name.clone(), answer.content.clone().ok()?));
        self.asked().iter().filter(|it| it.1.is_used).filter_map(file).collect()
    }

    pub(crate) fn is_in_memory(&self) -> bool {
        matches!(self.store, Store::Memory(_))
    }

    /// Whether any file that was asked for has since been saved, added or removed.
    pub fn has_changed(&self) -> bool {
        self.asked().iter().any(|(name, answer)| self.stamp(name) != answer.stamp)
    }

    fn asked(&self) -> MutexGuard<'_, BTreeMap<String, Answer>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stamp(&self, name: &str) -> Stamp {
        let Store::Disk(root) = &self.store else { return None };
        let facts = locate(root, name).ok()?.metadata().ok()?;
        Some((facts.modified().ok(), facts.len()))
    }
}

/// The name with no `.`, `..` or backslash left in it.
fn tidy(name: &str) -> Result<String, FolderError> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(FolderError::Outside);
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or(FolderError::Outside)?,
            hidden if hidden.starts_with('.') => return Err(FolderError::Hidden),
            _ => parts.push(part),
        }
    }
    match parts.is_empty() || name.len() > LONGEST_NAME {
        true => Err(FolderError::Missing),
        false => Ok(parts.join("/")),
    }
}

fn same_but_for_case(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// The real path of a tidy name.
fn locate(root: &Path, name: &str) -> Result<PathBuf, FolderError> {
    name.split('/').try_fold(root.to_owned(), |folder, part| {
        let alike = || {
            let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
            let name = names.filter(|it| same_but_for_case(&it.to_string_lossy(), part)).min()?;
            folder.join(name).canonicalize().ok()
        };
        let real = folder.join(part).canonicalize().ok().or_else(alike);
        match real.ok_or(FolderError::Missing)? {
            real if real.starts_with(root) => Ok(real),
            _ => Err(FolderError::Outside),
        }
    })
}

fn fits(length: u64, room: u64) -> Result<(), FolderError> {
    match length {
        _ if length > LARGEST_FILE => Err(FolderError::TooLarge),
        _ if length > room => Err(FolderError::TooMuch),
        _ => Ok(()),
    }
}

fn read_file(path: &Path, room: u64) -> Result<Arc<[u8]>, FolderError> {
    let unreadable = |cause: std::io::Error| FolderError::Unreadable(cause.to_string());
    let facts = path.metadata().map_err(unreadable)?;
    // A device or a pipe might never end.
    if !facts.is_file() {
        return Err(FolderError::Unreadable("it is not a file".to_owned()));
    }
    fits(facts.len(), room)?;
    // Read in place: a `Vec` would have to be copied, at twice the memory.
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, facts.len() as usize).collect();
    let mut file = std::fs::File::open(path).map_err(unreadable)?;
    file.read_exact(Arc::make_mut(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}
