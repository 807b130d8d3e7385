//! The songs that a track names, and the samples that a car names.

use std::path::{Path, PathBuf};

use chicane_data::{Finding, Folder, FolderError, printable};
use chicane_engine::song::{Song, SongError};
use chicane_physics::{CarSpec, EngineSample};
use chicane_system::files;
use serde_json::Value;

use crate::archive;

/// Of an engine's sample, in seconds. What comes after the longest is not played.
const SHORTEST: f32 = 0.01;
const LONGEST: f32 = 10.0;
/// A longer list is a fault of the track's.
const MOST_SONGS: usize = 200;

/// Runs a decoder. A file that makes it panic counts as damaged.
pub fn catch_decoder_panic<T>(
    decode: impl FnOnce() -> Result<T, SongError>,
) -> Result<T, SongError> {
    chicane_system::catch_panic(decode)
        .unwrap_or_else(|| Err(SongError::Damaged("the decoder gave up".to_owned())))
}

/// Opens a file, or a song whose path goes on into a pack, as in `mine.chicane/song.ogg`.
pub fn open_song(path: &Path) -> Result<Song, SongError> {
    let is_pack = |above: &&Path| archive::is_pack(above) && files().is_file(above);
    let Some(pack) = path.ancestors().skip(1).find(is_pack) else { return Song::open(path) };
    let name = path.strip_prefix(pack).unwrap_or(path).to_string_lossy();
    let last_part = |name: &str| name.rsplit(['/', '\\']).next().map(str::to_lowercase);
    let namesakes = archive::read(pack, |entry| last_part(entry) == last_part(&name));
    let folder = Folder::in_memory(namesakes.map_err(|it| SongError::Damaged(it.summary()))?);
    Song::from_bytes(folder.read(&name).map_err(|why| SongError::Damaged(format!("it {why}")))?)
}

/// The songs in a track's `music` that play, as paths for [`open_song`], and the others' faults.
/// `pack` is the one that `folder` holds the contents of. Any other folder in memory has no songs.
pub(crate) fn find_songs(
    music: &Value,
    folder: &Folder,
    pack: Option<&Path>,
) -> (Vec<PathBuf>, Vec<Finding>) {
    let (mut songs, mut findings) = (Vec::new(), Vec::new());
    let names = music.as_array().into_iter().flatten().take(MOST_SONGS).enumerate();
    for (index, name) in names.filter_map(|(index, name)| Some((index, name.as_str()?))) {
        let (field, shown) = (format!("music[{index}]"), printable(name));
        let found = match pack {
            Some(pack) => folder.peek(name).map(|bytes| {
                Some((catch_decoder_panic(|| Song::from_bytes(bytes)), pack.join(name)))
            }),
            None => folder
                .path_of(name)
                .map(|path| path.map(|path| (catch_decoder_panic(|| Song::open(&path)), path))),
        };
        match found {
            Ok(None) => {}
            Ok(Some((Ok(_), path))) => songs.push(path),
            Ok(Some((Err(why), _))) => {
                findings.push(Finding::warning(field, format!("`{shown}` is skipped: {why}")))
            }
            Err(why) => {
                let finding =
                    if why == FolderError::Outside { Finding::error } else { Finding::warning };
                findings.push(finding(field, format!("`{shown}` {why}")));
            }
        }
    }
    (songs, findings)
}

/// All that is wrong with the samples that a car names.
pub(crate) fn sample_faults(car: &CarSpec, folder: &Folder) -> Vec<Finding> {
    let fault = |(index, sample)| {
        let why = engine_sample(sample, folder).err()?;
        Some(Finding::error(format!("engine.samples[{index}].file"), why))
    };
    car.engine.samples.iter().enumerate().filter_map(fault).collect()
}

/// An engine's recording in mono, and its rate in samples a second.
pub fn engine_sample(sample: &EngineSample, folder: &Folder) -> Result<(Vec<f32>, f32), String> {
    let name = printable(&sample.file);
    let bytes = folder.read(&sample.file).map_err(|why| format!("`{name}` {why}"))?;
    let decoded = catch_decoder_panic(|| decode(Song::from_bytes(bytes)?));
    let (samples, rate) = decoded.map_err(|why| format!("`{name}` does not play: {why}"))?;
    if (samples.len() as f32) < SHORTEST * rate {
        return Err(format!("`{name}` is shorter than {SHORTEST} s"));
    }
    Ok((samples, rate))
}

fn decode(mut song: Song) -> Result<(Vec<f32>, f32), SongError> {
    let (mut samples, mut rate) = (Vec::new(), 1.0);
    while let Some(block) = song.next_block()?.filter(|_| (samples.len() as f32) < LONGEST * rate) {
        rate = block.rate as f32;
        samples.extend(block.frames.iter().map(|[left, right]| left.midpoint(*right)));
    }
    Ok((samples, rate))
}
