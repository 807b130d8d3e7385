//! Whether a track's stunts can be driven at all.

use chicane_physics::CarSpec;
use chicane_tracks::{Finding, StuntKind, Track};

use crate::{RacingLine, SpeedPlan, shipped_cars};

/// An error for each stunt that no shipped car has the speed for from a standing start, and a
/// warning for each that only some have.
pub fn stunt_faults(track: &Track) -> Vec<Finding> {
    let road = track.road();
    if road.stunts().is_empty() {
        return Vec::new();
    }
    let line = RacingLine::new(track, 2.0);
    let plan = |car: &CarSpec| SpeedPlan::new(track, car, line.points());
    let plans: Vec<_> = shipped_cars().iter().map(|car| plan(&car.spec)).collect();
    let fault = |stunt: &chicane_tracks::Stunt| {
        let nodes =
            || (0..stunt.length as usize).map(|metres| line.between(stunt.from + metres as f32).0);
        let falls = |plan: &SpeedPlan| nodes().any(|node| plan.falls_at(node));
        let (name, help) = match stunt.kind {
            StuntKind::Loop => {
                ("loop", "give it a longer straight to gather speed on, or less `height`")
            }
            StuntKind::Corkscrew => ("corkscrew", "give it a longer straight to gather speed on"),
            _ => ("wall ride", "give it a longer run-up, a tighter bend or less `bank`"),
        };
        let path = stunt.entry.map_or_else(
            || format!("road.points[{}]", track.point_before(stunt.at)),
            |entry| format!("stunts[{entry}]"),
        );
        let cars = shipped_cars().iter().zip(&plans);
        let slow: Vec<_> =
            cars.filter(|(_, plan)| falls(plan)).map(|(car, _)| &*car.spec.name).collect();
        let finding = match slow.len() {
            0 => return None,
            all if all == plans.len() => Finding::error(
                path,
                format!("no shipped car is fast enough here to clear this {name}"),
            ),
            _ => Finding::warning(
                path,
                format!("too slow here to clear this {name}: {}", slow.join(", ")),
            ),
        };
        Some(finding.help(help).at(road.frame_at(stunt.at).centre))
    };
    road.stunts().iter().filter_map(fault).collect()
}
