//! The editor's file: what it held when it was last read or written, and what others do to it.

use std::io;
use std::path::{Path, PathBuf};

use chicane_content::watch::Watcher;
use chicane_data::json::Document;
use chicane_data::{Report, printable};
use chicane_system::files;

pub(super) struct Disk {
    path: PathBuf,
    /// The file's text as the editor last knew it, or none if there was no file.
    known: Option<String>,
    /// The text that needs no saving: the file's, or what a new file started from.
    clean: String,
    watcher: Watcher<Document>,
}

impl Disk {
    pub(super) fn new(path: PathBuf, text: &str) -> Self {
        let name = path.display().to_string();
        let watcher = Watcher::new(&path, move |bytes| Document::parse(&name, bytes));
        Self {
            known: files().exists(&path).then(|| text.to_owned()),
            clean: text.to_owned(),
            path,
            watcher,
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file has been there.
    pub(super) fn has_file(&self) -> bool {
        self.known.is_some()
    }

    pub(super) fn name(&self) -> String {
        printable(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    pub(super) fn place(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    pub(super) fn is_saved(&self, text: &str) -> bool {
        self.clean == text
    }

    /// What another program has saved since the last call.
    pub(super) fn outside_change(&self) -> Option<Result<String, Report>> {
        let change = self.watcher.poll()?.map(|document| document.text().to_owned());
        change.as_ref().map_or(true, |text| self.known.as_ref() != Some(text)).then_some(change)
    }

    pub(super) fn accept(&mut self, text: &str) {
        (self.known, self.clean) = (Some(text.to_owned()), text.to_owned());
    }

    /// Has a text count as saved, though it is not.
    pub(super) fn accept_as_clean(&mut self, text: &str) {
        text.clone_into(&mut self.clean);
    }

    /// Whether saving would wipe out something that the editor has not shown.
    pub(super) fn would_overwrite(&self) -> bool {
        let is_known = |document: Document| self.known.as_deref() == Some(document.text());
        files().info(&self.path).is_ok_and(|file| file.length > 0)
            && !Document::read(&self.path).is_ok_and(is_known)
    }

    pub(super) fn save(&mut self, text: &str) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), |folder| files().make_folder(folder))?;
        files().replace(&self.path, text.as_bytes())?;
        self.accept(text);
        Ok(())
    }
}
