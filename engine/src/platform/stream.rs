//! Carries a song from the thread that decodes it to the mixer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use kira::{Frame, interpolate_frame};
use rtrb::{Consumer, Producer, RingBuffer};

use super::Voice;
use crate::song::Block;

/// The frames that are kept ready: 1.4 s at 48 kHz, which outlasts a slow disk or a busy processor.
const AHEAD: usize = 1 << 16;
const POLL_PERIOD: Duration = Duration::from_millis(20);
/// A sound that is cut fades over this many seconds, so that it does not click.
const FADE: f32 = 0.06;

/// A frame, and its rate.
type Timed = (Frame, f32);

/// A voice that plays whatever its [`StreamWriter`] is given, at any rate.
pub struct Stream {
    frames: Consumer<Timed>,
    is_cut: Arc<AtomicBool>,
    level: f32,
    /// It is playing from the second of these to the third, and is `phase` of the way.
    window: [Frame; 4],
    phase: f32,
    rate: f32,
}

/// The decoder's end of a [`Stream`].
pub struct StreamWriter {
    frames: Producer<Timed>,
    is_cut: Arc<AtomicBool>,
}

/// Dropping this cuts its [`Stream`].
pub struct StreamHandle(Arc<AtomicBool>);

impl Stream {
    /// A silent stream, the end that a decoder writes to, and the handle that keeps it playing.
    pub fn new() -> (Self, StreamWriter, StreamHandle) {
        let ((producer, frames), is_cut) = (RingBuffer::new(AHEAD), Arc::<AtomicBool>::default());
        let writer = StreamWriter { frames: producer, is_cut: is_cut.clone() };
        let (handle, window) = (StreamHandle(is_cut.clone()), [Frame::ZERO; 4]);
        (Self { frames, is_cut, level: 1.0, window, phase: 0.0, rate: 48_000.0 }, writer, handle)
    }
}

impl Voice for Stream {
    fn sample(&mut self, step: f32) -> [f32; 2] {
        self.phase += self.rate * step;
        while self.phase >= 1.0 {
            // With nothing to play, the last sample dies away.
            let last = self.window[3];
            let is_audible = last.left.abs().max(last.right.abs()) > 1e-6;
            let dying = if is_audible { last * 0.99 } else { Frame::ZERO };
            self.window.rotate_left(1);
            (self.window[3], self.rate) = self.frames.pop().unwrap_or((dying, self.rate));
            self.phase -= 1.0;
        }
        if self.is_cut.load(Ordering::Relaxed) {
            self.level = (self.level - step / FADE).max(0.0);
        }
        let [before, from, to, after] = self.window;
        let frame = interpolate_frame(before, from, to, after, self.phase) * self.level;
        [frame.left, frame.right]
    }

    fn is_finished(&self) -> bool {
        self.level == 0.0
    }
}

impl StreamWriter {
    /// Waits for room. Returns false once the stream is cut.
    pub fn push(&mut self, block: &Block) -> bool {
        block.frames.chunks(AHEAD / 8).all(|frames| {
            let has_room = self.wait_for(frames.len());
            for &[left, right] in frames {
                _ = self.frames.push((Frame::new(left, right), block.rate as f32));
            }
            has_room
        })
    }

    /// Waits until all has been played, or the stream is cut.
    pub fn finish(self) {
        self.wait_for(AHEAD);
    }

    fn wait_for(&self, room: usize) -> bool {
        let is_wanted = || !self.is_cut.load(Ordering::Relaxed);
        while self.frames.slots() < room && is_wanted() {
            std::thread::sleep(POLL_PERIOD);
        }
        is_wanted()
    }
}

impl Drop for StreamHandle {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
