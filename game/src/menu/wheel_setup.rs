//! The guided set-up of a wheel: its axis and range, two pedals and two paddles.

use chicane_engine::platform::PadAxis;

use crate::input::{BindingDetector, Nav, Press};
use crate::store::{Action, Settings, Source};

/// Each with the message that asks for it.
pub(super) const STEPS: [(Action, &str); 5] = [
    (Action::SteerRight, "wheel-steering-ask"),
    (Action::Throttle, "wheel-throttle-ask"),
    (Action::Brake, "wheel-brake-ask"),
    (Action::ShiftUp, "wheel-shift-up-ask"),
    (Action::ShiftDown, "wheel-shift-down-ask"),
];
/// The last of an action's bindings, which leaves a pad its own.
pub(super) const WHEEL_SLOT: usize = 3;
/// Of the wheel's travel to one side: what counts as the middle, and the least range.
const MIDDLE: f32 = 0.08;
const LEAST_RANGE: f32 = 0.2;
/// An axis that is first seen beyond this is a pedal.
const AT_ITS_END: f32 = 0.85;

#[derive(Default)]
pub(super) struct WheelSetup {
    /// One for each step that is over, and none for one that was skipped.
    pub(super) found: Vec<Option<Source>>,
    range: f32,
    turns: Vec<Turn>,
    detector: BindingDetector,
}

/// An axis that may be the wheel.
struct Turn {
    axis: PadAxis,
    is_pedal: bool,
    /// Its furthest value since it left the middle. There is none until it has been there.
    peak: Option<f32>,
}

impl WheelSetup {
    /// Returns whether the step has changed.
    pub(super) fn handle_press(&mut self, press: Press) -> bool {
        let is_key = matches!(press, Press::Key { .. });
        let detected = self.detector.detect(press).filter(|_| !is_key);
        let found = match (self.found.first(), press) {
            _ if is_key && press.nav() == Some(Nav::Choose) => None,
            (None, Press::Axis { axis: axis @ PadAxis::Other(_), from, to, .. }) => {
                let Some(peak) = self.follow_turn(axis, from.unwrap_or(to), to) else {
                    return false;
                };
                self.range = peak.abs();
                Some(Source::half(axis, peak.signum() as i8))
            }
            (Some(wheel), _) if detected.is_some_and(|new| self.is_free(new, *wheel)) => detected,
            _ => return false,
        };
        self.found.push(found);
        true
    }

    /// The furthest that the axis went, once it is back in the middle.
    fn follow_turn(&mut self, axis: PadAxis, first: f32, value: f32) -> Option<f32> {
        if self.turns.iter().all(|turn| turn.axis != axis) {
            let peak = (first.abs() < MIDDLE).then_some(0.0);
            self.turns.push(Turn { axis, is_pedal: first.abs() > AT_ITS_END, peak });
        }
        let turn = self.turns.iter_mut().find(|turn| turn.axis == axis && !turn.is_pedal)?;
        if value.abs() < MIDDLE {
            return turn.peak.replace(0.0).filter(|peak| peak.abs() >= LEAST_RANGE);
        }
        turn.peak = turn.peak.map(|peak| if value.abs() > peak.abs() { value } else { peak });
        None
    }

    /// A pedal must be an axis and a paddle a button, and neither may be one that is known.
    fn is_free(&self, new: Source, wheel: Option<Source>) -> bool {
        let axis = |source| if let Source::Axis { axis, .. } = source { Some(axis) } else { None };
        let wants_pedal = matches!(STEPS[self.found.len()].0, Action::Throttle | Action::Brake);
        let is_wheel = wants_pedal && wheel.and_then(axis) == axis(new);
        axis(new).is_some() == wants_pedal && !is_wheel && !self.found.contains(&Some(new))
    }

    pub(super) fn is_done(&self) -> bool {
        self.found.len() == STEPS.len()
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        let mut found: Vec<_> = STEPS.iter().map(|step| step.0).zip(self.found.clone()).collect();
        if let Some(Source::Axis { axis, full, .. }) = self.found[0] {
            found.push((Action::SteerLeft, Some(Source::half(axis, -full))));
            settings.wheel_range = (self.range * 20.0).round().min(20.0) as u32 * 5;
        }
        for (action, source) in found {
            // Binding a slot to what it has already would empty it.
            let new = source.filter(|_| settings.bindings.of(action)[WHEEL_SLOT] != source);
            new.into_iter().for_each(|new| settings.bindings.bind(action, WHEEL_SLOT, new));
        }
    }
}
