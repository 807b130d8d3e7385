//! Reading the files beside a track, a car or a model.

use std::fs;

use chicane_data::{Folder, FolderError};
use tempfile::TempDir;

/// Holds `secret.txt`, and the folder `own` with `Art/sign.png`.
fn disk() -> (TempDir, Folder) {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir_all(top.path().join("own/Art")).unwrap();
    for name in ["secret.txt", "own/Art/sign.png", "own/.key"] {
        fs::write(top.path().join(name), name).unwrap();
    }
    let folder = Folder::beside(&top.path().join("own/track.json"));
    (top, folder)
}

#[test]
fn a_name_is_found_however_it_is_spelt_and_what_was_read_serves_again_from_memory() {
    let (_top, folder) = disk();
    for name in ["Art/sign.png", r".\art\SIGN.PNG", "other/../Art//sign.png"] {
        assert_eq!(*folder.read(name).unwrap(), *b"own/Art/sign.png");
        assert_eq!(Folder::in_memory(folder.files()).read(name), folder.read(name));
    }
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let (top, folder) = disk();
    let secret = top.path().join("secret.txt");
    for name in ["../secret.txt", r"Art\..\..\secret.txt", secret.to_str().unwrap(), r"C:\a.png"] {
        assert_eq!(folder.read(name), Err(FolderError::Outside), "{name}");
    }
    assert_eq!(folder.read(".key"), Err(FolderError::Hidden));
    assert!(matches!(folder.read("Art"), Err(FolderError::Unreadable(_))));
    #[cfg(unix)]
    for (target, link, name) in [(&*secret, "own/a", "a"), (top.path(), "own/b", "b/secret.txt")] {
        std::os::unix::fs::symlink(target, top.path().join(link)).unwrap();
        assert_eq!(folder.read(name), Err(FolderError::Outside), "{name}");
    }
    assert!(folder.files().is_empty());
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let (top, folder) = disk();
    fs::File::create(top.path().join("own/huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_eq!(folder.read("huge"), Err(FolderError::TooLarge));
}

#[test]
fn a_folder_notices_a_save_and_the_arrival_of_a_file_that_was_missing() {
    for name in ["Art/sign.png", "late.png"] {
        let (top, folder) = disk();
        let first = folder.read(name);
        assert!(!folder.has_changed());
        fs::write(top.path().join("own").join(name), "new").unwrap();
        assert!(folder.has_changed());
        assert_eq!(folder.read(name), first);
    }
}

#[test]
fn a_folder_gives_up_to_its_limits_of_bytes_and_of_names() {
    let largest = std::sync::Arc::<[u8]>::from(vec![0; 256 << 20]);
    let files = [("a", largest.clone()), ("b", largest), ("c", [0].into())];
    let folder = Folder::in_memory(files.map(|(name, it)| (name.to_owned(), it)).into());
    assert!(folder.read("a").is_ok() && folder.read("b").is_ok());
    assert_eq!(folder.read("c").err(), Some(FolderError::TooMuch));
    for number in 4..=4096 {
        assert_eq!(folder.read(&number.to_string()).err(), Some(FolderError::Missing));
    }
    assert_eq!(folder.read("one more").err(), Some(FolderError::TooMuch));
}

#[test]
fn a_listing_shows_nothing_hidden_or_outside() {
    let (_top, folder) = disk();
    assert_eq!(
        [folder.list(""), folder.list("art/"), folder.list("..")],
        [vec!["Art"], vec!["sign.png"], vec![]]
    );
    folder.read("Art/sign.png").unwrap();
    assert_eq!(Folder::in_memory(folder.files()).list("ART"), ["sign.png"]);
}
