//! Every reader of a file or a message, with inputs to start from and a way to damage them.
//!
//! The tests try a few of each, the same every time, and `fuzz/run` goes on from there by coverage.

mod content;
mod homes;
mod imports;
mod media;
mod mutate;
mod races;
#[allow(dead_code, reason = "the converter's tests use the rest")]
#[path = "../../../engine/legacy/tests/all/samples/mod.rs"]
mod samples;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use chicane_data::{Folder, Report};
use chicane_system::{FileSystem, MemoryFiles, Platform};
use fastrand::Rng;
#[cfg(test)]
pub(crate) use {mutate::mutate_json, tests::fuzz};

/// One reader.
pub struct Reader {
    /// As `fuzz/run` takes it.
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Changes an input a little. It takes any bytes.
    pub damage: fn(&[u8], &mut Rng) -> Vec<u8>,
    /// Reads an input and uses what it gives. Returns whether it was accepted.
    pub read: fn(&[u8]) -> bool,
}

/// All of them.
pub static READERS: [Reader; 17] = [
    content::TRACK,
    content::THEME,
    content::CAR,
    content::PACK,
    homes::HOME,
    homes::LANGUAGE,
    imports::OUTLINE,
    imports::HEIGHTS,
    media::MODEL,
    media::OLD_MODEL,
    media::SONG,
    races::SCRIPT,
    races::REPLAY,
    races::LINK,
    races::BOT_LINES,
    Reader {
        name: "to_server",
        seeds: chicane_net::fuzz::from_clients,
        damage: mutate::mutate_bytes,
        read: chicane_net::fuzz::serve,
    },
    Reader {
        name: "to_client",
        seeds: chicane_net::fuzz::from_server,
        damage: mutate::mutate_bytes,
        read: chicane_net::fuzz::receive,
    },
];

/// A refusal must be fit for a terminal.
fn accepted<T>(result: Result<T, Report>) -> Option<T> {
    result.map_err(|it| assert!(!it.to_string().replace('\n', "").contains(char::is_control))).ok()
}

fn no_files() -> Folder {
    Folder::in_memory(Default::default())
}

/// Puts this thread on a disk in memory with this file, so that no input reaches a real one.
fn on_a_disk<'p>(path: &'p str, bytes: &[u8]) -> &'p Path {
    thread_local!(static DISK: &'static MemoryFiles = Box::leak(Box::default()));
    let disk = DISK.with(|disk| *disk);
    disk.take_changes().iter().for_each(|written| _ = disk.remove(written));
    disk.restore(Path::new(path), bytes, Duration::ZERO);
    let mut platform = Platform::NATIVE;
    platform.files = disk;
    platform.enter();
    Path::new(path)
}

/// For a reader of several kinds of file: the one that an input's first byte picks, and the rest.
fn pick<'k, 'i, T>(kinds: &'k [T], input: &'i [u8]) -> (&'k T, &'i [u8]) {
    let (first, rest) = input.split_first().unwrap_or((&0, &[]));
    (&kinds[usize::from(*first) % kinds.len()], rest)
}

/// The reverse of [`pick`].
fn numbered(files: impl IntoIterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    (0..).zip(files).map(|(number, file)| [vec![number], file].concat()).collect()
}
