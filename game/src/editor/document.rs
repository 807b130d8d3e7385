//! The track being edited. Its text is the only state, so what is saved is what was loaded, with
//! the edits and nothing else.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use chicane_content::watch::WatchedFolder;
use chicane_data::json::{Document, Edit};

use super::anchoring::{self, Renumbering};
use super::version::Version;

/// One step of history: at byte `at`, `old` became `new`.
struct Splice {
    at: usize,
    old: String,
    new: String,
}

impl Splice {
    fn between(old: &str, new: &str) -> Self {
        let same = |pair: &(char, char)| pair.0 == pair.1;
        let bytes = |pair: (char, char)| pair.0.len_utf8();
        let at: usize = old.chars().zip(new.chars()).take_while(same).map(bytes).sum();
        let (old, new) = (&old[at..], &new[at..]);
        let tail: usize =
            old.chars().rev().zip(new.chars().rev()).take_while(same).map(bytes).sum();
        Self {
            at,
            old: old[..old.len() - tail].to_owned(),
            new: new[..new.len() - tail].to_owned(),
        }
    }
}

/// It reads as its present version.
pub(super) struct TrackDocument {
    present: Arc<Version>,
    beside: WatchedFolder,
    /// The text at the end of the last step of history.
    committed: String,
    done: Vec<Splice>,
    undone: Vec<Splice>,
}

impl Deref for TrackDocument {
    type Target = Version;

    fn deref(&self) -> &Version {
        &self.present
    }
}

impl TrackDocument {
    /// `path` is where it is saved, and so where its models are.
    pub(super) fn new(document: Document, path: &Path) -> Self {
        let (beside, committed) = (WatchedFolder::new(path), document.text().to_owned());
        let present = Arc::new(Version::new(document, &beside.folder, None));
        Self { present, beside, committed, done: Vec::new(), undone: Vec::new() }
    }

    /// To make edits from, again and again, while a drag lasts.
    pub(super) fn version(&self) -> Arc<Version> {
        self.present.clone()
    }

    /// Makes edits, which are one step of history with any others up to [`Self::commit`].
    pub(super) fn apply(&mut self, edits: &[Edit]) {
        self.apply_to(&self.version(), edits);
    }

    /// Takes an earlier version with some edits, in place of the present one.
    pub(super) fn apply_to(&mut self, base: &Version, edits: &[Edit]) {
        Edit::apply_all(edits, base.text()).into_iter().for_each(|text| self.set_text(&text));
    }

    /// The same for edits of the road's points, which leave all that is along it in place.
    pub(super) fn reshape(&mut self, base: &Version, edits: &[Edit], renumber: Renumbering) {
        let mut all = anchoring::unname(base, |point| renumber(point).is_none());
        all.extend_from_slice(edits);
        let Some(text) = Edit::apply_all(&all, base.text()) else { return };
        self.set_text(&text);
        self.apply(&anchoring::follow(base, self, renumber));
    }

    /// Takes a whole new text, if it is JSON.
    pub(super) fn set_text(&mut self, text: &str) {
        if text != self.text()
            && let Ok(document) = Document::parse(&self.report.file, text.as_bytes())
        {
            self.present = Arc::new(Version::new(document, &self.beside.folder, Some(self)));
        }
    }

    /// Builds the track again if one of its models has been saved, and returns whether it was.
    pub(super) fn take_saved_models(&mut self) -> bool {
        let has_changed = self.beside.has_changed();
        if has_changed {
            let (json, folder) = (self.present.json.clone(), self.beside.reopen());
            self.present = Arc::new(Version::new(json, folder, Some(&self.present)));
        }
        has_changed
    }

    /// Since the last step of history.
    pub(super) fn has_changed(&self) -> bool {
        self.committed != self.text()
    }

    /// Ends a step of history.
    pub(super) fn commit(&mut self) {
        if self.has_changed() {
            self.done.push(Splice::between(&self.committed, self.present.text()));
            self.undone.clear();
            self.committed = self.text().to_owned();
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.commit();
        let reversal = self.done.pop().map(|splice| self.reverse(splice));
        self.undone.extend(reversal);
    }

    pub(super) fn redo(&mut self) {
        self.commit();
        let reversal = self.undone.pop().map(|splice| self.reverse(splice));
        self.done.extend(reversal);
    }

    /// Takes a step back, and returns the step that doing so was.
    fn reverse(&mut self, Splice { at, old, new }: Splice) -> Splice {
        self.committed.replace_range(at..at + new.len(), &old);
        self.set_text(&self.committed.clone());
        Splice { at, old: new, new: old }
    }
}
