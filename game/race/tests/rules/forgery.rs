//! Replays to test with: recorded here, from the corpus, and edited as a forger would.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_physics::Controls;
use chicane_race::{Entrant, Race, RaceSetup, Recorder, Replay};
use chicane_tracks::Track;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use serde_json::Value;

/// Where a file has its format, and where its packed body begins.
pub(crate) const FORMAT_AT: usize = 16;
const BODY_AT: usize = 28;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

pub(crate) fn read(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

/// Every replay in a folder, with its file's name.
pub(crate) fn replays_in(folder: &str) -> Vec<(String, Replay)> {
    let entries = fixture(folder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let open = |name| Replay::from_bytes(&read(&format!("{folder}/{name}"))).unwrap();
    names.filter(|name| name.ends_with(".replay")).map(|name| (name.clone(), open(name))).collect()
}

/// Five seconds from the green light, in which no rival's code drives any car.
pub(crate) fn scripted(track: &Arc<Track>, entrants: Vec<Entrant>) -> Replay {
    let mut race = Race::new(track.clone(), RaceSetup::new(entrants, 1));
    let mut recorder = Recorder::new(&race);
    while race.clock() < 5.0 {
        let weave = |car| Controls::new(0.1 * (race.clock() as f32 + car as f32).sin(), 0.7, 0.0);
        let controls: Vec<_> = (0..race.cars().len()).map(weave).collect();
        race.step(&controls);
        recorder.record(&race, &controls);
    }
    recorder.replay(&race)
}

/// The file with its header edited, and its length and checksum made good.
pub(crate) fn edited(file: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut body = Vec::new();
    DeflateDecoder::new(&file[BODY_AT..]).read_to_end(&mut body).unwrap();
    let (header, tables) = body.split_at(body.iter().position(|&byte| byte == b'\n').unwrap());
    let mut header = serde_json::from_slice(header).unwrap();
    edit(&mut header);
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&[header.to_string().as_bytes(), tables].concat()).unwrap();
    let (packed, mut sum) = (packer.finish().unwrap(), Crc::new());
    sum.update(&packed);
    let words = [(BODY_AT + packed.len()) as u32, sum.sum()].map(u32::to_le_bytes);
    [&file[..FORMAT_AT + 4], words.as_flattened(), &packed].concat()
}

pub(crate) fn forged(file: &[u8], edit: impl FnOnce(&mut Value)) -> Replay {
    Replay::from_bytes(&edited(file, edit)).unwrap()
}
