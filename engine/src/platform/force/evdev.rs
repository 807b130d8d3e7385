//! A constant force, through Linux's evdev.

use std::io;
use std::time::Duration;

use evdev::{
    AbsoluteAxisCode, FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFEnvelope, FFReplay,
    FFTrigger,
};

/// The direction that `linux/input.h` calls left.
const LEFT: u16 = 0x4000;

/// Dropping it erases the effect.
pub(super) struct Wheel(FFEffect);

impl Wheel {
    /// The first device that steers and takes a constant force. Pads have only rumble.
    pub(super) fn find(_window: isize) -> io::Result<Option<Self>> {
        let has = |device: &evdev::Device, effect| {
            device.supported_ff().is_some_and(|all| all.contains(effect))
        };
        let wheels = evdev::enumerate().filter(|(_, device)| {
            let axes = device.supported_absolute_axes();
            has(device, FFEffectCode::FF_CONSTANT)
                && axes.is_some_and(|all| all.contains(AbsoluteAxisCode::ABS_X))
        });
        let Some((_, mut device)) = wheels.min_by(|a, b| a.0.cmp(&b.0)) else { return Ok(None) };
        let effect = device.upload_ff_effect(effect(0.0, Duration::from_millis(1)))?;
        // The driver's own spring would hide the tyres.
        if has(&device, FFEffectCode::FF_AUTOCENTER) {
            device.set_ff_autocenter(0)?;
        }
        Ok(Some(Self(effect)))
    }

    /// `level` runs from −1 (to the left) to 1.
    pub(super) fn pull(&mut self, level: f32, time: Duration) -> io::Result<()> {
        self.0.update(effect(level, time))?;
        self.0.play(1)
    }

    pub(super) fn release(&mut self) -> io::Result<()> {
        self.0.stop()
    }
}

fn effect(level: f32, time: Duration) -> FFEffectData {
    let envelope = FFEnvelope { attack_length: 0, attack_level: 0, fade_length: 0, fade_level: 0 };
    FFEffectData {
        direction: LEFT,
        trigger: FFTrigger::default(),
        replay: FFReplay { length: time.as_millis() as u16, delay: 0 },
        kind: FFEffectKind::Constant { level: (-level * f32::from(i16::MAX)) as i16, envelope },
    }
}
