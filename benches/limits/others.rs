//! The limits of flags, and of the other files.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::{Limit, MIB};

const CHECK: &str = "check file.json";
const CONVERT: &str = "import file.iqe -o out.glb";

/// A shipped file, with so many copies of the first item in a list.
fn repeating(file: &str, key: &str, count: f64) -> Vec<u8> {
    let mut file: Value = serde_json::from_str(file).expect("it is shipped");
    let copy = |number| {
        let mut item = file[key][0].clone();
        item["name"] = format!("No. {number}").into();
        item
    };
    file[key] = (0..count as usize).map(copy).collect();
    file.to_string().into()
}

/// A car, with so many more files of so many bytes.
fn pack(count: f64, bytes: f64) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let car =
        ("car.json".to_owned(), json!({ "format": 1, "name": "Van", "base": "hatch" }).to_string());
    let others = (0..count as usize).map(|number| (number.to_string(), " ".repeat(bytes as usize)));
    for (name, text) in [car].into_iter().chain(others) {
        zip.start_file(name, SimpleFileOptions::default()).expect("it is in memory");
        zip.write_all(text.as_bytes()).expect("it is in memory");
    }
    zip.finish().expect("it is in memory").into_inner()
}

/// An IQE of one triangle, with so many more lines.
fn figure(count: f64, line: fn(i32) -> String) -> Vec<u8> {
    let lines: String = (0..count as i32).map(line).collect();
    format!("# Inter-Quake Export\n{lines}mesh a\nvp 0 0 0\nvp 1 0 0\nvp 0 1 0\nfm 0 1 2\n").into()
}

pub(crate) const LIMITS: &[Limit<Vec<u8>>] = &[
    ("cars", [20.0, 21.0], "sim --cars N --seconds 9", |_| Vec::new()),
    ("laps", [999.0, 1000.0], "sim --laps N --seconds 9", |_| Vec::new()),
    ("seconds", [86_400.0, 86_401.0], "sim --laps 999 --seconds N --record out.replay", |_| {
        Vec::new()
    }),
    ("picture", [8192.0, 8193.0], "shot -o out.png --size NxN", |_| Vec::new()),
    ("cup, events", [6.0, 7.0], CHECK, |n| repeating(chicane_assets::CUPS[1].1, "events", n)),
    ("rivals", [19.0, 20.0], CHECK, |n| repeating(chicane_assets::RIVALS, "rivals", n)),
    ("language, file", [MIB, MIB + 1.0], "check it.ftl", |n| {
        format!("#{}\nword-on = Acceso", "-".repeat(n as usize - 18)).into()
    }),
    ("language, message", [4000.0, 4001.0], "check it.ftl", |n| {
        format!("word-on = {}", "a".repeat(n as usize - 10)).into()
    }),
    ("language, brackets", [60.0, 61.0], "check it.ftl", |n| {
        format!("word-on = {}", "(".repeat(n as usize)).into()
    }),
    ("pack, entries", [10_000.0, 10_001.0], "check file.chicane", |n| pack(n - 1.0, 1.0)),
    ("pack, a file", [256.0 * MIB, 256.0 * MIB + 1.0], "check file.chicane", |n| pack(1.0, n)),
    ("pack, all files", [511.0, 513.0], "check file.chicane", |n| pack(n, MIB)),
    ("old model, joints", [4096.0, 4097.0], CONVERT, |n| {
        figure(n, |it| format!("joint j{it} -1\npq 0 0 0 0 0 0 1\n"))
    }),
    ("old model, depth", [190.0, 192.0], CONVERT, |n| {
        figure(n, |it| format!("joint j{it} {}\npq 0 0 0 0 0 0 1\n", it - 1))
    }),
];
