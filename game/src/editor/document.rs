//! The track being edited. Its text is the only state, so what is saved is what was loaded, with
//! the edits and nothing else.

use std::path::Path;
use std::sync::Arc;

use chicane_content::track_library;
use chicane_content::watch::WatchedFolder;
use chicane_data::Report;
use chicane_data::json::{Document, Edit};
use chicane_tracks::{Draft, Track};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;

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

pub(super) struct TrackDocument {
    document: Document,
    beside: WatchedFolder,
    /// As much of the track as could be built.
    pub(super) track: Option<Arc<Track>>,
    pub(super) report: Report,
    /// The text at the end of the last step of history.
    committed: String,
    done: Vec<Splice>,
    undone: Vec<Splice>,
}

impl TrackDocument {
    /// `path` is where it is saved, and so where its models are.
    pub(super) fn new(document: Document, path: &Path) -> Self {
        let beside = WatchedFolder::new(path);
        let Draft { track, report } = track_library::draft(&document, &beside.folder);
        let (committed, track) = (document.text().to_owned(), track.map(Arc::new));
        Self { document, beside, track, report, committed, done: Vec::new(), undone: Vec::new() }
    }

    pub(super) fn text(&self) -> &str {
        self.document.text()
    }

    /// The value at a path such as `road.points[3].x`, or null.
    pub(super) fn get(&self, path: &str) -> &Value {
        let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
        steps.fold(self.document.value(), |value, step| match step.parse::<usize>() {
            Ok(index) => &value[index],
            Err(_) => &value[step],
        })
    }

    /// Where the file's points are, even if they make no road.
    pub(super) fn positions(&self) -> Vec<Vec3> {
        let metres = |value: &Value| value.as_f64().unwrap_or(0.0).clamp(-1e5, 1e5) as f32;
        let points = self.get("road.points").as_array().into_iter().flatten();
        points.map(|point| ["x", "y", "z"].map(|axis| metres(&point[axis])).into()).collect()
    }

    /// The same, on the map.
    pub(super) fn places(&self) -> Vec<Vec2> {
        self.positions().into_iter().map(Vec3::xz).collect()
    }

    /// Makes edits, which are one step of history with any others up to [`Self::commit`].
    pub(super) fn apply(&mut self, edits: &[Edit]) {
        let text = edits.iter().try_fold(self.text().to_owned(), |text, edit| edit.apply(&text));
        text.into_iter().for_each(|text| self.set_text(&text));
    }

    /// Takes a whole new text, if it is JSON.
    pub(super) fn set_text(&mut self, text: &str) {
        if text != self.text()
            && let Ok(document) = Document::parse(&self.report.file, text.as_bytes())
        {
            let Draft { track, report } = track_library::draft(&document, &self.beside.folder);
            (self.document, self.track, self.report) = (document, track.map(Arc::new), report);
        }
    }

    /// Builds the track again if one of its models has been saved, and returns whether it was.
    pub(super) fn take_saved_models(&mut self) -> bool {
        let has_changed = self.beside.has_changed();
        if has_changed {
            let Draft { track, report } =
                track_library::draft(&self.document, self.beside.reopen());
            (self.track, self.report) = (track.map(Arc::new), report);
        }
        has_changed
    }

    /// Ends a step of history.
    pub(super) fn commit(&mut self) {
        if self.committed != self.text() {
            self.done.push(Splice::between(&self.committed, self.document.text()));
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
