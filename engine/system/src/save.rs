//! Writes a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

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
    let mut builder = tempfile::Builder::new();
    // Made as any new file is, and not private as a temporary one would be.
    let mut draft = builder.prefix(".saving-").make_in(folder, |path| File::create_new(path))?;
    write(draft.as_file_mut())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    let saved = if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
    saved.map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
        save(path, false, |file| file.write_all(bytes))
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
