//! A lenient reader for JSON that people write, for any type with a schema.
//!
//! It takes byte-order marks, UTF-16, comments and trailing commas, and reports every misspelt
//! key, wrong type and value out of range at once, each at its line and column.

mod conform;
mod edit;
mod foreign;
mod limits;
mod synonyms;
mod syntax;
mod write;

use std::io::Read;
use std::path::Path;

use chicane_system::files;
pub use edit::Edit;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use write::{number, to_text};

use crate::{Fault, Finding, Report, decode_text};

/// The largest file that is read, in bytes: several times a list of 100,000 small objects.
const LARGEST_FILE: u64 = 64 << 20;
/// Faults beyond this many are counted, not listed.
const MOST_FAULTS: usize = 100;
/// Finding a line reads the whole text, so a large file lists fewer: this many bytes' worth.
const MOST_SEARCHED: usize = 200 << 20;

/// Reads a file that a person named, refusing folders and absurd sizes.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Report> {
    let refuse = |why| Report::of(&path.display().to_string(), Finding::error("", why));
    let mut bytes = Vec::new();
    files()
        .open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read the file: {error}")))?;
    check_size(&path.display().to_string(), &bytes).map(|()| bytes)
}

/// Refuses contents that [`read_file`] would find too large. `file` names them in the message.
pub fn check_size(file: &str, bytes: &[u8]) -> Result<(), Report> {
    if bytes.len() as u64 <= LARGEST_FILE {
        return Ok(());
    }
    let message = format!("the file is over the limit of {} MB", LARGEST_FILE >> 20);
    let what = foreign::identify("", bytes).map(|found| found.message).unwrap_or_default();
    Err(Report::of(file, Finding::error("", message).help(what)))
}

/// A JSON file whose syntax is sound.
#[derive(Clone, Debug)]
pub struct Document {
    file: String,
    text: String,
    value: Value,
    repeated_keys: Vec<Fault>,
}

impl Document {
    /// Decodes the bytes and checks their syntax. `file` names the text in messages.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        Self::parse_expecting(file, bytes, &|_| true)
    }

    /// Likewise, but a flood of keys that are not known is refused before it is parsed, which
    /// would take gigabytes. `is_known` is only asked about a file of thousands of keys.
    pub fn parse_expecting(
        file: &str,
        bytes: &[u8],
        is_known: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Report> {
        let text = decode_text(bytes);
        let tree = limits::check(&text, is_known).and_then(|()| syntax::parse(&text)).map_err(
            |fault| Report::of(file, foreign::identify(file, bytes).map_or(fault, Fault::from)),
        )?;
        let mut repeated_keys = Vec::new();
        let value = syntax::to_value(&text, &tree, &mut repeated_keys);
        Ok(Self { file: file.to_owned(), text, value, repeated_keys })
    }

    /// Reads and parses a file, whose path names it in messages.
    pub fn read(path: &Path) -> Result<Self, Report> {
        Self::parse(&path.display().to_string(), &read_file(path)?)
    }

    /// The decoded text, with its comments and layout.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The parsed value, not yet held to any schema.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The document with each key of `defaults` that it lacks, at any depth. Its text is the same.
    #[must_use]
    pub fn over(&self, defaults: &Value) -> Self {
        fn fill(value: &mut Value, defaults: &Value) {
            let (Some(own), Some(defaults)) = (value.as_object_mut(), defaults.as_object()) else {
                return;
            };
            for (key, default) in defaults {
                fill(own.entry(key).or_insert_with(|| default.clone()), default);
            }
        }
        let mut filled = self.clone();
        fill(&mut filled.value, defaults);
        filled
    }

    /// The document as a `T`, or everything in it that breaks `T`'s schema.
    pub fn decode<T: DeserializeOwned + JsonSchema>(&self) -> Result<T, Report> {
        let (decoded, findings) = self.salvage();
        let report = self.report(findings);
        decoded.filter(|_| !report.has_errors()).ok_or(report)
    }

    /// As much of a `T` as can be made out, so that further checks can run, and what was wrong.
    pub fn salvage<T: DeserializeOwned + JsonSchema>(&self) -> (Option<T>, Vec<Finding>) {
        let mut value = self.value.clone();
        if let Some(object) = value.as_object_mut() {
            object.shift_remove("$schema");
        }
        let mut findings = conform::repair(&mut value, schemars::schema_for!(T).as_value());
        let decoded = serde_path_to_error::deserialize(value).map_err(|error| {
            if findings.is_empty() {
                findings.push(Finding::error(error.path().to_string(), error.inner().to_string()));
            }
        });
        (decoded.ok(), findings)
    }

    /// Gives each finding its line and column. A path that is not in the file leads to the
    /// nearest enclosing value that is.
    pub fn report(&self, mut findings: Vec<Finding>) -> Report {
        let mut faults = self.repeated_keys.clone();
        findings.sort_by_key(|finding| finding.severity);
        let most = (MOST_SEARCHED / self.text.len().max(1)).clamp(1, MOST_FAULTS);
        let unlisted = findings.split_off(findings.len().min(most));
        if !findings.is_empty()
            && let Ok(tree) = syntax::parse(&self.text)
        {
            faults.extend(findings.into_iter().map(|finding| {
                let span = syntax::span(&tree, &finding.path, finding.in_key);
                Fault::in_text(&self.text, span, finding)
            }));
        }
        faults.sort_by_key(|fault| (fault.line, fault.column));
        if let Some(worst) = unlisted.first() {
            let more = Finding::error("", format!("and {} more", unlisted.len()));
            faults.push(Finding { severity: worst.severity, ..more }.into());
        }
        Report { file: self.file.clone(), faults }
    }
}
