//! Takes a file out of gzip or zip.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use chicane_data::{Finding, quoted};

/// The most that a file may unpack to, in bytes.
pub(super) const LARGEST: usize = 256 << 20;

pub(super) fn too_large() -> Finding {
    let message = format!("the file unpacks to more than the limit of {} MB", LARGEST >> 20);
    Finding::error("", message).help("cut out the part that is needed")
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Finding {
    Finding::error("", format!("the file is damaged or cut short: {cause}")).help("fetch it again")
}

/// All that a reader gives, if that is no more than `most` bytes.
pub(super) fn read_within(reader: impl Read, most: usize) -> Result<Vec<u8>, Finding> {
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() > most { Err(too_large()) } else { Ok(bytes) }
}

/// A file's own name and its contents. From a zip, it is the first whose name has one of `endings`.
pub(super) fn unpack<'b>(
    name: &str,
    bytes: &'b [u8],
    endings: &[&str],
) -> Result<(String, Cow<'b, [u8]>), Finding> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let bytes = read_within(flate2::read::MultiGzDecoder::new(bytes), LARGEST)?;
        return Ok((name.strip_suffix(".gz").unwrap_or(name).to_owned(), bytes.into()));
    } else if !bytes.starts_with(b"PK\x03\x04") {
        return Ok((name.to_owned(), bytes.into()));
    }
    let other = |what: String| {
        let help = format!("save or unpack it as one of these: {}", endings.join(", "));
        Finding::error("", format!("this is a workbook or a zip archive, {what}")).help(help)
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
        .map_err(|cause| other(format!("and is damaged or cut short: {cause}")))?;
    let is_wanted = |name: &&str| {
        !name.starts_with("__MACOSX") && endings.iter().any(|it| name.to_lowercase().ends_with(it))
    };
    let Some(inner) = archive.file_names().find(is_wanted).map(str::to_owned) else {
        let first = archive.file_names().next().map_or("nothing".to_owned(), quoted);
        return Err(other(format!("which begins with {first}")));
    };
    let file = archive.by_name(&inner).map_err(damaged)?;
    if file.size() > LARGEST as u64 {
        return Err(too_large());
    }
    Ok((inner, read_within(file, LARGEST)?.into()))
}
