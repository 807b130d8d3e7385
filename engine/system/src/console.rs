//! Messages that go both to standard error and to the log.

use std::fmt::Display;
use std::io::Write;

use log::Level;

/// The log target of a record that standard error has been given already.
pub const SHOWN: &str = "chicane";

/// Says something that needs no action.
pub fn note(message: impl Display) {
    say(Level::Info, "note", &message);
}

/// Says that something was left out or replaced.
pub fn warn(message: impl Display) {
    say(Level::Warn, "warning", &message);
}

/// Says why a command failed.
pub fn error(message: impl Display) {
    say(Level::Error, "error", &message);
}

fn say(level: Level, word: &str, message: &dyn Display) {
    log::log!(target: SHOWN, level, "{message}");
    // With standard error closed, there is nowhere to say so.
    _ = writeln!(std::io::stderr(), "{word}: {message}");
}
