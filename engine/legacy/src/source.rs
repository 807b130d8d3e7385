//! What a reader has to hand: the files beside the model, its budget, and a place for notes.

use std::sync::Arc;

use chicane_data::{Folder, printable, quoted};

use crate::error::{Result, at, ensure, fault};
use crate::limits::Budget;

/// Of the files of one kind beside a model, only so many are looked into.
const MOST_COMPANIONS: usize = 512;
const MOST_NOTES: usize = 40;

pub(crate) struct Source<'a> {
    folder: &'a Folder,
    /// Empty, or ending in a slash.
    directory: &'a str,
    /// The model's own name, without its directory.
    pub(crate) name: &'a str,
    /// The skin that was asked for, until a reader takes it.
    pub(crate) skin: Option<&'a str>,
    pub(crate) budget: Budget,
    notes: Vec<String>,
}

/// A file's name without its ending.
pub(crate) fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl<'a> Source<'a> {
    pub(crate) fn open(
        folder: &'a Folder,
        path: &'a str,
        skin: Option<&'a str>,
    ) -> Result<(Self, Arc<[u8]>)> {
        let bytes = folder.read(path).map_err(|cause| fault(format_args!("the file {cause}")))?;
        ensure!(!bytes.is_empty(), "the file is empty");
        let (directory, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let (budget, notes) = Default::default();
        Ok((Self { folder, directory, name, skin, budget, notes }, bytes))
    }

    pub(crate) fn stem(&self) -> &'a str {
        stem_of(self.name)
    }

    /// A file beside the model, which may prove to be no part of it.
    pub(crate) fn peek(&self, name: &str) -> Result<Arc<[u8]>> {
        let found = self.folder.peek(&format!("{}{name}", self.directory));
        found.map_err(|cause| fault(format_args!("{} {cause}", quoted(name))))
    }

    /// Counts a file as a part of the model, so that it travels with it.
    pub(crate) fn keep(&self, name: &str) {
        let _ = self.folder.read(&format!("{}{name}", self.directory));
    }

    /// Reads a file that the model cannot do without. Its faults bear its name.
    pub(crate) fn companion<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self, &[u8]) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.peek(name)?;
        let content = read(self, &bytes).map_err(at(format_args!("in {}", quoted(name))))?;
        self.keep(name);
        Ok(content)
    }

    /// The files with this ending beside the model: the one named `stem` first, and then in order.
    pub(crate) fn beside(&self, stem: &str, ending: &str) -> Vec<String> {
        // A watcher of the folder then notices when that one is added.
        let _ = self.peek(&format!("{stem}.{ending}"));
        let mut names = self.folder.list(self.directory);
        names.retain(|name| {
            name.rsplit_once('.').is_some_and(|it| it.1.eq_ignore_ascii_case(ending))
        });
        names.sort_by_key(|name| !stem_of(name).eq_ignore_ascii_case(stem));
        names.truncate(MOST_COMPANIONS);
        names
    }

    /// Reads a file that may be another model's, in which case `read` gives nothing. A fault in it
    /// refuses the model if it `is_own`, and is otherwise only noted.
    pub(crate) fn neighbour<T>(
        &mut self,
        name: &str,
        is_own: bool,
        read: impl FnOnce(&mut Self, &[u8]) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (before, place) = (self.budget.clone(), at(format!("in {}", quoted(name))));
        match self.peek(name).and_then(|bytes| read(self, &bytes).map_err(place)) {
            Ok(Some(content)) => {
                self.keep(name);
                return Ok(Some(content));
            }
            Ok(None) => {}
            Err(cause) if is_own => return Err(cause),
            Err(cause) => self.note(format!("a file beside it is left out: {cause}")),
        }
        self.budget = before;
        Ok(None)
    }

    pub(crate) fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(printable(&note));
        }
    }

    pub(crate) fn into_notes(self) -> Vec<String> {
        self.notes
    }
}
