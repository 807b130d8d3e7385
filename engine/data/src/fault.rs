//! What is wrong with a file, where, and how to mend it.
//!
//! `annotate-snippets` is not used: editors and scripts read `file:line:column: message`, and it
//! puts the place before the message only in its short form, which has no excerpt and no help.

use std::fmt;
use std::ops::Range;

use glam::Vec3;
use serde::Serialize;

use crate::text::printable;

/// Characters of a long line that are shown on each side of a fault's start.
const CONTEXT: usize = 110;

/// Whether a fault stops a file from being used. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file works, but probably not as its author meant.
    Warning,
}

/// A fault in a value, not yet tied to a line. [`crate::json::Document::report`] does that.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Whether it stops the file from being used.
    pub severity: Severity,
    /// The field, such as `road.points[3].x`. Empty for the whole file.
    pub path: String,
    pub(crate) message: String,
    /// A way to mend it; may be empty.
    pub(crate) help: String,
    /// Where it is in the world, if anywhere.
    pub(crate) position: Option<Vec3>,
    /// Whether the key is at fault, and not its value.
    pub(crate) in_key: bool,
}

impl Finding {
    /// A fault at `path` that stops the file from being used.
    pub fn error(path: impl Into<String>, message: impl Into<String>) -> Self {
        let (path, message, help) = (path.into(), message.into(), String::new());
        Self { severity: Severity::Error, path, message, help, position: None, in_key: false }
    }

    /// A fault at `path` that leaves the file usable.
    pub fn warning(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(path, message) }
    }

    /// With a way to mend it, which is printed on a line of its own.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// With the point of the world that it concerns, in metres, for an editor to mark.
    pub fn at(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }
}

/// A fault at its place in a file. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    /// Whether it stops the file from being used.
    pub severity: Severity,
    /// From 1. It is 1 for a fault of the file as a whole.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The cause. It is safe to print.
    pub message: String,
    /// A way to mend it; may be empty. It is safe to print.
    pub help: String,
    /// Where it is in the world, if anywhere.
    #[serde(skip)]
    pub position: Option<Vec3>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
}

/// The part of a line that is printed under a message.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    text: String,
    /// In characters.
    underlined: Range<usize>,
}

impl Fault {
    /// Ties a finding to a range of bytes in `text`.
    pub fn in_text(text: &str, span: Range<usize>, finding: Finding) -> Self {
        let start = text.floor_char_boundary(span.start);
        // One character at a time is found many times quicker, which counts in a line of 30 MB.
        let (before, after) = text.split_at(start);
        let line_start = before.rfind('\n').max(before.rfind('\r')).map_or(0, |at| at + 1);
        let ends = [after.find('\n'), after.find('\r')].into_iter().flatten();
        let line_end = start + ends.min().unwrap_or(after.len());
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        let column = text[line_start..start].chars().count();
        let (hidden, shown) = (column.saturating_sub(CONTEXT), column.min(CONTEXT));
        let line = String::from_iter(
            text[line_start..line_end].chars().skip(hidden).take(shown + CONTEXT),
        );
        let width = text[start..end].chars().take(CONTEXT).count().max(1);
        let newline = if text.contains('\n') { '\n' } else { '\r' };
        let excerpt = Excerpt { text: printable(&line), underlined: shown..shown + width };
        Self {
            line: before.matches(newline).count() + 1,
            column: column + 1,
            excerpt: Some(Box::new(excerpt)),
            ..finding.into()
        }
    }
}

/// A fault in the file as a whole.
impl From<Finding> for Fault {
    fn from(Finding { severity, message, help, position, .. }: Finding) -> Self {
        let (message, help) = (printable(&message), printable(&help));
        Self { severity, line: 1, column: 1, message, help, position, excerpt: None }
    }
}

/// Every fault of one file. It prints as a compiler's messages do.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The file's name or path, as messages give it.
    pub file: String,
    /// In the order of their lines.
    pub faults: Vec<Fault>,
}

impl Report {
    /// The file's name and its first error, in one line.
    pub fn summary(&self) -> String {
        let name = std::path::Path::new(&self.file).file_name().unwrap_or_default();
        let name = printable(&name.to_string_lossy());
        let error = self.faults.iter().find(|fault| fault.severity == Severity::Error);
        error.map_or(name.clone(), |fault| match fault.excerpt {
            Some(_) => format!("{name}, line {}: {}", fault.line, fault.message),
            None => format!("{name}: {}", fault.message),
        })
    }

    /// A report of one fault.
    pub fn of(file: &str, fault: impl Into<Fault>) -> Self {
        Self { file: file.to_owned(), faults: vec![fault.into()] }
    }

    /// Whether any fault is worse than a warning.
    pub fn has_errors(&self) -> bool {
        self.faults.iter().any(|fault| fault.severity == Severity::Error)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults.iter().enumerate() {
            let Fault { line, column, message, help, .. } = fault;
            write!(out, "{}{}", if index > 0 { "\n" } else { "" }, printable(&self.file))?;
            if fault.excerpt.is_some() {
                write!(out, ":{line}:{column}")?;
            }
            let label = if fault.severity == Severity::Warning { "warning: " } else { "" };
            write!(out, ": {label}{message}")?;
            if let Some(Excerpt { text, underlined }) = fault.excerpt.as_deref() {
                let (indent, marks) = (" ".repeat(underlined.start), "^".repeat(underlined.len()));
                write!(out, "\n{line:>5} | {text}\n      | {indent}{marks}")?;
            }
            if !help.is_empty() {
                write!(out, "\n      = help: {help}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Report {}
