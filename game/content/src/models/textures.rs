//! Finds the textures of a model that is converted.
//!
//! An old format may name a texture by its path in a game's data, by a shader, with the wrong
//! ending, or not at all.

use std::collections::BTreeMap;
use std::path::Path;

use chicane_data::{Folder, printable};
use chicane_engine::gfx::{count_pixels, portable_picture};
use chicane_legacy::Picture;

use super::{ending, is_model};

const PICTURES: [&str; 7] = ["png", "tga", "jpg", "jpeg", "bmp", "pcx", "webp"];
/// Of a texture's path, so many of the last parts are tried.
const MOST_TAILS: usize = 8;
/// Of the pictures that may be a model's, so many are tried.
const MOST_GUESSES: usize = 16;
/// In all that are decoded for one model. Past this, a picture counts as unreadable.
const MOST_PIXELS: usize = 512 << 20;

/// The search for one model's textures.
pub struct Textures<'a> {
    folder: &'a Folder,
    /// The model's place in the folder, which is empty or ends in a slash, and its name there.
    directory: &'a str,
    model: &'a str,
    /// Serves for each colour texture that is not found.
    pub given: Option<Picture>,
    /// Whether a picture may be taken only because it is alone beside the model. A stranger's track
    /// must not, since its pictures travel to other players.
    pub takes_lone_picture: bool,
    /// What was guessed.
    pub guesses: Vec<String>,
    /// What was not found.
    pub losses: Vec<String>,
    /// By directory, in lower case. A folder answers only so many names, so none is tried blindly.
    listings: BTreeMap<String, Vec<String>>,
    pictures: BTreeMap<String, Option<Picture>>,
    pixels: usize,
}

/// A picture's file as glTF can hold it.
pub fn picture_of(bytes: &[u8]) -> anyhow::Result<Picture> {
    let (bytes, media_type) = portable_picture(bytes)?;
    Ok((bytes.into(), media_type))
}

fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

impl<'a> Textures<'a> {
    /// For the model of that name in the folder.
    pub fn new(folder: &'a Folder, name: &'a str) -> Self {
        let (directory, model) = split_path(name);
        let (given, takes_lone_picture, guesses, losses, listings, pictures) = Default::default();
        Self {
            folder,
            directory,
            model,
            given,
            takes_lone_picture,
            guesses,
            losses,
            listings,
            pictures,
            pixels: 0,
        }
    }

    /// The picture of that name or, for a texture that `is_colour`, the given one or a likely one.
    pub fn find(&mut self, name: &str, is_colour: bool) -> Option<Picture> {
        let named = spellings(name).iter().find_map(|name| self.picture(name));
        let found =
            named.or_else(|| is_colour.then(|| self.given.clone().or_else(|| self.guess()))?);
        if found.is_none() && !name.is_empty() {
            // A watcher of the folder then notices when it is added.
            let _ = self.folder.peek(&format!("{}{}", self.directory, split_path(name).1));
            let advice = if is_colour {
                "; put it beside the model, or give it to `import` with --texture"
            } else {
                ""
            };
            let name = printable(name);
            self.losses.push(format!(
                "lost: the texture `{name}`, which is missing or unreadable{advice}"
            ));
        }
        found
    }

    fn picture(&mut self, name: &str) -> Option<Picture> {
        let path = format!("{}{name}", self.directory);
        let (directory, last) = split_path(&path);
        let list = || self.folder.list(directory).iter().map(|it| it.to_lowercase()).collect();
        if !self
            .listings
            .entry(directory.to_owned())
            .or_insert_with(list)
            .contains(&last.to_lowercase())
        {
            return None;
        }
        let read = || {
            let bytes = self.folder.peek(&path).ok()?;
            self.pixels = self.pixels.saturating_add(count_pixels(&bytes).ok()?);
            let picture = (self.pixels <= MOST_PIXELS).then(|| picture_of(&bytes).ok())??;
            // Only now is it known to be a part of the model.
            self.folder.read(&path).ok().and(Some(picture))
        };
        self.pictures.entry(path.to_lowercase()).or_insert_with(read).clone()
    }

    /// A picture that is named after the model or, if there is no other model, one alone beside it.
    fn guess(&mut self) -> Option<Picture> {
        let names = self.folder.list(self.directory).into_iter();
        let (mut pictures, others): (Vec<_>, Vec<_>) =
            names.partition(|it| PICTURES.contains(&ending(it).as_str()));
        let is_rival = |it: &&String| {
            is_model(it) && !["glb", "md5anim", "tag"].contains(&ending(it).as_str())
        };
        if !self.takes_lone_picture
            || pictures.len() > 1
            || others.iter().filter(is_rival).count() > 1
        {
            let stem = Path::new(self.model)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            pictures.retain(|it| it.to_lowercase().starts_with(&stem));
        }
        pictures.sort_by_key(String::len);
        let (name, picture) = pictures
            .iter()
            .take(MOST_GUESSES)
            .find_map(|name| Some((name, self.picture(name)?)))?;
        let note =
            format!("`{}` is taken to be its texture; --texture names another", printable(name));
        if !self.guesses.contains(&note) {
            self.guesses.push(note);
        }
        Some(picture)
    }
}

/// A name with less and less of its path, each as it is and then with every ending. Last comes the
/// `_d` that Doom 3 puts on a shader's colours.
fn spellings(name: &str) -> Vec<String> {
    let name = name.replace('\\', "/");
    let last = split_path(&name).1;
    let mut tails = vec![format!("{last}_d"), format!("textures/{last}")];
    tails.extend(name.rmatch_indices('/').take(MOST_TAILS).map(|it| name[it.0 + 1..].to_owned()));
    tails.push(name.clone());
    let with_endings = |tail: String| {
        let others =
            PICTURES.map(|it| Path::new(&tail).with_extension(it).to_string_lossy().into_owned());
        [tail].into_iter().chain(others)
    };
    tails.into_iter().rev().filter(|_| !last.is_empty()).flat_map(with_endings).collect()
}

/// Converts a model of one of the formats that we read ourselves.
pub fn convert(
    textures: &mut Textures,
    options: &chicane_legacy::Options,
) -> Result<chicane_legacy::Converted, chicane_legacy::Error> {
    let (folder, name) = (textures.folder, format!("{}{}", textures.directory, textures.model));
    chicane_legacy::convert(folder, &name, options, &mut |name| match name {
        Some(name) => textures.find(name, true),
        None => textures.given.clone(),
    })
}
