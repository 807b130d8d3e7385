//! Tries each stated limit from just inside and just outside: `cargo bench --bench limits [-- WORD]`, on Linux.
//!
//! Inside, the command must succeed, and outside it must be refused. Each runs with its memory and
//! its time on the CPU capped. The other limits of models, and those of links and of the network, are
//! tried by their tests.

mod others;
mod tracks;
#[path = "../support/usage.rs"]
mod usage;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Of address space, in KiB, and of CPU time, in seconds.
const CAPS: &str = "ulimit -v 4000000; ulimit -t 240";
const MIB: f64 = 1_048_576.0;

/// Its name, a figure inside it and one outside, the command with `N` for the figure, and the file.
type Limit<File> = (&'static str, [f64; 2], &'static str, fn(f64) -> File);

/// Returns the exit status, the wall time and the peak memory in MB, and what it said.
fn run(command: &str, file: &[u8]) -> (Option<i32>, Duration, f64, String) {
    let home = tempfile::tempdir().expect("a temporary folder");
    // The file is what the command is first given.
    let name = command.split(' ').nth(1).unwrap_or_default();
    let said = home.path().join("said");
    std::fs::write(home.path().join(name), file).expect("room for the file");
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &format!(r#"{CAPS}; exec "$0" {command} 2>said"#),
        env!("CARGO_BIN_EXE_chicane"),
    ]);
    shell.current_dir(&home).env("CHICANE_HOME", home.path()).stdout(Stdio::null());
    let (mut child, began, mut peak) = (shell.spawn().expect("a shell"), Instant::now(), 0.0_f64);
    while child.try_wait().expect("it was started").is_none() {
        peak = peak.max(usage::of(child.id()).peak_mb);
        std::thread::sleep(Duration::from_millis(5));
    }
    (
        child.wait().ok().and_then(|it| it.code()),
        began.elapsed(),
        peak,
        std::fs::read_to_string(said).unwrap_or_default(),
    )
}

fn main() {
    assert!(are_all_right(tracks::LIMITS) & are_all_right(others::LIMITS));
}

fn are_all_right<File: AsRef<[u8]>>(limits: &[Limit<File>]) -> bool {
    let word = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let mut are_all_right = true;
    for (name, figures, command, file) in limits.iter().filter(|it| it.0.contains(&word)) {
        for (figure, is_inside) in figures.iter().zip([true, false]) {
            let (status, time, memory, said) =
                run(&command.replace('N', &figure.to_string()), file(*figure).as_ref());
            let is_right =
                if is_inside { status == Some(0) } else { matches!(status, Some(1 | 2)) };
            let said =
                said.lines().find(|it| it.contains("error") || !is_right).unwrap_or_default();
            let (verdict, seconds) = (if is_right { "ok" } else { "WRONG" }, time.as_secs_f64());
            println!(
                "{name:<19}{figure:>9} {verdict:<5}{seconds:>6.1} s{memory:>6.0} MB  {said:.110}"
            );
            are_all_right &= is_right;
        }
    }
    are_all_right
}
