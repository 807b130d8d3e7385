//! Sound through kira, to a device or into memory.

use std::convert::Infallible;
use std::sync::mpsc;
use std::time::Duration;

use kira::backend::{Backend, DefaultBackend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

/// A sound that is made as it plays, on the audio thread.
pub trait Voice: Send + 'static {
    /// The next left and right samples, `step` seconds after the last.
    fn sample(&mut self, step: f32) -> [f32; 2];

    /// Called before each block of samples, to take up new settings.
    fn refresh(&mut self) {}

    /// A finished voice is dropped.
    fn is_finished(&self) -> bool;
}

#[derive(Debug, thiserror::Error)]
#[error("no sound device was found")]
pub struct NoSound;

/// The mixer. Sound stops when it is dropped.
pub struct Audio(Output);

enum Output {
    Device(Box<AudioManager<DefaultBackend>>),
    Memory(Box<AudioManager<Memory>>),
}

impl Audio {
    /// Plays on the system's default device.
    pub fn open() -> Result<Self, NoSound> {
        hush_alsa();
        let manager = AudioManager::new(settings(Default::default())).map_err(|_| NoSound)?;
        Ok(Self(Output::Device(Box::new(manager))))
    }

    /// Mixes into memory, at `rate` samples a second, as fast as the capture is asked.
    pub fn captured(rate: u32) -> (Self, Capture) {
        let (sender, receiver) = mpsc::channel();
        let Ok(manager) = AudioManager::new(settings((rate, sender)));
        let renderer = receiver.try_recv().expect("kira starts its backend as the manager is made");
        (Self(Output::Memory(Box::new(manager))), Capture(renderer))
    }

    /// A voice beyond the mixer's capacity is left out.
    pub fn play(&mut self, voice: impl Voice) {
        let _ = match &mut self.0 {
            Output::Device(manager) => manager.play(Playing(voice)),
            Output::Memory(manager) => manager.play(Playing(voice)),
        };
    }
}

fn settings<B: Backend>(backend_settings: B::Settings) -> AudioManagerSettings<B> {
    // kira clips hard, so loud moments are turned down first.
    let limiter = CompressorBuilder::new()
        .threshold(-8.0)
        .ratio(8.0)
        .attack_duration(Duration::from_millis(1))
        .release_duration(Duration::from_millis(150));
    AudioManagerSettings {
        capacities: kira::Capacities::default(),
        main_track_builder: MainTrackBuilder::new().with_effect(limiter),
        internal_buffer_size: 128,
        backend_settings,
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
fn hush_alsa() {
    extern "C" fn ignore() {}
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    // SAFETY: ALSA only stores the pointer. It calls the handler with arguments that the caller
    // cleans up in every Linux C calling convention, and this handler reads none of them.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn hush_alsa() {}
