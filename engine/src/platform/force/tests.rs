//! What a stand-in wheel is given, through the real evdev.

use super::*;
use crate::platform::stand_in::models::{WHEEL, XBOX};
use crate::platform::stand_in::{StandIn, wait_until};

fn ask_until(feedback: &mut ForceFeedback, force: Option<f32>, devices: &StandIn, level: f32) {
    wait_until(&format!("a level of {level}"), || {
        feedback.set(force);
        devices.forces().last().is_some_and(|given| (given.level - level).abs() < 0.001)
    });
}

#[test]
fn a_force_fades_in_and_is_capped_and_nonsense_is_none() {
    let at = |millis| Duration::from_millis(millis);
    assert_eq!([0, 500, 1000, 9000].map(|millis| level(0.8, at(millis))), [0.0, 0.4, 0.8, 0.8]);
    assert_eq!(
        [7.0, -7.0, f32::NAN, f32::INFINITY].map(|it| level(it, FADE_IN)),
        [1.0, -1.0, 0.0, 0.0]
    );
}

#[test]
fn the_wheel_gets_each_force_for_a_moment_only_and_is_let_go_at_every_break() {
    StandIn::run(|devices| {
        let (_pad, _wheel) = (devices.plug(XBOX), devices.plug(WHEEL));
        let mut feedback = ForceFeedback::default();
        for is_a_stall in [false, true] {
            let before = devices.forces().len();
            ask_until(&mut feedback, Some(-0.5), devices, -0.5);
            assert!(devices.forces()[before].level.abs() < 0.01, "it did not fade in");
            match is_a_stall {
                true => wait_until("the release", || devices.forces().last().unwrap().level == 0.0),
                false => ask_until(&mut feedback, None, devices, 0.0),
            }
        }
        ask_until(&mut feedback, Some(3.0), devices, 1.0);
        drop(feedback);
        assert_eq!(devices.forces().last().unwrap().level, 0.0);
        assert!(
            devices
                .forces()
                .iter()
                .all(|given| given.level == 0.0 || (1..=200).contains(&given.millis))
        );
        assert_eq!(devices.warnings(), [""; 0]);
    });
}

#[test]
fn a_wheel_that_goes_or_refuses_costs_one_line_and_one_that_returns_pulls_again() {
    StandIn::run(|devices| {
        let (wheel, mut feedback) = (devices.plug(WHEEL), ForceFeedback::default());
        ask_until(&mut feedback, Some(0.5), devices, 0.5);
        drop(wheel);
        wait_until("the loss", || {
            feedback.set(Some(0.5));
            devices.warnings().len() == 1
        });
        devices.refuse_effects(true);
        let _wheel = devices.plug(WHEEL);
        wait_until("two refusals", || {
            feedback.set(Some(0.5));
            devices.refusals() >= 2
        });
        devices.refuse_effects(false);
        ask_until(&mut feedback, Some(-0.25), devices, -0.25);
        assert_eq!(devices.warnings().len(), 2, "{:?}", devices.warnings());
    });
}
