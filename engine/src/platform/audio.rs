//! Sound through kira, to a device or into memory.

use std::any::Any;
use std::convert::Infallible;
use std::sync::mpsc;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use super::limiter::Limiter;

/// A sound that is made as it plays, on the audio thread.
pub trait Voice: Send + 'static {
    /// The next left and right samples, `step` seconds after the last.
    fn sample(&mut self, step: f32) -> [f32; 2];

    /// Called before each block of samples, to take up new settings.
    fn refresh(&mut self) {}

    /// A finished voice is dropped.
    fn is_finished(&self) -> bool;
}

/// The system has no output device that [`Audio::open`] could use.
#[derive(Debug, thiserror::Error)]
#[error("no sound device was found")]
pub struct NoSound;

/// A group of voices with one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// Sounds with a position in the world, to which reverb applies.
    World,
    /// Sounds with no position, such as those of menus.
    Flat,
    /// Songs, to which no reverb applies.
    Music,
}

/// Volumes and the echo change over this long, so that they never click.
const SMOOTHING: Duration = Duration::from_millis(120);

/// The mixer. Sound stops when it is dropped.
pub struct Audio {
    /// In the order of [`Bus`].
    buses: [TrackHandle; 3],
    echo: ReverbHandle,
    _manager: Box<dyn Any>,
}

impl Audio {
    /// Plays on the system's default device. If that goes, sound returns when there is one again.
    pub fn open() -> Result<Self, NoSound> {
        silence_alsa();
        cfg_select! {
            target_family = "wasm" => Err(NoSound),
            _ => Self::on::<super::output::Output>(()).ok_or(NoSound),
        }
    }

    /// Mixes into memory, at `rate` samples a second, as fast as the capture is asked.
    pub fn captured(rate: u32) -> (Self, Capture) {
        let (sender, receiver) = mpsc::channel();
        let audio = Self::on::<Memory>((rate, sender)).expect("memory is always there");
        let renderer = receiver.try_recv().expect("kira starts its backend as the manager is made");
        (audio, Capture(renderer))
    }

    fn on<B: Backend + 'static>(backend_settings: B::Settings) -> Option<Self> {
        let settings = AudioManagerSettings {
            capacities: kira::Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::<Limiter>::default()),
            internal_buffer_size: 128,
            backend_settings,
        };
        let (mut manager, mut world) =
            (AudioManager::<B>::new(settings).ok()?, TrackBuilder::new());
        let echo =
            world.add_effect(ReverbBuilder::new().feedback(0.86).damping(0.35).mix(Mix::DRY));
        let mut add = |track| manager.add_sub_track(track).ok();
        let buses = [add(world)?, add(TrackBuilder::new())?, add(TrackBuilder::new())?];
        Some(Self { buses, echo, _manager: Box::new(manager) })
    }

    /// A voice beyond the mixer's capacity is left out.
    pub fn play(&mut self, bus: Bus, voice: impl Voice) {
        let _ = self.buses[bus as usize].play(Playing(voice));
    }

    /// `gain` multiplies the bus's samples.
    pub fn set_volume(&mut self, bus: Bus, gain: f32) {
        let level = Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0));
        self.buses[bus as usize]
            .set_volume(level, Tween { duration: SMOOTHING, ..Tween::default() });
    }

    /// The share of [`Bus::World`] that is heard as an echo, from 0 to 1.
    pub fn set_echo(&mut self, share: f32) {
        self.echo.set_mix(Mix(share), Tween { duration: SMOOTHING, ..Tween::default() });
    }
}

/// The far end of [`Audio::captured`].
pub struct Capture(Renderer);

impl Capture {
    /// The next `count` left and right samples of the mix.
    pub fn take(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; count];
        self.0.on_start_processing();
        self.0.process(samples.as_flattened_mut(), 2);
        samples
    }
}

struct Memory(mpsc::Sender<Renderer>);

impl Backend for Memory {
    type Settings = (u32, mpsc::Sender<Renderer>);
    type Error = Infallible;

    fn setup((rate, sender): Self::Settings, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(sender), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        let _ = self.0.send(renderer);
        Ok(())
    }
}

struct Playing<V>(V);

impl<V: Voice> SoundData for Playing<V> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl<V: Voice> Sound for Playing<V> {
    fn process(&mut self, out: &mut [kira::Frame], step: f64, _: &Info) {
        self.0.refresh();
        for frame in out {
            [frame.left, frame.right] = self.0.sample(step as f32);
        }
    }

    fn finished(&self) -> bool {
        self.0.is_finished()
    }
}

/// With no sound card, ALSA prints eight lines of its own. The caller says it in one.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no crate offers this one call of ALSA's for every thread")]
fn silence_alsa() {
    extern "C" fn ignore() {}
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    // SAFETY: ALSA only stores the pointer. It calls the handler with arguments that the caller
    // cleans up in every Linux C calling convention, and this handler reads none of them.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn silence_alsa() {}
