//! The files that a model was made from.
//!
//! A folder's files travel in replays and to other players. A stranger's model may name any file
//! beside it, so only one that has proved to be a part of the model is counted among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_data::{Folder, FolderError};

type Content = Result<Arc<[u8]>, FolderError>;

/// Each file that was looked for, by its name in the folder.
#[derive(Default)]
pub(super) struct Sources(BTreeMap<String, Source>);

struct Source {
    content: Content,
    is_used: bool,
}

impl Sources {
    pub(super) fn look_for(&mut self, folder: &Folder, name: String) -> Content {
        let content = folder.peek(&name);
        self.0.entry(name).or_insert_with(|| Source { content: content.clone(), is_used: false });
        content
    }

    /// Counts the file that these bytes were read from, if any, as a part of the model.
    pub(super) fn mark_used(&mut self, bytes: &Arc<[u8]>) {
        for source in self.0.values_mut() {
            source.is_used |= source.content.as_ref().is_ok_and(|it| Arc::ptr_eq(it, bytes));
        }
    }

    /// Adds those that are used to the folder's files.
    pub(super) fn hand_to(&self, folder: &Folder) {
        self.0
            .iter()
            .filter(|(_, source)| source.is_used)
            .for_each(|(name, _)| _ = folder.read(name));
    }

    pub(super) fn are_same_in(&self, folder: &Folder) -> bool {
        let are_same =
            self.0.iter().all(|(name, known)| match (folder.peek(name), &known.content) {
                (Ok(now), Ok(known)) => Arc::ptr_eq(&now, known) || now == *known,
                // A copy of a folder's files lacks what was of no use.
                (Err(_), Ok(_)) => !known.is_used && folder.is_in_memory(),
                (now, Err(_)) => now.is_err(),
            });
        if are_same {
            self.hand_to(folder);
        }
        are_same
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.values().flat_map(|source| &source.content).map(|bytes| bytes.len()).sum()
    }
}
