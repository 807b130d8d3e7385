//! A co-driver's notes, worked out from the road.

use chicane_physics::GRAVITY;
use chicane_tracks::{Corner, Road, Track};

/// The widest radius of each grade from 1 to 5, in metres. Any wider is a 6.
const GRADES: [f32; 5] = [20.0, 32.0, 50.0, 80.0, 130.0];
/// A corner of one of the first two grades is a hairpin if it turns this many radians.
const HAIRPIN: f32 = 2.3;
/// Any other is long if it turns this many, and tightens if its apex is this share of the way round.
const LONG: f32 = 1.75;
const LATE_APEX: f32 = 0.68;
/// A crest is where a car at this many m/s would lose most of its weight, over this many metres each way.
const CREST_SPEED: f32 = 30.0;
const CREST_REACH: f32 = 12.0;

/// What lies ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Call {
    /// A corner.
    #[non_exhaustive]
    Corner {
        /// From 1 for the slowest to 6 for the fastest, or 0 for a hairpin.
        grade: u8,
        /// Whether it turns right.
        is_right: bool,
        /// Whether it turns by over 100°.
        is_long: bool,
        /// Whether its tightest part comes late.
        tightens: bool,
    },
    /// A brow that lightens the car, and hides the road.
    Crest,
    /// A ramp's lip.
    Jump,
}

/// One note.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaceNote {
    /// Where it begins along the road, in metres.
    pub distance: f32,
    /// What is there.
    pub call: Call,
}

/// The notes for a track's main road, by rising distance.
pub fn pace_notes(track: &Track) -> Vec<PaceNote> {
    let road = track.road();
    let note = |distance: f32, call| PaceNote { distance, call };
    let corners =
        road.corners().into_iter().map(|corner| note(corner.entry, call_for(road, &corner)));
    let jumps = track.jumps.iter().map(|&lip| note(lip, Call::Jump));
    let is_plain = |at: &f32| track.jumps.iter().all(|&lip| road.offset(lip, *at).abs() > 60.0);
    let crests = crests(road).filter(is_plain).map(|at| note(at, Call::Crest));
    let mut notes: Vec<_> = corners.chain(jumps).chain(crests).collect();
    notes.retain(|it| {
        (track.start..track.finish).contains(&it.distance) && !road.frame_at(it.distance).stunt
    });
    notes.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    notes
}

fn call_for(road: &Road, corner: &Corner) -> Call {
    let (grade, turn) =
        (1 + GRADES.partition_point(|&widest| widest < corner.radius) as u8, corner.angle.abs());
    let is_hairpin = grade <= 2 && turn > HAIRPIN;
    let metres = 0..road.wrap(corner.apex - corner.entry) as u32;
    let to_apex: f32 =
        metres.map(|on| road.frame_at(corner.entry + on as f32).curvature.abs()).sum();
    let early =
        road.frame_at(corner.entry + 0.6 * road.wrap(corner.apex - corner.entry)).curvature.abs();
    Call::Corner {
        grade: if is_hairpin { 0 } else { grade },
        is_right: corner.angle > 0.0,
        is_long: !is_hairpin && turn > LONG,
        tightens: !is_hairpin && to_apex > LATE_APEX * turn && early * corner.radius < 0.7,
    }
}

/// The sharpest place of each brow.
fn crests(road: &Road) -> impl Iterator<Item = f32> {
    let lightness = move |at: f32| {
        let [before, after] =
            [-CREST_REACH, CREST_REACH].map(|on| road.frame_at(at + on).forward.y);
        (before - after) / (2.0 * CREST_REACH) * CREST_SPEED * CREST_SPEED / GRAVITY
    };
    (0..(road.length() / 4.0) as u32).map(|step| 4.0 * step as f32).filter(move |&at| {
        let here = lightness(at);
        let around = |step: u8| [-4.0, 4.0].map(|way| lightness(at + way * f32::from(step)));
        here > 0.5 && (1..12).map(around).all(|[before, after]| before < here && after <= here)
    })
}
