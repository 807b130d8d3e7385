//! What every reader of Chicane's files shares: lenient [`json`] and CSV [`table`]s, a [`Report`] of
//! faults at their lines and columns, the decoding of text, and a [`Folder`] of files.
//!
//! ```
//! use chicane_data::json::Document;
//!
//! let document = Document::parse("laps.json", b"[1, 2, \"3\"] // a comment").unwrap();
//! let report = document.decode::<Vec<u32>>().unwrap_err();
//! assert_eq!((report.faults[0].line, report.faults[0].column), (1, 8));
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod fault;
mod folder;
pub mod json;
pub mod table;
mod text;

pub use fault::{Fault, Finding, Report, Severity};
pub use folder::{Files, Folder, FolderError};
pub use text::{close_name, decode_text, nearest_name, printable, quoted};
