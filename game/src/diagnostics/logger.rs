//! The logger: one line a record, to the log file and wherever else a command asks.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use chicane_content::paths;
use chicane_data::printable;
use chicane_system::console::{self, SHOWN};
use log::{LevelFilter, Log, Metadata, Record};

use super::identity;

/// The variable that sets the level: `off`, `error`, `warn`, `info`, `debug` or `trace`.
const LEVEL: &str = "CHICANE_LOG";
/// At this many bytes the log becomes the old log, and a new one begins.
pub(super) const LARGEST: u64 = 1 << 20;
/// So many lines are kept for a crash report.
const RECENT: usize = 40;

static SINKS: Mutex<Sinks> =
    Mutex::new(Sinks { own: None, named: None, to_stderr: false, recent: VecDeque::new() });

struct Sinks {
    own: Option<RollingFile>,
    named: Option<File>,
    to_stderr: bool,
    recent: VecDeque<String>,
}

fn sinks() -> MutexGuard<'static, Sinks> {
    SINKS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn init() {
    sinks().own = paths::user_data("chicane.log").map(RollingFile::new);
    _ = log::set_logger(&Logger);
    log::set_max_level(LevelFilter::Info);
    match std::env::var(LEVEL).ok().filter(|it| !it.is_empty()).map(|it| it.trim().parse()) {
        Some(Ok(level)) => log::set_max_level(level),
        Some(Err(_)) => {
            console::warn(format_args!("{LEVEL} is not off, error, warn, info, debug or trace"))
        }
        None => {}
    }
}

/// From now on, the log goes to standard error too.
pub(crate) fn log_to_stderr() {
    sinks().to_stderr = true;
}

/// From now on, the log is added to this file too.
pub(crate) fn log_to_file(path: &Path) -> io::Result<()> {
    sinks().named = Some(appending(path)?);
    Ok(())
}

/// The last lines, unless it was the logger that panicked.
pub(super) fn recent() -> String {
    SINKS.try_lock().map(|it| it.recent.iter().map(String::as_str).collect()).unwrap_or_default()
}

fn appending(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

struct Logger;

impl Log for Logger {
    /// Other crates log an error for each stray packet or odd tag, so they are heard only at `trace`.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("chicane") || log::max_level() == LevelFilter::Trace
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let line = line(record.level(), &record.args().to_string());
        let Sinks { own, named, to_stderr, recent } = &mut *sinks();
        // A log that cannot be written must not stop the game.
        _ = own.as_mut().map(|file| file.add(&line));
        _ = named.as_mut().map(|file| file.write_all(line.as_bytes()));
        if *to_stderr && record.target() != SHOWN {
            _ = io::stderr().write_all(line.as_bytes());
        }
        if recent.len() == RECENT {
            recent.pop_front();
        }
        recent.push_back(line);
    }

    fn flush(&self) {}
}

/// No text that a user or a stranger gave can forge a second line.
pub(super) fn line(level: log::Level, message: &str) -> String {
    let time = humantime::format_rfc3339_millis(SystemTime::now());
    format!("{time} {level:5} {}\n", printable(message))
}

/// A file that is made when it is first needed, and never grows far beyond [`LARGEST`].
///
/// No crate does as well: `file-rotate` panics if the folder cannot be made, and `rolling-file`
/// makes the file even for a command that logs nothing.
pub(super) struct RollingFile {
    path: PathBuf,
    file: Option<File>,
}

impl RollingFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, file: None }
    }

    pub(super) fn add(&mut self, text: &str) -> io::Result<()> {
        if self.path.metadata().is_ok_and(|it| it.len() >= LARGEST) {
            self.file = None;
            fs::rename(&self.path, self.path.with_extension("old.log"))?;
        }
        let file = match &mut self.file {
            Some(file) => file,
            closed => {
                self.path.parent().map(fs::create_dir_all).transpose()?;
                let file = closed.insert(appending(&self.path)?);
                file.write_all(line(log::Level::Info, &identity()).as_bytes())?;
                file
            }
        };
        file.write_all(text.as_bytes())
    }
}
