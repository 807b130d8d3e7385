//! Plays the mix on the system's default device, and finds one again when that goes.
//!
//! kira's own backend tries once to reopen a lost device, and panics if the stream will not start.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};
use kira::backend::{Backend, Renderer};

/// How often a stream is checked, and a missing device looked for.
const CHECK_PERIOD: Duration = Duration::from_millis(250);
/// A device that asks for no samples in this many checks has stalled. Bluetooth starts slowly.
const MOST_IDLE_CHECKS: u32 = 20;

pub(super) struct Output {
    /// Samples a second.
    rate: u32,
    /// Dropping this ends the thread that owns the stream.
    stop: Option<Sender<()>>,
}

impl Backend for Output {
    type Settings = ();
    type Error = cpal::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), cpal::Error> {
        let rate = default_device()?.default_output_config()?.sample_rate();
        Ok((Self { rate, stop: None }, rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), cpal::Error> {
        let mixer = Mixer { renderer: Arc::new(Mutex::new(renderer)), rate: self.rate };
        let ((stop, stopped), (started, start)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("sound device".into());
        thread.spawn(move || mixer.run(&started, &stopped)).map_err(|_| ErrorKind::Other)?;
        self.stop = Some(stop);
        start.recv().unwrap_or(Err(ErrorKind::Other.into()))
    }
}

fn default_device() -> Result<cpal::Device, cpal::Error> {
    cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable.into())
}

/// The mix, which outlives each stream.
struct Mixer {
    renderer: Arc<Mutex<Renderer>>,
    rate: u32,
}

impl Mixer {
    fn run(mut self, started: &Sender<Result<(), cpal::Error>>, stop: &Receiver<()>) {
        let mut stream = match self.open() {
            Ok(stream) => Some(stream),
            Err(why) => return started.send(Err(why)).unwrap_or_default(),
        };
        _ = started.send(Ok(()));
        let (mut is_lost, mut checked_at) = (false, Instant::now());
        while stop.recv_timeout(CHECK_PERIOD) == Err(RecvTimeoutError::Timeout) {
            let elapsed = std::mem::replace(&mut checked_at, Instant::now()).elapsed();
            match stream.as_mut().map(OpenStream::check) {
                Some(Ok(has_played)) => {
                    if has_played && std::mem::take(&mut is_lost) {
                        log::info!("sound is back");
                    }
                    continue;
                }
                Some(Err(why)) if !is_lost => log::warn!("sound has stopped: {why}"),
                Some(Err(_)) => {}
                None => self.discard(elapsed),
            }
            // A device may take only one stream at a time.
            drop(stream.take());
            (stream, is_lost) = (self.open().ok(), true);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Renderer> {
        self.renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Mixes for nobody, so that the sounds of a silent spell do not all play when it ends.
    fn discard(&self, time: Duration) {
        let frames = time.as_secs_f32().min(1.0) * self.rate as f32;
        let mut renderer = self.lock();
        renderer.on_start_processing();
        renderer.process(&mut vec![0.0; frames as usize], 1);
    }

    fn open(&mut self) -> Result<OpenStream, cpal::Error> {
        let device = default_device()?;
        let config = device.default_output_config()?.config();
        if std::mem::replace(&mut self.rate, config.sample_rate) != self.rate {
            self.lock().on_change_sample_rate(self.rate);
        }
        let (renderer, health) = (self.renderer.clone(), Arc::<Health>::default());
        let (on_data, on_error) = (health.clone(), health.clone());
        let fill = move |samples: &mut [f32], _: &_| {
            on_data.has_played.store(true, Ordering::Relaxed);
            // Nothing else takes the lock while a stream is open.
            let Ok(mut renderer) = renderer.try_lock() else { return samples.fill(0.0) };
            renderer.on_start_processing();
            renderer.process(samples, config.channels);
        };
        let note = move |error: cpal::Error| match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => _ = on_error.fault.set(error),
        };
        let stream = device.build_output_stream(config, fill, note, None)?;
        stream.play()?;
        Ok(OpenStream { _stream: stream, device: device.id().ok(), health, idle_checks: 0 })
    }
}

/// What a stream's callbacks report.
#[derive(Default)]
struct Health {
    has_played: AtomicBool,
    fault: OnceLock<cpal::Error>,
}

struct OpenStream {
    _stream: cpal::Stream,
    device: Option<cpal::DeviceId>,
    health: Arc<Health>,
    idle_checks: u32,
}

impl OpenStream {
    /// Whether it has played since the last check, or why it must be replaced.
    fn check(&mut self) -> Result<bool, String> {
        let has_played = self.health.has_played.swap(false, Ordering::Relaxed);
        self.idle_checks = if has_played { 0 } else { self.idle_checks + 1 };
        // ALSA's and CoreAudio's default devices follow the user's choice by themselves.
        let is_replaced =
            cfg!(windows) && default_device().is_ok_and(|device| device.id().ok() != self.device);
        match self.health.fault.get() {
            Some(fault) => Err(fault.to_string()),
            None if self.idle_checks >= MOST_IDLE_CHECKS => Err("the device has stalled".into()),
            None if is_replaced => Err("another device is now the default".into()),
            None => Ok(has_played),
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use crate::platform::stand_in::{Card, StandIn, wait_until};
    use crate::platform::{Audio, Bus, Voice};

    /// A constant level, for so many seconds.
    struct Level(f32, f32);

    impl Voice for Level {
        fn sample(&mut self, step: f32) -> [f32; 2] {
            self.1 -= step;
            [self.0; 2]
        }

        fn is_finished(&self) -> bool {
            self.1 <= 0.0
        }
    }

    /// Plays, loses the card in the given way until it has been tried 12 times, and gets it back.
    fn sound_returns_after(devices: &StandIn, failure: Card) {
        devices.set_card(Card::Working);
        let mut audio = Audio::open().unwrap();
        audio.play(Bus::Flat, Level(0.25, f32::INFINITY));
        wait_until("sound", || devices.loudest() > 0.2);

        devices.set_card(failure);
        wait_until("the loss to be seen", || devices.refusals() >= 2);
        audio.play(Bus::Flat, Level(0.5, 0.1));
        wait_until("further tries", || devices.refusals() >= 12);

        devices.set_card(Card::Working);
        wait_until("sound to return", || devices.loudest() > 0.2);
        assert!(devices.loudest() < 0.3, "a sound from the silent spell was played late");
        assert_eq!(devices.warnings().len(), 1, "{:?}", devices.warnings());
    }

    #[test]
    fn sound_returns_after_its_card_is_unplugged() {
        StandIn::run(|devices| sound_returns_after(devices, Card::Unplugged));
    }

    #[test]
    fn sound_returns_after_its_card_opens_but_will_not_start() {
        StandIn::run(|devices| sound_returns_after(devices, Card::Busy));
    }

    #[test]
    fn with_no_card_at_the_start_there_is_no_sound() {
        StandIn::run(|devices| {
            for card in [Card::Unplugged, Card::Busy] {
                devices.set_card(card);
                assert!(Audio::open().is_err());
            }
        });
    }
}
