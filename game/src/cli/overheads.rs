//! Times what a race needs besides its pictures.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_content::rounded;
use chicane_engine::Frame;
use chicane_engine::platform::Audio;
use chicane_view::Quality;
use chicane_view::hud::Layout;
use serde::Serialize;

use crate::audio::Mixer;
use crate::play::RaceSession;

const RATE: u32 = 48_000;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The slowest of so many restarts and seeks counts.
const TRIES: u64 = 10;

/// A restart and a seek each run until the next picture is drawn.
#[derive(Serialize)]
pub(crate) struct Overheads {
    sound_share_of_core: f64,
    restart_ms: f64,
    seek_ms: f64,
    replay_bytes: usize,
}

impl Overheads {
    /// Over a race of so many frames from its countdown.
    pub(crate) fn time(
        session: &mut RaceSession,
        frames: u32,
        frame: &mut Frame,
    ) -> anyhow::Result<Self> {
        let (audio, mut capture) = Audio::captured(RATE);
        session.restart(None);
        session.simulation.start_recording();
        session.play_through(Some(&Mixer::new(audio)));
        let mix = |_| {
            session.advance(FRAME, |_| Default::default());
            timed(|| _ = capture.take(RATE as usize / 60))
        };
        let mixing: f64 = (0..frames).map(mix).sum();
        let replay =
            Arc::new(session.simulation.recording().expect("the race was recorded from its start"));
        let (replay_bytes, ticks) = (replay.to_bytes().len(), replay.ticks());
        let mut shown = RaceSession::replaying(replay, Quality::default(), Layout::shipped())?;
        let mut slowest = |session: &mut RaceSession, act: &dyn Fn(&mut RaceSession, u64)| {
            session.draw(frame);
            let once = |attempt| {
                timed(|| {
                    act(session, attempt);
                    session.draw(frame);
                })
            };
            rounded((0..TRIES).map(once).fold(0.0, f64::max) * 1e3, 1)
        };
        Ok(Self {
            sound_share_of_core: rounded(mixing / (FRAME * frames).as_secs_f64(), 4),
            restart_ms: slowest(session, &|session, _| {
                session.restart(None);
                session.simulation.start_recording();
            }),
            seek_ms: slowest(&mut shown, &|session, attempt| {
                session.seek(attempt * 7 % TRIES * ticks / TRIES)
            }),
            replay_bytes,
        })
    }
}

/// In seconds.
fn timed(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

impl fmt::Display for Overheads {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sound_share_of_core, restart_ms, seek_ms, replay_bytes } = self;
        let percent = 100.0 * sound_share_of_core;
        write!(out, "Sound takes {percent:.1}% of a core, a restart {restart_ms} ms ")?;
        write!(out, "and a seek {seek_ms} ms. The replay is {replay_bytes} bytes")
    }
}
