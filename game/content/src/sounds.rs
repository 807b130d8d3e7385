//! The songs that a track names, and the samples that a car names.

use chicane_data::{Finding, Folder, FolderError, printable};
use chicane_engine::song::{Song, SongError};
use chicane_physics::{CarSpec, EngineSample};
use chicane_tracks::Track;

/// Of an engine's sample, in seconds. What comes after the longest is not played.
const SHORTEST: f32 = 0.01;
const LONGEST: f32 = 10.0;

/// Runs a decoder. A file that makes it panic counts as damaged.
pub fn catch_decoder_panic<T>(
    decode: impl FnOnce() -> Result<T, SongError>,
) -> Result<T, SongError> {
    chicane_system::catch_panic(decode)
        .unwrap_or_else(|| Err(SongError::Damaged("the decoder gave up".to_owned())))
}

/// Finds the songs that a track names, which may not lie outside its folder. Returns their faults.
pub(crate) fn find_songs(track: &mut Track, folder: &Folder) -> Vec<Finding> {
    let (mut songs, mut findings) = (Vec::new(), Vec::new());
    for (index, name) in track.music_names().iter().enumerate() {
        let (field, shown) = (format!("music[{index}]"), printable(name));
        let path = match folder.path_of(name) {
            Ok(Some(path)) => path,
            Ok(None) => continue,
            Err(why) => {
                let finding =
                    if why == FolderError::Outside { Finding::error } else { Finding::warning };
                findings.push(finding(field, format!("`{shown}` {why}")));
                continue;
            }
        };
        match catch_decoder_panic(|| Song::open(&path)) {
            Ok(_) => songs.push(path),
            Err(why) => {
                findings.push(Finding::warning(field, format!("`{shown}` is skipped: {why}")))
            }
        }
    }
    track.music = songs;
    findings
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
