//! The zip file of a pack or of a player's saves, read into memory and written from it.

use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use chicane_data::{Files, Finding, Report, quoted};
use chicane_system::{Reader, files};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::paths;

/// Of a pack's name.
pub(crate) const ENDING: &str = "chicane";
/// Unpacked, in bytes: of one file, and of all. A folder on disk has the same limits.
const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 512 << 20;
/// The zip itself also holds its index.
const LARGEST_PACK: u64 = LARGEST_TOTAL + (8 << 20);
/// Counting folders and hidden files.
const MOST_ENTRIES: usize = 10_000;
/// Deflating these gains nothing.
const COMPRESSED: [&str; 10] =
    ["png", "jpg", "jpeg", "webp", "mp3", "ogg", "oga", "opus", "flac", "m4a"];

type Zip = ZipArchive<BufReader<Box<dyn Reader>>>;

/// A file in a zip, as its index has it.
struct Entry {
    index: usize,
    name: String,
    /// Unpacked, in bytes.
    size: u64,
}

/// Whether a path is named as a pack is.
pub fn is_pack(path: &Path) -> bool {
    paths::has_extension(path, ENDING)
}

/// The files whose names are `wanted`. No name leads out of a folder that it is joined to.
pub fn read(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Files, Report> {
    let read = || -> Result<Files, Finding> {
        let mut zip = open(path)?;
        let entries = entries(&mut zip)?.into_iter().filter(|entry| wanted(&entry.name));
        entries.map(|entry| Ok((entry.name.clone(), inflate(&mut zip, &entry)?))).collect()
    };
    read().map_err(|finding| Report::of(&path.display().to_string(), finding))
}

fn refusal(message: impl Into<String>) -> Finding {
    Finding::error("", message)
}

fn open(path: &Path) -> Result<Zip, Finding> {
    let unreadable = |error: std::io::Error| refusal(format!("cannot read the file: {error}"));
    let info = files().info(path).map_err(unreadable)?;
    if !info.is_file {
        return Err(refusal("this is not a file"));
    }
    if info.length > LARGEST_PACK {
        return Err(refusal(format!(
            "the zip file is over the limit of {} MB",
            LARGEST_PACK >> 20
        )));
    }
    ZipArchive::new(BufReader::new(files().open(path).map_err(unreadable)?)).map_err(|error| {
        refusal(format!("this is not a zip file, or it is cut short or damaged ({error})"))
            .help("`chicane pack` makes a pack, and `chicane saves export` a file of saves")
    })
}

/// Refuses from the index alone, so that nothing is unpacked first.
fn entries(zip: &mut Zip) -> Result<Vec<Entry>, Finding> {
    if zip.len() > MOST_ENTRIES {
        return Err(refusal(format!(
            "the zip file has more than the limit of {MOST_ENTRIES} files"
        )));
    }
    let damaged = |error: ZipError| refusal(format!("the zip file is damaged: {error}"));
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let name = entry.name().replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/')
            || name.contains(':')
            || parts.contains(&"..")
            || entry.is_symlink()
        {
            return Err(refusal(format!("{} leads outside the zip file's folder", quoted(&name))));
        }
        // A Mac's archiver adds files of its own.
        let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
        if !(is_hidden || name.ends_with('/') || parts.is_empty()) {
            entries.push(Entry { index, name: parts.join("/"), size: entry.size() });
        }
    }
    check_sizes(entries.iter().map(|entry| entry.size))?;
    strip_top_folder(&mut entries);
    Ok(entries)
}

fn check_sizes(sizes: impl IntoIterator<Item = u64>) -> Result<(), Finding> {
    let tally =
        |(largest, total): (u64, u64), size: u64| (largest.max(size), total.saturating_add(size));
    let (largest, total) = sizes.into_iter().fold((0, 0), tally);
    if largest <= LARGEST_FILE && total <= LARGEST_TOTAL {
        return Ok(());
    }
    let [total, file, all] = [total, LARGEST_FILE, LARGEST_TOTAL].map(|bytes| bytes >> 20);
    Err(refusal(format!(
        "the zip file is too large: it unpacks to {total} MB, and the limits are {file} MB for a \
         file and {all} MB in all"
    )))
}

/// People zip a folder as often as what is in it.
fn strip_top_folder(entries: &mut [Entry]) {
    let top = entries.first().and_then(|entry| entry.name.split_once('/'));
    if let Some(top) = top.map(|(top, _)| format!("{top}/"))
        && entries.iter().all(|entry| entry.name.starts_with(&top))
    {
        entries.iter_mut().for_each(|entry| entry.name.replace_range(..top.len(), ""));
    }
}

/// Reads no more than the index promised, whatever the data would unpack to.
fn inflate(zip: &mut Zip, entry: &Entry) -> Result<Arc<[u8]>, Finding> {
    let name = quoted(&entry.name);
    let mut file = zip.by_index(entry.index).map_err(|error| {
        refusal(format!("{name} in the zip file cannot be read: {error}"))
            .help("zip it again, with the usual compression and no password")
    })?;
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, entry.size as usize).collect();
    // The checksum is only compared at the end of the data.
    match file.read_exact(Arc::make_mut(&mut bytes)).and_then(|()| file.read(&mut [0])) {
        Ok(0) => Ok(bytes),
        Ok(_) => {
            Err(refusal(format!("{name} in the zip file is damaged: it is longer than it says")))
        }
        Err(error) => Err(refusal(format!("{name} in the zip file is damaged: {error}"))),
    }
}

/// The same files always give the same bytes.
pub fn write(files: &Files) -> Result<Vec<u8>, Finding> {
    check_sizes(files.values().map(|content| content.len() as u64))?;
    let write = || -> ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in files {
            let method = match COMPRESSED.iter().any(|it| paths::has_extension(name.as_ref(), it)) {
                true => CompressionMethod::Stored,
                false => CompressionMethod::Deflated,
            };
            zip.start_file(name, SimpleFileOptions::default().compression_method(method))?;
            zip.write_all(content)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| refusal(format!("the zip file cannot be made: {error}")))
}
