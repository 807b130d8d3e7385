//! A JSON file or a pack, opened but not yet checked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chicane_data::json::{Document, check_size, read_file};
use chicane_data::{Files, Finding, Folder, Report};
use chicane_physics::CarSpec;
use chicane_system::files;

use crate::file_kind::FileKind;
use crate::{archive, paths};

/// A document, and the folder of the files that it names.
pub struct Opened {
    /// A track, a car, or any other JSON.
    pub document: Document,
    /// On disk, or a pack's in memory.
    pub folder: Folder,
    /// The pack that they are from, if any.
    pub(crate) pack: Option<PathBuf>,
}

impl Opened {
    /// One that is compiled in, and names no file.
    pub(crate) fn shipped(name: &str, json: &str) -> Result<Self, Report> {
        let document = Document::parse(name, json.as_bytes())?;
        Ok(Self { document, folder: Folder::default(), pack: None })
    }

    /// A pack or a JSON file, by its ending.
    pub(crate) fn read(path: &Path) -> Result<Self, Report> {
        let file = path.display().to_string();
        if files().is_folder(path) {
            let finding = Finding::error("", "this is a folder, and has no one track or car in it");
            return Err(Report::of(&file, finding.help("name the file itself")));
        } else if !archive::is_pack(path) {
            let document = parse(&file, &read_file(path)?)?;
            return Ok(Self { document, folder: Folder::beside(path), pack: None });
        }
        let contents = archive::read(path, |_| true)?;
        let main = &contents[main_file(&file, &contents)?];
        check_size(&file, main)?;
        let document = parse(&file, main)?;
        Ok(Self { document, folder: Folder::in_memory(contents), pack: Some(path.to_owned()) })
    }
}

/// Parses what is most likely a track or a car.
pub(crate) fn parse(file: &str, bytes: &[u8]) -> Result<Document, Report> {
    static KEYS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let schemas = [chicane_tracks::schema(), schemars::schema_for!(CarSpec).to_value()];
        let types = schemas.iter().flat_map(|schema| {
            schema["$defs"].as_object().into_iter().flat_map(|it| it.values()).chain([schema])
        });
        let fields = types.filter_map(|kind| kind["properties"].as_object());
        fields.flat_map(|fields| fields.keys().cloned()).collect()
    });
    Document::parse_expecting(file, bytes, &|key| KEYS.contains(key))
}

/// The name of the track or the car among the contents of the pack `file`.
pub(crate) fn main_file<'f>(file: &str, contents: &'f Files) -> Result<&'f str, Report> {
    let is_json = |name: &&str| !name.contains('/') && paths::has_extension(name.as_ref(), "json");
    let mut names: Vec<_> = contents.keys().map(String::as_str).filter(is_json).collect();
    let kinds = [FileKind::Track, FileKind::Car];
    let is_usual = |name: &&&str| kinds.iter().any(|it| name.eq_ignore_ascii_case(it.main_file()));
    if let Some(usual) = names.iter().find(is_usual) {
        return Ok(usual);
    } else if names.len() > 1 {
        names.retain(|&name| {
            let bytes = &contents[name];
            let document = check_size(name, bytes).and_then(|()| parse(name, bytes));
            document.is_ok_and(|it| kinds.iter().any(|kind| kind.is_plainly(it.value())))
        });
    }
    match names[..] {
        [name] => Ok(name),
        _ => {
            let count = if names.is_empty() { "no" } else { "more than one" };
            let finding = Finding::error("", format!("the pack has {count} track or car"));
            Err(Report::of(file, finding.help("put one at its top, as `track.json` or `car.json`")))
        }
    }
}
