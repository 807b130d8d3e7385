//! The log and crash reports of the native program. They must work when all else has failed, so
//! they go to the operating system directly.

#![allow(clippy::disallowed_methods)]

mod crash;
mod logger;
#[cfg(test)]
mod tests;

use std::io::Write;

use chicane_data::Report;
use chicane_system::console::SHOWN;
pub(crate) use logger::{log_to_file, log_to_stderr};

/// Call this first.
pub(crate) fn init() {
    logger::init();
    crash::init();
}

/// For a file that may hold a secret. Its lines are quoted on standard error, and not in the log.
pub(crate) fn error_in_private_file(report: &Report) {
    log::error!(target: SHOWN, "{}", report.summary());
    _ = writeln!(std::io::stderr(), "error: {report}");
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
