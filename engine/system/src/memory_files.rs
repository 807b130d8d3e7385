//! Files in memory, for a web page, which keeps those that change.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::{FileInfo, FileSystem, Reader, UserFolder, unix_time};

/// Files that only one program can reach. Relative paths start from the root.
#[derive(Default)]
pub struct MemoryFiles(Mutex<Tree>);

#[derive(Default)]
struct Tree {
    /// Each with when it was written, since 1970.
    files: BTreeMap<PathBuf, (Arc<[u8]>, Duration)>,
    folders: BTreeSet<PathBuf>,
    changed: BTreeSet<PathBuf>,
}

impl MemoryFiles {
    /// The user's folder, for both settings and data.
    pub const HOME: &str = "/home";

    /// Adds a file and its folders, which is not counted as a change. It was `written` so long after
    /// 1970 began.
    pub fn restore(&self, path: &Path, bytes: &[u8], written: Duration) {
        let (mut tree, path) = (self.tree(), rooted(path));
        tree.folders.extend(path.ancestors().skip(1).map(Path::to_owned));
        tree.files.insert(path, (bytes.into(), written));
    }

    /// The files that have been written or removed since the last call.
    pub fn take_changes(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.tree().changed)
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tree {
    fn write(&mut self, path: PathBuf, bytes: Arc<[u8]>) -> io::Result<()> {
        if self.folders.contains(&path) {
            return Err(ErrorKind::IsADirectory.into());
        } else if path.parent().is_none_or(|folder| !self.folders.contains(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        self.changed.insert(path.clone());
        self.files.insert(path, (bytes, unix_time()));
        Ok(())
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        Ok(self.files.get(&rooted(path)).ok_or(ErrorKind::NotFound)?.0.clone())
    }
}

/// From the root, with no `.` or `..`.
fn rooted(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            _ => {}
        }
    }
    whole
}

impl FileSystem for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(Cursor::new(self.tree().read(path)?)))
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let (tree, path) = (self.tree(), rooted(path));
        match tree.files.get(&path) {
            Some((bytes, written)) => Ok(FileInfo {
                is_file: true,
                is_folder: false,
                length: bytes.len() as u64,
                modified: SystemTime::UNIX_EPOCH.checked_add(*written),
            }),
            None if tree.folders.contains(&path) => {
                Ok(FileInfo { is_folder: true, ..FileInfo::default() })
            }
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
        let (tree, whole) = (self.tree(), rooted(folder));
        let within =
            tree.files.keys().chain(&tree.folders).filter(|it| it.parent() == Some(&whole));
        let paths: Vec<_> = within.filter_map(|it| Some(folder.join(it.file_name()?))).collect();
        Box::new(paths.into_iter())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.info(path).map(|_| rooted(path))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.tree().write(rooted(path), bytes.into())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let (mut tree, path) = (self.tree(), rooted(path));
        match tree.files.contains_key(&path) {
            true => Err(ErrorKind::AlreadyExists.into()),
            false => tree.write(path, bytes.into()),
        }
    }

    fn create_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.create(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.tree().read(from)?;
        self.tree().write(rooted(to), bytes)?;
        if rooted(from) == rooted(to) { Ok(()) } else { self.remove(from) }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let (mut tree, path) = (self.tree(), rooted(path));
        tree.files.remove(&path).ok_or(ErrorKind::NotFound)?;
        tree.changed.insert(path);
        Ok(())
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let (mut tree, path) = (self.tree(), rooted(path));
        if path.ancestors().any(|it| tree.files.contains_key(it)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        tree.folders.extend(path.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn user_folder(&self, which: UserFolder) -> Option<PathBuf> {
        (which != UserFolder::Music).then(|| Self::HOME.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each step gives, as far as the game can tell.
    fn exercise(files: &'static dyn FileSystem, root: &Path) -> Vec<String> {
        let at = |name: &str| root.join(name);
        let kind = |result: io::Result<()>| format!("{:?}", result.map_err(|error| error.kind()));
        let mut seen = vec![
            kind(files.create(&at("a/one"), b"lost")),
            kind(files.make_folder(&at("a/b"))),
            kind(files.create(&at("a/one"), b"1")),
            kind(files.create(&at("a/one"), b"lost")),
            kind(files.make_folder(&at("a/one/c"))),
            kind(files.replace(&at("a/b/../two"), b"22")),
            kind(files.rename(&at("a/one"), &at("a/b/three"))),
            kind(files.remove(&at("a/one"))),
            format!("{:?}", files.read(&at("a/b/three")).ok()),
            format!("{:?}", files.info(&at("a/./two")).map(|it| it.length).ok()),
            format!("{:?}", [files.is_folder(&at("a/b")), files.is_file(&at("a/b"))]),
        ];
        let names = files.list(&at("a")).map(|it| it.strip_prefix(root).unwrap().to_owned());
        seen.push(format!("{:?}", names.collect::<BTreeSet<_>>()));
        seen
    }

    #[test]
    fn they_behave_as_a_disk_does_and_report_each_change_once() {
        let (memory, disk) =
            (&*Box::leak(Box::<MemoryFiles>::default()), tempfile::tempdir().unwrap());
        memory.restore(Path::new("/home/old"), b"", Duration::ZERO);
        assert_eq!(exercise(memory, Path::new("/home")), exercise(crate::files(), disk.path()));
        let changed = ["/home/a/b/three", "/home/a/one", "/home/a/two"].map(PathBuf::from);
        assert_eq!([memory.take_changes(), memory.take_changes()], [changed.into(), [].into()]);
    }
}
