//! The files beside a track, a car or a model, and no others.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use chicane_system::files;

/// In bytes: of one file, and of all that are read from one folder.
const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 512 << 20;
/// Different names that may be asked for, whether or not they are there.
const MOST_NAMES: usize = 4096;
const LONGEST_NAME: usize = 1024;

/// Contents by name. A name is relative to its folder, with `/` between its parts.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Why a file was not read. Its message continues a sentence that begins with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// No file has that name, in any case.
    #[error("is not there")]
    Missing,
    /// The name is absolute, or leads out by `..` or by a link.
    #[error("lies outside the folder, and only what is inside may be read")]
    Outside,
    /// A part of the name begins with a dot.
    #[error("is hidden, and hidden files are not read")]
    Hidden,
    /// The file is over 256 MB.
    #[error("is over the limit of {} MB for a file", LARGEST_FILE >> 20)]
    TooLarge,
    /// The folder has already given 512 MB, or been asked for 4096 names.
    #[error("is past the limit of {MOST_NAMES} files or {} MB in all", LARGEST_TOTAL >> 20)]
    TooMuch,
    /// The system refused, for this reason.
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

/// A folder on disk or in memory, which remembers what has been read from it.
///
/// Names come from strangers' files, so none leads out of the folder, by `..` or by a link.
/// Case and the direction of slashes do not matter, since files made on Windows rely on that.
///
/// ```
/// use chicane_data::{Files, Folder, FolderError};
///
/// let folder = Folder::in_memory(Files::from([("art/sign.png".into(), [1, 2].into())]));
/// assert_eq!(*folder.read(r".\Art\SIGN.PNG").unwrap(), [1, 2]);
/// assert_eq!(folder.read("../sign.png"), Err(FolderError::Outside));
/// ```
#[derive(Debug)]
pub struct Folder {
    store: Store,
    entries: Mutex<BTreeMap<String, Entry>>,
}

#[derive(Debug)]
enum Store {
    Disk(PathBuf),
    Memory(Files),
}

#[derive(Debug)]
struct Entry {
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
        let real = files().real_path(file).unwrap_or_else(|_| Path::new(".").join(file));
        let root = real.parent().unwrap_or(&real);
        let root = files().real_path(root).unwrap_or_else(|_| root.to_owned());
        Self { store: Store::Disk(root), entries: Mutex::default() }
    }

    /// A folder of just these files, which never touches the disk.
    pub fn in_memory(files: Files) -> Self {
        Self { store: Store::Memory(files), entries: Mutex::default() }
    }

    /// A name gives the same answer every time, whatever happens on the disk.
    pub fn read(&self, name: &str) -> Result<Arc<[u8]>, FolderError> {
        self.read_once(name, true)
    }

    /// Reads a file that may prove to be of no use, and so leaves it out of the [files](Self::files).
    pub fn peek(&self, name: &str) -> Result<Arc<[u8]>, FolderError> {
        self.read_once(name, false)
    }

    fn read_once(&self, name: &str, is_used: bool) -> Result<Arc<[u8]>, FolderError> {
        let (name, mut entries) = (normalise(name)?, self.entries());
        if let Some(entry) = entries.get_mut(&name) {
            entry.is_used |= is_used;
            return entry.content.clone();
        } else if entries.len() >= MOST_NAMES {
            return Err(FolderError::TooMuch);
        }
        let contents = entries.values().filter_map(|entry| entry.content.as_ref().ok());
        let room = LARGEST_TOTAL.saturating_sub(contents.map(|bytes| bytes.len() as u64).sum());
        let stamp = self.stamp(&name);
        let content = match &self.store {
            Store::Disk(root) => locate(root, &name).and_then(|path| read_file(&path, room)),
            Store::Memory(files) => {
                let alike = || files.iter().find(|(known, _)| same_but_for_case(known, &name));
                let found = files.get(&name).or_else(|| alike().map(|(_, bytes)| bytes));
                let found = found.ok_or(FolderError::Missing);
                found.and_then(|bytes| fits(bytes.len() as u64, room).map(|()| bytes.clone()))
            }
        };
        entries.insert(name, Entry { content: content.clone(), stamp, is_used });
        content
    }

    /// Where a file is, for one that is streamed and so not kept. A folder in memory gives `None`.
    pub fn path_of(&self, name: &str) -> Result<Option<PathBuf>, FolderError> {
        let name = normalise(name)?;
        let Store::Disk(root) = &self.store else { return Ok(None) };
        locate(root, &name).map(Some)
    }

    /// The names of what is in a `directory` of the folder, in order, without the directory's own
    /// name or what is hidden. The empty name is the folder itself.
    pub fn list(&self, directory: &str) -> Vec<String> {
        let directory = match normalise(directory) {
            Ok(name) => name,
            Err(FolderError::Missing) if directory.len() <= LONGEST_NAME => String::new(),
            Err(_) => return Vec::new(),
        };
        let mut names: Vec<String> = match &self.store {
            Store::Disk(root) => {
                let real = locate(root, &directory).into_iter();
                let paths = real.flat_map(|real| Vec::from_iter(files().list(&real)));
                paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
            }
            Store::Memory(files) => {
                let split = files.keys().map(|name| name.rsplit_once('/').unwrap_or(("", name)));
                let within = split.filter(|(parent, _)| same_but_for_case(parent, &directory));
                within.map(|(_, name)| name.to_owned()).collect()
            }
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
    }

    /// All that has been read, but for what a model named and could not use. A folder in memory
    /// with these files gives the same contents.
    pub fn files(&self) -> Files {
        let file =
            |(name, entry): (&String, &Entry)| Some((name.clone(), entry.content.clone().ok()?));
        self.entries().iter().filter(|(_, entry)| entry.is_used).filter_map(file).collect()
    }

    /// Whether it was made by [`Self::in_memory`], and so never changes.
    pub fn is_in_memory(&self) -> bool {
        matches!(self.store, Store::Memory(_))
    }

    /// Whether any file that was asked for has since been saved, added or removed.
    pub fn has_changed(&self) -> bool {
        self.entries().iter().any(|(name, entry)| self.stamp(name) != entry.stamp)
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<String, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stamp(&self, name: &str) -> Stamp {
        let Store::Disk(root) = &self.store else { return None };
        let metadata = files().info(&locate(root, name).ok()?).ok()?;
        Some((metadata.modified, metadata.length))
    }
}

/// The name with no `.`, `..` or backslash left in it.
fn normalise(name: &str) -> Result<String, FolderError> {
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

/// The real path of a normalised name.
fn locate(root: &Path, name: &str) -> Result<PathBuf, FolderError> {
    name.split('/').try_fold(root.to_owned(), |folder, part| {
        let alike = || {
            let is_alike = |path: &PathBuf| {
                same_but_for_case(&path.file_name().unwrap_or_default().to_string_lossy(), part)
            };
            files().real_path(&files().list(&folder).filter(is_alike).min()?).ok()
        };
        let real = files().real_path(&folder.join(part)).ok().or_else(alike);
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
    let metadata = files().info(path).map_err(unreadable)?;
    // A device or a pipe might never end.
    if !metadata.is_file {
        return Err(FolderError::Unreadable("it is not a file".to_owned()));
    }
    fits(metadata.length, room)?;
    // Read in place: a `Vec` would have to be copied, at twice the memory.
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, metadata.length as usize).collect();
    let mut file = files().open(path).map_err(unreadable)?;
    file.read_exact(Arc::make_mut(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}
