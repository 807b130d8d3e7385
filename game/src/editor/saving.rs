//! Saving, loading what others save, and keeping unsaved work against a crash.

use chicane_content::tr;

use super::disk::Disk;
use super::question::Question;
use super::{Command, Editor, Exit, opening};

impl Editor {
    pub(super) fn is_saved(&self) -> bool {
        self.disk.is_saved(self.document.text())
    }

    /// Asks first if that would replace another program's changes. Returns whether it saved.
    pub(super) fn save_unless_changed(&mut self) -> bool {
        self.name_file();
        if self.disk.would_overwrite() {
            self.question = Some(Question::Overwrite);
            return false;
        }
        self.save()
    }

    /// A file whose name the editor made up takes that of its track, when it is first saved.
    fn name_file(&mut self) {
        let name = self.document.get("name").as_str().filter(|it| *it != tr!("editor-new-track"));
        let folder =
            self.disk.path().parent().filter(|_| self.is_untitled && !self.disk.has_file());
        if let Some(path) = folder.zip(name).and_then(|(it, name)| opening::free_path(it, name)) {
            self.scratch.move_to(&path);
            self.disk = Disk::new(path, "");
        }
    }

    pub(super) fn save(&mut self) -> bool {
        let (saved, file) = (self.disk.save(self.document.text()), self.disk.place());
        self.status = match &saved {
            Ok(()) => tr!("editor-saved", file = file),
            Err(error) => tr!("editor-not-saved", why = error.to_string(), file = file),
        };
        saved.is_ok()
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Command {
        self.scratch.forget_unsaved();
        // A frame may yet be drawn, and must find nothing to keep.
        self.disk.accept_as_clean(self.document.text());
        Command::Leave(exit)
    }

    /// Brings the copy of the unsaved work up to date.
    pub(super) fn keep_for_recovery(&mut self) {
        if self.drag.is_some() || matches!(self.question, Some(Question::Recover(_))) {
            return;
        }
        if self.is_saved() {
            self.scratch.forget_unsaved();
        } else if let Some(error) = self.scratch.keep_unsaved(self.document.text()) {
            self.show_status(tr!("editor-no-recovery", why = error.to_string()));
        }
    }

    pub(super) fn poll_disk(&mut self) -> bool {
        // A question now would take the next letter of a text for its answer.
        if self.entry.is_some() || matches!(self.question, Some(Question::Recover(_))) {
            return false;
        }
        match self.disk.outside_change() {
            None => return self.document.take_saved_models(),
            Some(Ok(text)) if self.is_saved() || text == self.document.text() => {
                self.load_outside_change(&text);
            }
            Some(Ok(text)) => {
                self.release();
                self.question = Some(Question::Conflict(text));
            }
            Some(Err(report)) => {
                let why = report.to_string().lines().next().unwrap_or_default().to_owned();
                self.status = tr!("editor-not-loaded", why = why);
            }
        }
        true
    }

    pub(super) fn load_outside_change(&mut self, text: &str) {
        self.release();
        self.document.set_text(text);
        self.document.commit();
        self.disk.accept(text);
        self.status = tr!("editor-loaded", file = self.disk.name());
    }
}
