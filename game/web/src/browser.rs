//! The platform layer of a browser: its clock, its console, its fonts, and files in memory.

use std::sync::LazyLock;
use std::time::Duration;

use chicane_engine::overlay::{Face, Lettering, set_typesetter};
use chicane_system::{Clock, MemoryFiles, Platform};
use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

use crate::milliseconds;

pub(crate) static FILES: LazyLock<MemoryFiles> = LazyLock::new(MemoryFiles::default);

// `worker/host.ts` has these, on every thread.
#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// In ms, and the same on every thread.
    fn monotonic_time() -> f64;
    fn unix_time() -> f64;
    fn random() -> f64;
    fn write_log(is_warning: bool, line: &str);
    fn crashed(report: &str);
    fn typeset(text: &str, face: u8, em: f32, metrics: &mut [f32]) -> Vec<u8>;
    pub(crate) fn start_thread();
}

fn in_own_fonts(text: &str, face: Face, em: f32) -> Lettering {
    let mut metrics = [0.0; 4];
    let coverage = typeset(text, face as u8, em, &mut metrics);
    let [advance, left, top, width] = metrics;
    Lettering::new(advance, [left, top].into(), width as usize, coverage)
}

pub(crate) struct Browser;

impl Clock for Browser {
    fn now(&self) -> Duration {
        milliseconds(monotonic_time())
    }

    fn unix_time(&self) -> Duration {
        milliseconds(unix_time())
    }
}

impl Log for Browser {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("chicane")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            write_log(record.level() <= Level::Warn, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}

/// Call this first, on the game's own thread.
pub(crate) fn begin() {
    std::panic::set_hook(Box::new(|panic| crashed(&panic.to_string())));
    _ = log::set_logger(&Browser);
    log::set_max_level(LevelFilter::Info);
    set_typesetter(in_own_fonts);
    enter();
}

/// Call this on every thread.
pub(crate) fn enter() {
    let mut platform = Platform::NATIVE;
    (platform.clock, platform.files, platform.threads) = (&Browser, &*FILES, &Browser);
    platform.network = &Browser;
    platform.enter();
    fastrand::seed(random().to_bits());
}
