//! A bar on standard error, for work that turns out to be long. Only a terminal shows it.

use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const STEPS: u64 = 1 << 40;

/// It clears itself away when it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    began: Instant,
    revealed: Once,
}

impl Progress {
    /// `doing` is a word or two, such as "Racing".
    pub(crate) fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {eta} left");
        let style = style.expect("the template is sound").progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(doing);
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            began: Instant::now(),
            revealed: Once::new(),
        }
    }

    /// `share` runs from 0 to 1.
    pub(crate) fn set(&self, share: f64) {
        self.bar.set_position((share.clamp(0.0, 1.0) * STEPS as f64) as u64);
        self.reveal();
    }

    /// Another `share` of the work is done.
    pub(crate) fn add(&self, share: f64) {
        self.bar.inc((share * STEPS as f64) as u64);
        self.reveal();
    }

    fn reveal(&self) {
        if self.began.elapsed() > PATIENCE {
            self.revealed.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}
