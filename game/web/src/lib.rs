//! Serves the Chicane program, and is not offered to others.
//!
//! The game as WebAssembly. `worker/main.ts` calls it, in a worker, since only those may wait.

mod browser;
mod network;
mod threads;

use std::path::Path;
use std::time::Duration;

use browser::FILES;
use chicane::Page;
use chicane_system::{FileSystem, files};
pub use threads::run_thread;
use wasm_bindgen::prelude::*;

fn milliseconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count / 1000.0).unwrap_or_default()
}

/// Adds a file that the browser had kept, or that was dropped. `written` is in ms since 1970.
#[wasm_bindgen]
pub fn restore_file(path: &str, bytes: &[u8], written: f64) {
    FILES.restore(Path::new(path), bytes, milliseconds(written));
}

/// None if there is no such file.
#[wasm_bindgen]
pub fn read_file(path: &str) -> Option<Vec<u8>> {
    files().read(Path::new(path)).ok()
}

/// Frees a file that was dropped.
#[wasm_bindgen]
pub fn remove_file(path: &str) {
    _ = FILES.remove(Path::new(path));
}

/// The files that have been written or removed since the last call.
#[wasm_bindgen]
pub fn take_changes() -> Vec<String> {
    FILES.take_changes().iter().map(|path| path.to_string_lossy().into_owned()).collect()
}

/// The running game.
#[wasm_bindgen]
pub struct Game {
    page: Page,
    /// The last frame, as a canvas has it: red, green, blue and alpha.
    picture: Vec<u32>,
}

#[wasm_bindgen]
impl Game {
    /// With no `cores`, the page can have no threads.
    #[wasm_bindgen(constructor)]
    pub fn new(start: &str, cores: Option<usize>) -> Result<Self, JsError> {
        browser::begin();
        threads::begin(cores)?;
        Ok(Self { page: Page::new(start)?, picture: Vec::new() })
    }

    /// Takes one message.
    pub fn receive(&mut self, message: &str) -> Result<(), JsError> {
        Ok(self.page.receive(message)?)
    }

    /// Moves on, and returns the address of the picture if it has changed. Times are in ms.
    pub fn draw(&mut self, elapsed: f64, present_time: f64) -> Option<usize> {
        let frame = self.page.draw(milliseconds(elapsed), milliseconds(present_time))?;
        self.picture.clear();
        self.picture.extend(
            frame
                .pixels()
                .iter()
                .map(|pixel| (pixel & 0x00ff_00ff).rotate_left(16) | pixel & 0xff00 | 0xff00_0000),
        );
        Some(self.picture.as_ptr().addr())
    }

    /// Does the work that is repeated between frames.
    pub fn poll(&mut self) {
        threads::poll();
    }

    /// As a JSON array.
    pub fn take_messages(&mut self) -> String {
        self.page.take_messages()
    }

    /// So many left and right samples, in turn.
    pub fn mix(&mut self, count: usize) -> Vec<f32> {
        self.page.mix(count).into_flattened()
    }

    /// As a zip file.
    pub fn export_saves(&mut self) -> Option<Vec<u8>> {
        self.page.export_saves()
    }
}
