//! The game's sound. All of it is synthesised, but for the songs and samples that users bring.

mod clips;
mod motor;
mod music;
mod race;
mod recordings;
mod road;
mod synth;
#[cfg(test)]
mod tests;
mod tune;
#[cfg(any(test, feature = "fuzz"))]
#[path = "../../../tests/e2e/wav.rs"]
pub(crate) mod wav;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use chicane_engine::platform::{Audio, Bus};
use chicane_system::console;
pub(crate) use clips::Clip;
use clips::Clips;
pub(crate) use music::{MusicPlayer, SongInfo, is_song, song_sources};
pub(crate) use race::{Listener, RaceSound};
use synth::Parameters;
use tune::Tune;

use crate::store::Settings;

/// The mixer, with the sounds that are kept. Every screen shares the one.
#[derive(Clone)]
pub(crate) struct Mixer {
    audio: Rc<RefCell<Audio>>,
    clips: Rc<Clips>,
    /// How loud the menus' tune is.
    tune: Parameters<1>,
}

impl Mixer {
    /// With no sound device, it says so in one line.
    pub(crate) fn open() -> Option<Self> {
        let audio = Audio::open()
            .inspect_err(|why| console::note(format_args!("{why}, so the game is silent")));
        audio.ok().map(Self::new)
    }

    pub(crate) fn new(mut audio: Audio) -> Self {
        let tune = Parameters::new();
        audio.play(Bus::Music, Tune::new(tune.clone()));
        Self { audio: Rc::new(audio.into()), clips: Rc::new(Clips::new()), tune }
    }

    fn audio(&self) -> RefMut<'_, Audio> {
        self.audio.borrow_mut()
    }

    /// A signal that comes from nowhere.
    pub(crate) fn play(&self, clip: Clip) {
        self.audio().play(Bus::Flat, self.clips.play(clip, [1.0; 2], 1.0));
    }

    fn play_at(&self, clip: Clip, gains: [f32; 2], pitch: f32) {
        self.audio().play(Bus::World, self.clips.play(clip, gains, pitch));
    }

    pub(crate) fn set_tune(&self, is_playing: bool) {
        self.tune.set([is_playing.into()]);
    }

    pub(crate) fn set_volumes(&self, settings: &Settings) {
        // Squared, so that the steps of a slider sound even.
        let gain = |own: u32| ((settings.volume * own) as f32 / 1e4).powi(2);
        let (effects, music) = (gain(settings.effects_volume), gain(settings.music_volume));
        for (bus, gain) in [(Bus::World, effects), (Bus::Flat, effects), (Bus::Music, music)] {
            self.audio().set_volume(bus, gain);
        }
    }
}
