//! Rumble.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{GamepadId, Gilrs};

use super::Handle;

/// One for each device that has been asked to rumble.
#[derive(Default)]
pub(super) struct Motors(Vec<Motor>);

struct Motor {
    id: GamepadId,
    /// None if the device cannot rumble.
    effect: Option<Effect>,
    strength: f32,
}

impl Motors {
    /// `strength` runs from 0 to 1.
    pub(super) fn set(&mut self, gilrs: &mut Gilrs, id: GamepadId, strength: f32) {
        if strength > 0.0 && self.0.iter().all(|motor| motor.id != id) {
            self.0.push(Motor { id, effect: endless_rumble(gilrs, id), strength: 0.0 });
        }
        if let Some(motor) = self.0.iter_mut().find(|motor| motor.id == id)
            && std::mem::replace(&mut motor.strength, strength) != strength
            && let Some(effect) = &motor.effect
        {
            // A motor that fails is only a pad that does not shake.
            let _ = effect.set_gain(strength);
        }
    }

    pub(super) fn forget(&mut self, handle: Handle) {
        self.0.retain(|motor| Handle::Gilrs(motor.id) != handle);
    }
}

fn endless_rumble(gilrs: &mut Gilrs, id: GamepadId) -> Option<Effect> {
    gilrs.connected_gamepad(id).filter(|device| device.is_ff_supported())?;
    let motors =
        [BaseEffectType::Strong { magnitude: 50_000 }, BaseEffectType::Weak { magnitude: 60_000 }];
    let mut builder = EffectBuilder::new();
    for kind in motors {
        builder.add_effect(BaseEffect { kind, ..BaseEffect::default() });
    }
    let effect = builder.gamepads(&[id]).gain(0.0).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}
