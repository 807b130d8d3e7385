//! What a panic leaves behind.

use std::backtrace::Backtrace;
use std::fs;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::SystemTime;

use chicane_content::paths;
use chicane_data::printable;
use chicane_system::{is_catching_panic, set_crash_sink};

use super::{identity, logger};

/// The folder of the first panic's report. Later panics mostly follow from that one.
static FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();

pub(super) fn init() {
    set_crash_sink(keep_replay);
    panic::set_hook(Box::new(|panic| {
        if is_catching_panic() || FOLDER.get().is_some() {
            log::error!("{panic}");
        } else {
            FOLDER.get_or_init(|| report(panic));
        }
    }));
}

/// Adds the replay of the race that was under way to the report.
fn keep_replay(bytes: &[u8]) {
    let Some(Some(folder)) = FOLDER.get() else { return };
    let path = folder.join("race.replay");
    if fs::write(&path, bytes).is_ok() {
        _ = writeln!(io::stderr(), "The race so far is in {}", path.display());
    }
}

fn report(panic: &PanicHookInfo) -> Option<PathBuf> {
    let (thread, time) =
        (std::thread::current(), humantime::format_rfc3339_seconds(SystemTime::now()));
    let message = printable(panic.payload_as_str().unwrap_or("no message"));
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let text = format!(
        "{}\nTime: {time}\nSystem: {}\nThread: {}\nPlace: {place}\nMessage: {message}\n\nBacktrace:\n{}\nLog:\n{}",
        printable(&identity()),
        system(),
        thread.name().unwrap_or("unnamed"),
        Backtrace::force_capture(),
        logger::recent(),
    );
    let name = format!("{time}-{}", std::process::id()).replace(':', "");
    let places = [
        paths::user_data("crashes").map(|it| it.join(&name)),
        Some(std::env::temp_dir().join(format!("chicane-crash-{name}"))),
    ];
    let folder = places.into_iter().flatten().find(|folder| {
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(folder.join("report.txt"), &text))
            .is_ok()
    });
    let whereabouts = folder
        .as_ref()
        .map_or(format!("No report could be saved, so here it is:\n{text}"), |folder| {
            format!("The report is in {}", folder.join("report.txt").display())
        });
    _ = writeln!(
        io::stderr(),
        "Chicane has crashed, through a fault of its own: {message}\n{whereabouts}"
    );
    folder
}

/// As much as the system says without being asked through its own libraries.
fn system() -> String {
    let field = |file: &str, key: &str| {
        let text = fs::read_to_string(file).ok()?;
        let value = text.lines().find_map(|line| line.strip_prefix(key))?;
        Some(value.trim_matches(|it: char| it.is_whitespace() || ":=\"".contains(it)).to_owned())
    };
    let facts = [
        field("/etc/os-release", "PRETTY_NAME").or_else(|| Some(std::env::consts::OS.to_owned())),
        field("/proc/sys/kernel/osrelease", "").map(|it| format!("kernel {it}")),
        field("/proc/cpuinfo", "model name").or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok()),
        std::thread::available_parallelism().ok().map(|it| format!("{it} cores")),
        field("/proc/meminfo", "MemTotal").map(|it| format!("{it} of memory")),
        std::env::var("XDG_SESSION_TYPE").ok(),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
