//! Writes a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

const DRAFT: &str = ".saving-";
/// No save takes so long, so a draft of this age is one that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

/// Writes beside the file, and renames only once the disk has all of it.
pub(crate) fn save(
    path: &Path,
    may_replace: bool,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok().filter(|_| may_replace);
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    remove_abandoned_drafts(folder);
    let mut builder = tempfile::Builder::new();
    // Made as any new file is, and not private as a temporary one would be.
    let mut draft = builder.prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    write(draft.as_file_mut())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    let saved = if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
    saved.map(drop).map_err(|failure| failure.error)
}

fn remove_abandoned_drafts(folder: &Path) {
    let is_abandoned = |entry: &fs::DirEntry| {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        // `tempfile` adds six letters.
        let name = entry.file_name();
        name.to_str().and_then(|it| it.strip_prefix(DRAFT)).is_some_and(|rest| rest.len() == 6)
            && age() > Some(ABANDONED)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(is_abandoned).for_each(|draft| _ = fs::remove_file(draft.path()));
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
        save(path, false, |file| file.write_all(bytes))
    }

    #[test]
    fn a_save_clears_away_the_drafts_of_killed_ones_but_not_one_that_is_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".saving-killed", ".saving-active", ".saving-notes.txt"]
            .map(|it| folder.path().join(it));
        for (path, age) in paths.iter().zip([2 * ABANDONED, Duration::ZERO, 2 * ABANDONED]) {
            File::create(path).unwrap().set_modified(std::time::SystemTime::now() - age).unwrap();
        }
        create(&folder.path().join("records.json"), b"{}").unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_full_disk_or_a_kill_during_a_save_keeps_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("track.json");
        create(&path, b"old").unwrap();
        let failure = save(&path, true, |file| {
            file.write_all(b"half of the n")?;
            // A kill now would leave what is on the disk at this moment.
            assert_eq!(fs::read(&path).unwrap(), b"old");
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failure.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "the draft was left behind");

        assert_eq!(create(&path, b"new").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        save(&path, true, |file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
