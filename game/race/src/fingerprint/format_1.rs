//! The fingerprints that format 1 of `records.json` holds. These lists must never change.

use std::collections::BTreeMap;

use chicane_physics::CarSpec;
use chicane_tracks::{ModelShape, Track};

use super::{Fingerprint, parse};

fn track_keys(object: &str) -> Option<&'static str> {
    object.is_empty().then_some(
        "format theme weather landscape road stretches jumps sectors props lamps pit pickups \
         boost_pads",
    )
}

fn car_keys(object: &str) -> Option<&'static str> {
    Some(match object {
        "" => "format model turn tags body aero engine gearbox front rear",
        "tags" => "front_wheels rear_wheels headlamps tail_lamps exhausts camera paint",
        "body" => {
            "shape paint length width height clearance wheelbase mass front_weight centre_height"
        }
        "aero" => "drag_area downforce_area front_share",
        "engine" => "torque idle_rpm limit_rpm inertia braking cylinders tank",
        "gearbox" => "ratios reverse final_drive shift_time efficiency front_drive centre_lock",
        "front" | "rear" => {
            "track radius width inertia travel spring damper anti_roll lock brake handbrake steer \
             tyre"
        }
        "tyre" => "longitudinal lateral load_sensitivity loose_grip",
        "longitudinal" | "lateral" => "peak_slip peak_grip sliding_grip",
        _ => return None,
    })
}

impl Fingerprint {
    /// As format 1 of the records has it, for migrating them. For a track that version 0.1 can
    /// open, it equals [`Self::of_track`].
    pub fn format_1_of_track(track: &Track) -> Self {
        Self::format_1_of_track_file(track.json(), &track.model_shapes())
    }

    /// As format 1 of the records has it, for migrating them. Unlike [`Self::of_car`], it covers
    /// the car's looks.
    pub fn format_1_of_car(car: &CarSpec) -> Self {
        Self::of_keys(serde_json::to_value(car).unwrap_or_default(), car_keys)
    }

    pub(crate) fn format_1_of_track_file(
        json: &str,
        shapes: &BTreeMap<String, ModelShape>,
    ) -> Self {
        Self::of_keys(parse(json), track_keys).with_shapes(shapes)
    }
}
