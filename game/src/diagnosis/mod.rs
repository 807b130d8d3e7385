//! What the program says of itself: its log, its messages, its progress, and the report of a crash.

mod crash;
mod journal;
mod progress;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::Write;

use chicane_tracks::Report;
use log::Level;

pub(crate) use chicane_engine::platform::contained;
pub(crate) use crash::keep_replay;
pub(crate) use journal::{log_to_file, log_to_stderr};
pub(crate) use progress::Progress;

/// The target of a record that the terminal has been shown already.
const SHOWN: &str = "chicane";

/// Call this first.
pub(crate) fn begin() {
    journal::begin();
    crash::begin();
}

/// These three go to standard error and to the log.
pub(crate) fn note(message: impl Display) {
    say(Level::Info, "note", &message);
}

pub(crate) fn warn(message: impl Display) {
    say(Level::Warn, "warning", &message);
}

pub(crate) fn error(message: impl Display) {
    say(Level::Error, "error", &message);
}

/// For a file that may hold a secret. Its lines are quoted on standard error, and not in the log.
pub(crate) fn error_in_private_file(report: &Report) {
    log::error!(target: SHOWN, "{}", report.summary());
    _ = writeln!(std::io::stderr(), "error: {report}");
}

fn say(level: Level, word: &str, message: &dyn Display) {
    log::log!(target: SHOWN, level, "{message}");
    // With standard error closed, there is nowhere to say so.
    _ = writeln!(std::io::stderr(), "{word}: {message}");
}

/// The version, the system and the command line.
fn identity() -> String {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
    let words = without_passwords(arguments).join(" ");
    format!("chicane {} on {os} {arch}: chicane {words}", env!("CARGO_PKG_VERSION"))
}

/// A log or a report is made to be sent to someone.
fn without_passwords(mut arguments: Vec<String>) -> Vec<String> {
    let mut is_secret = false;
    for argument in &mut arguments {
        if std::mem::replace(&mut is_secret, argument == "--password") {
            "***".clone_into(argument);
        } else if argument.starts_with("--password=") {
            "--password=***".clone_into(argument);
        }
    }
    arguments
}
