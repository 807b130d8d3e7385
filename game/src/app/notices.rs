//! Lines that show for a few seconds, one after another.

use std::collections::VecDeque;
use std::time::Duration;

const NOTICE_TIME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Notices {
    lines: VecDeque<String>,
    /// For how long the first has shown.
    age: Duration,
}

impl Notices {
    pub(super) fn push(&mut self, text: String) {
        self.lines.push_back(text);
    }

    /// Shows it at once, and drops the others.
    pub(super) fn replace(&mut self, text: String) {
        *self = Self { lines: [text].into(), age: Duration::ZERO };
    }

    pub(super) fn shown(&self) -> Option<&str> {
        self.lines.front().map(String::as_str)
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        self.age += elapsed;
        if self.lines.is_empty() || self.age >= NOTICE_TIME {
            self.lines.pop_front();
            self.age = Duration::ZERO;
        }
    }
}
