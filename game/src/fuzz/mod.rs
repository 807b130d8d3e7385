//! Feeds each reader damaged and outlandish files, and then uses whatever it accepts.
//!
//! A test run tries a few of each, the same every time. With `FUZZ_SECONDS` set, each reader goes
//! on for that long, from `FUZZ_SEED`. A file that causes a panic is saved in the temporary folder.

mod mutate;
mod old_models;
mod readers;
#[allow(dead_code, reason = "the converter's tests use the rest")]
#[path = "../../../engine/legacy/tests/all/samples/mod.rs"]
mod samples;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use fastrand::Rng;
pub(crate) use mutate::{mutate_json, mutate_text};

/// `read` says whether it accepted the file. Some must be accepted and some refused, or little has been tried.
pub(crate) fn fuzz(
    name: &str,
    cases: u64,
    make: impl Fn(&mut Rng) -> Vec<u8>,
    read: impl Fn(&[u8]) -> bool,
) {
    let setting =
        |name| std::env::var(name).ok().map(|it| it.parse::<u64>().expect("a whole number"));
    let (first, length) =
        (setting("FUZZ_SEED").unwrap_or(0) << 32, setting("FUZZ_SECONDS").map(Duration::from_secs));
    let (began, mut counts, mut slowest, mut failures) =
        (Instant::now(), [0; 2], (Duration::ZERO, Vec::new()), Vec::new());
    let save = |label: &str, file: &[u8]| {
        let path = std::env::temp_dir().join(format!("chicane-fuzz-{name}-{label}"));
        std::fs::write(&path, file).map(|()| path).unwrap()
    };
    for case in 0.. {
        // A few cases may all go one way by chance.
        let wanted = if counts.contains(&0) { 4 * cases } else { cases };
        if case >= wanted && length.is_none_or(|it| began.elapsed() >= it) {
            break;
        }
        let (file, case_began) = (make(&mut Rng::with_seed(first + case)), Instant::now());
        // A hang or an abort leaves this behind.
        let current = length.map(|_| save("current", &file));
        match catch_unwind(AssertUnwindSafe(|| read(&file))) {
            Ok(is_accepted) => counts[usize::from(is_accepted)] += 1,
            Err(_) => failures.push(save(&(first + case).to_string(), &file)),
        }
        slowest = slowest.max((case_began.elapsed(), file));
        current.map(std::fs::remove_file);
    }
    if length.is_some() {
        let ([refused, accepted], file) = (counts, save("slowest", &slowest.1));
        println!("{name}: {refused} refused, {accepted} accepted; {file:?} took {:.1?}", slowest.0);
    }
    assert!(failures.is_empty(), "these caused a panic: {failures:?}");
    assert!(counts.iter().all(|&it| it > 0), "{name}: {counts:?} refused and accepted");
}
