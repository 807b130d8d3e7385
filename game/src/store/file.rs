//! Reading and changing one of the player's files so that nothing in it is ever lost.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use chicane_tracks::json::Document;
use chicane_tracks::{Finding, Report};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::paths::name_of;
use crate::save;

const FORMAT: u32 = 1;

/// The version of the file's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

pub(crate) trait Stored: Default + Serialize + DeserializeOwned + JsonSchema {}
impl<T: Default + Serialize + DeserializeOwned + JsonSchema> Stored for T {}

/// Takes a line for the player.
pub(super) type Warn<'a> = &'a dyn Fn(String);

/// Why a file that is there was not used.
pub(super) enum Refusal {
    /// It is moved out of the way.
    SetAside(String),
    /// It is neither read nor written.
    LeaveAlone(String),
}

/// What the file holds, if there is one that is sound; or an error, if it must not be written.
pub(super) fn open<T>(
    path: &Path,
    decode: impl FnOnce(&[u8]) -> Result<T, Refusal>,
    warn: Warn,
) -> Result<Option<T>, String> {
    let name = name_of(path);
    let decoded = match fs::read(path) {
        Ok(bytes) => decode(&bytes),
        Err(_) if !path.exists() => return Ok(None),
        Err(error) => Err(Refusal::LeaveAlone(format!("it cannot be read: {error}"))),
    };
    match decoded {
        Ok(value) => Ok(Some(value)),
        Err(Refusal::LeaveAlone(why)) => Err(format!("{name} is left alone, since {why}")),
        Err(Refusal::SetAside(why)) => {
            let place = places_aside(path).find(|it| !it.exists()).unwrap_or_default();
            fs::rename(path, &place)
                .map_err(|error| format!("{name} is not used, since {why} ({error})"))?;
            warn(format!("{name} is set aside as {}, since {why}", name_of(&place)));
            Ok(None)
        }
    }
}

pub(super) fn places_aside(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")))
}

pub(super) fn decode_json<T: Stored>(bytes: &[u8]) -> Result<T, Refusal> {
    let damaged = |report: Report| {
        let fault = &report.faults[0];
        Refusal::SetAside(format!("it is damaged at line {}: {}", fault.line, fault.message))
    };
    let document = Document::parse("", bytes).map_err(damaged)?;
    match document.value()["format"].as_u64() {
        Some(format) if format == u64::from(FORMAT) => document.decode().map_err(damaged),
        Some(format) if format > u64::from(FORMAT) => {
            Err(Refusal::LeaveAlone("it is from a newer version of Chicane".to_owned()))
        }
        _ => Err(Refusal::SetAside(format!("its `format` is not {FORMAT}"))),
    }
}

/// All that would keep the game from using the file.
pub(crate) fn faults<T: Stored>(document: &Document) -> Report {
    let mut findings = document.salvage::<T>().1;
    let is_told = findings.iter().any(|it| it.path.ends_with("format"));
    if !is_told && document.value()["format"] != FORMAT {
        let message = format!("`format` must be {FORMAT} in this version of Chicane");
        findings.push(Finding::error("format", message));
    }
    document.report(findings)
}

/// Changes what is on the disk now, which another running copy may have written.
pub(super) fn update_json<T: Stored>(
    path: &Path,
    change: impl FnOnce(&mut T),
    warn: Warn,
) -> Result<(), String> {
    let _turn = take_turn(path)?;
    let mut value = open(path, decode_json, warn)?.unwrap_or_default();
    change(&mut value);
    let text = serde_json::to_string_pretty(&value).map_err(|error| error.to_string())? + "\n";
    save::replace(path, text.as_bytes()).map_err(|error| not_saved(path, &error))
}

/// Makes the file's folder, and waits until no other copy of the game is writing there.
pub(super) fn take_turn(path: &Path) -> Result<File, String> {
    let turn = || {
        fs::create_dir_all(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
        let lock = File::options().create(true).append(true).open(path.with_file_name(".lock"))?;
        // Some network drives have no locks, which is no reason not to save.
        let _ = lock.lock();
        Ok(lock)
    };
    turn().map_err(|error| not_saved(path, &error))
}

pub(super) fn not_saved(path: &Path, error: &io::Error) -> String {
    format!("{} was not saved: {error}", name_of(path))
}
