//! What drives a car: scripts, replays, challenges and a bot's requests.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chicane_bots::{Conversation, Options};
use chicane_content::challenge;
use chicane_content::link::Link;
use chicane_physics::Controls;
use chicane_race::{Driver, Entrant, Race, RaceSetup, Recorder, Replay};
use fastrand::Rng;
use flate2::Compression;
use flate2::read::{DeflateDecoder, ZlibDecoder};
use flate2::write::{DeflateEncoder, ZlibEncoder};
use serde_json::Value;

use super::content::{hatch, stage};
use super::mutate::{mutate_any, mutate_bytes, mutate_text};
use super::{Reader, accepted, on_a_disk};
use crate::input::Script;
use crate::play::Outcome;

/// The bytes of a replay's file before its length and its checksum, and before what is packed.
const MARK: usize = 20;
const HEAD: usize = MARK + 8;

/// The stage, at full throttle.
static RUN: LazyLock<Replay> = LazyLock::new(|| {
    let setup = RaceSetup::new(vec![Entrant::new("Ada", hatch(), Driver::Player)], 1);
    let (mut race, controls) = (Race::new(stage(), setup), [Controls::new(0.01, 1.0, 0.0)]);
    let mut recorder = Recorder::new(&race);
    while !race.is_over() {
        race.step(&controls);
        recorder.record(&race, &controls);
    }
    recorder.replay(&race)
});

fn unpacked(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes).unwrap()
}

/// Of a line of JSON and the binary tables after it, one or the other.
fn mutate_body(body: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (header, tables) = body.split_at(body.iter().position(|&it| it == b'\n').unwrap_or(0));
    match rng.bool() {
        true => [&mutate_any(header, &Value::Null, rng), tables].concat(),
        false => [header, &mutate_bytes(tables, rng)].concat(),
    }
}

pub(super) const SCRIPT: Reader = Reader {
    name: "script",
    seeds: || {
        let script = "time,steer,throttle,brake,reset\n0,0,1,0,0\n1.5,-0.3,0,0.6,1\n4,1,1,0,0\n";
        let telemetry = "time,steer,throttle,brake,brake_fl,car,buttons,grid_time,grid_throttle\n\
                         0.00833,0,1,0,0,2,1,-3,0\n0.01667,-0.3,0,0.6,90,2,8,-1,0.3\n";
        vec![script.into(), telemetry.into()]
    },
    damage: mutate_text,
    read: |file| {
        let script = accepted(Script::read(on_a_disk("/a.csv", file)));
        script.map(|script| assert!(script.at(2.0).steer().abs() <= 1.0)).is_some()
    },
};

/// An input is what a replay's file has packed. It is packed again, with the right checksum.
pub(super) const REPLAY: Reader = Reader {
    name: "replay",
    seeds: || vec![unpacked(DeflateDecoder::new(&RUN.to_bytes()[HEAD..]))],
    damage: mutate_body,
    read: |body| {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| RUN.to_bytes());
        _ = Replay::from_bytes(&[&FILE[..MARK - 4], body].concat());
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::none());
        packer.write_all(body).unwrap();
        let (packed, mut sum) = (packer.finish().unwrap(), flate2::Crc::new());
        sum.update(&packed);
        let words = [(HEAD + packed.len()) as u32, sum.sum()].map(u32::to_le_bytes);
        let file = [&FILE[..MARK], words.as_flattened(), &packed].concat();
        let Ok(replay) = Replay::from_bytes(&file).map(Arc::new) else { return false };
        let Ok(mut race) = replay.race() else { return false };
        _ = replay.verify();
        (0..=4).for_each(|quarter| replay.show(&mut race, replay.ticks() * quarter / 4));
        Outcome::of(&race, Duration::ZERO).to_string().len() > 1
    },
};

/// Likewise for a challenge. An input is also tried as a whole link.
pub(super) const LINK: Reader = Reader {
    name: "link",
    seeds: || {
        let packed = BASE64_URL_SAFE_NO_PAD.decode(&challenge::of(&RUN).unwrap()[2..]).unwrap();
        vec![unpacked(ZlibDecoder::new(&packed[..]))]
    },
    damage: mutate_body,
    read: |body| {
        _ = Link::parse(&String::from_utf8_lossy(body)).map(|link| link.at("chicane:"));
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
        packer.write_all(body).unwrap();
        let text = format!("1.{}", BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap()));
        challenge::prove(&text).map_err(|why| assert!(!why.contains(char::is_control))).is_ok()
    },
};

/// The environment's options on the first line, and then requests.
pub(super) const BOT_LINES: Reader = Reader {
    name: "bot_lines",
    seeds: || {
        let lines = [
            r#"{"track": "pinwheel"}"#,
            r#"{"command": "describe"}"#,
            r#"{"command": "reset", "seed": 3}"#,
            r#"{"command": "step", "action": [0.1, 1]}"#,
            r#"{"command": "expert"}"#,
            r#"{"command": "save"}"#,
            r#"{"command": "replay", "file": "/a.replay"}"#,
        ];
        vec![lines.join("\n").into()]
    },
    damage: |input, rng| {
        static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Options).into());
        let mut lines: Vec<_> = input.split(|&it| it == b'\n').map(<[_]>::to_vec).collect();
        let (line, null) = (if rng.bool() { 0 } else { rng.usize(..lines.len()) }, &Value::Null);
        lines[line] = mutate_any(&lines[line], if line == 0 { &SCHEMA } else { null }, rng);
        lines.join(&b'\n')
    },
    read: |input| {
        // A request can write a replay.
        on_a_disk("/a.replay", &[]);
        let text = String::from_utf8_lossy(input);
        let (options, requests) = text.split_once('\n').unwrap_or((&text, ""));
        let Ok(mut talk) = Options::parse(options).and_then(Conversation::new) else {
            return false;
        };
        requests.lines().filter(|line| talk.answer(line).is_err()).count() == 0
    },
};
