//! A record of the text that is drawn, for checking a layout in many languages and sizes.

use std::cell::RefCell;

use super::Area;

thread_local! {
    static KEPT: RefCell<Option<Transcript>> = const { RefCell::new(None) };
}

/// What [`transcribe`] saw.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Transcript {
    /// Each line, with the box of its capitals and the size of its canvas, in pixels.
    pub lines: Vec<(String, Area, [u32; 2])>,
    /// The whole text of those that were cut short.
    pub cut: Vec<String>,
}

/// Notes all the text that `draw` draws on this thread.
pub fn transcribe(draw: impl FnOnce()) -> Transcript {
    KEPT.set(Some(Transcript::default()));
    draw();
    KEPT.take().unwrap_or_default()
}

pub(super) fn note(change: impl FnOnce(&mut Transcript)) {
    KEPT.with_borrow_mut(|kept| kept.as_mut().map(change));
}
