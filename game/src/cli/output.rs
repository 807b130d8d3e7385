//! Where a command's results go: standard output, and files that are none of its inputs.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use chicane_content::paths;
use chicane_system::files;
use serde::Serialize;

/// Prints a result as JSON or as text.
pub(super) fn print(result: &(impl Serialize + Display), as_json: bool) -> io::Result<()> {
    line(if as_json { serde_json::to_string_pretty(result)? } else { result.to_string() })
}

pub(super) fn line(text: impl Display) -> io::Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn bytes(bytes: &[u8]) -> io::Result<()> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Whether a path stands for standard output.
pub(super) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes a whole file, or standard output.
pub(super) fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let written = if is_standard(path) { bytes(content) } else { files().replace(path, content) };
    written.with_context(|| format!("cannot write {}", paths::shown(path)))
}

/// Prints a result, unless `telemetry` has had standard output.
pub(super) fn print_after(
    telemetry: Option<&Path>,
    result: &(impl Serialize + Display),
    as_json: bool,
) -> io::Result<()> {
    if telemetry.is_some_and(is_standard) { Ok(()) } else { print(result, as_json) }
}

/// Refuses an output that would replace one of the inputs.
pub(super) fn spare<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    output: &Path,
) -> anyhow::Result<()> {
    let is_read = inputs.into_iter().any(|input| is_same_file(input, output));
    let name = paths::shown(output);
    ensure!(!is_read, "{name} is a file being read; give the output another name");
    Ok(())
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
