//! Reading and changing one of the player's files so that nothing in it is ever lost.

use std::io;
use std::path::Path;

use chicane_content::paths::{self, name_of};
use chicane_content::tr;
use chicane_data::json::Document;
use chicane_data::{Finding, Report};
use chicane_system::files;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
    let decoded = match files().read(path) {
        Ok(bytes) => decode(&bytes),
        Err(_) if !files().exists(path) => return Ok(None),
        Err(error) => Err(Refusal::LeaveAlone(tr!("store-unreadable", error = error.to_string()))),
    };
    match decoded {
        Ok(value) => Ok(Some(value)),
        Err(Refusal::LeaveAlone(why)) => Err(tr!("store-left-alone", file = name, why = why)),
        Err(Refusal::SetAside(why)) => {
            let mut places =
                (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
            let place = places.find(|it| !files().exists(it)).unwrap_or_default();
            files().rename(path, &place).map_err(|error| {
                tr!("store-not-used", file = &name, why = &why, error = error.to_string())
            })?;
            warn(tr!("store-set-aside", file = name, place = name_of(&place), why = why));
            Ok(None)
        }
    }
}

/// The file `given`, or else `name` in the data folder, if it is there. A broken one gives way to
/// the `shipped` one, and comes back as a report.
pub(crate) fn own_or_shipped<T>(
    (name, given): (&str, Option<&Path>),
    decode: fn(&Document) -> Result<T, Report>,
    shipped: fn() -> T,
) -> (T, Option<Report>) {
    let own = paths::user_data(name).filter(|path| files().exists(path));
    match given.or(own.as_deref()).map(|path| decode(&Document::read(path)?)).transpose() {
        Ok(read) => (read.unwrap_or_else(shipped), None),
        Err(report) => (shipped(), Some(report)),
    }
}

pub(super) fn decode_json<T: Stored>(bytes: &[u8]) -> Result<T, Refusal> {
    let damaged = |report: Report| {
        let fault = &report.faults[0];
        Refusal::SetAside(tr!("store-damaged", line = fault.line, message = &fault.message))
    };
    let document = Document::parse("", bytes).map_err(damaged)?;
    match document.value()["format"].as_u64() {
        Some(format) if format == u64::from(FORMAT) => document.decode().map_err(damaged),
        Some(format) if format > u64::from(FORMAT) => Err(Refusal::LeaveAlone(tr!("store-newer"))),
        _ => Err(Refusal::SetAside(tr!("store-wrong-format", format = FORMAT))),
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
    let _lock = lock_folder(path)?;
    let mut value = open(path, decode_json, warn)?.unwrap_or_default();
    change(&mut value);
    let text = serde_json::to_string_pretty(&value).map_err(|error| error.to_string())? + "\n";
    files().replace(path, text.as_bytes()).map_err(|error| not_saved(path, &error))
}

/// Makes the file's folder, and waits until no other copy of the game is writing there.
pub(super) fn lock_folder(path: &Path) -> Result<impl Sized + use<>, String> {
    let made = files().make_folder(path.parent().unwrap_or(path));
    let lock = made.and_then(|()| files().lock(&path.with_file_name(".lock")));
    lock.map_err(|error| not_saved(path, &error))
}

pub(super) fn not_saved(path: &Path, error: &io::Error) -> String {
    tr!("store-not-saved", file = name_of(path), error = error.to_string())
}
