//! A tyre's grip under combined slip.
//!
//! The slip ratio (along the tyre) and the slip angle (across it) are each divided by the value at
//! which its curve peaks. The length of that pair says how far along the curve the tyre is, and its
//! direction shares the grip out: a friction ellipse.
//!
//! The curve is not turned into a force directly, which would blow up near a standstill, where a
//! hair of slip is the whole curve. It gives a compliance instead: the speed of slip for each unit
//! of impulse. That falls to zero with the road speed, so a parked tyre is simply rigid.

use glam::Vec2;

use crate::lanes::{Lanes, Vec2x4, f32x4, per_lane};
use crate::spec::Tyre;
use crate::{Ground, TICK};

/// Below this speed, in m/s, a tyre never fades from its peak to its sliding grip.
const CRAWL: f32 = 2.0;
/// Half of the fade is over this many peak slips past the peak.
const FADE_WIDTH: f32 = 2.5;

/// Four tyres, each on its patch of ground. In each pair, x is along the tyre and y across it.
#[derive(Clone, Copy, Default)]
pub(super) struct TyreGrip {
    /// The slip ratio and the slip angle at which grip peaks.
    pub(super) peak_slip: Vec2x4,
    /// The most impulse in a tick, in N·s.
    limit: Vec2x4,
    /// The share of the peak that a full slide loses.
    fade: Vec2x4,
}

/// The slip ratio and the slip angle, in radians, at which grip peaks on ground of this looseness.
pub(crate) fn peak_slip(tyre: &Tyre, looseness: f32) -> Vec2 {
    let slip_ratio = tyre.longitudinal.peak_slip / 100.0;
    let slip_angle = tyre.lateral.peak_slip.to_radians();
    Vec2::new(slip_ratio, slip_angle) * (1.0 + 0.5 * looseness)
}

impl TyreGrip {
    pub(super) fn new(
        tyres: [&Tyre; 4],
        ground: &[Ground; 4],
        load: f32x4,
        quarter_weight: f32,
    ) -> Self {
        let pairs = |pair: fn(&Tyre) -> Vec2| Vec2x4::from_fn(|i| pair(tyres[i]));
        let peak = pairs(|it| Vec2::new(it.longitudinal.peak_grip, it.lateral.peak_grip));
        let sliding = pairs(|it| Vec2::new(it.longitudinal.sliding_grip, it.lateral.sliding_grip));
        let load = load.at_least(1.0);
        let load = per_lane(|i| tyres[i].useful_load(load.lane(i), quarter_weight));
        let looseness = per_lane(|i| ground[i].looseness);
        Self {
            peak_slip: Vec2x4::from_fn(|i| peak_slip(tyres[i], ground[i].looseness)),
            limit: peak * (per_lane(|i| tyres[i].grip_on(&ground[i])) * load * TICK),
            fade: (Vec2x4::ONE - sliding / peak) * (1.0 - 0.7 * looseness),
        }
    }

    /// How far along its curve each tyre is: 1 at the peak. Speeds are in m/s.
    pub(super) fn normalised_slip(&self, slip: Vec2x4, road_speed: f32x4) -> f32x4 {
        (slip / self.peak_slip).length() / road_speed.at_least(CRAWL)
    }

    /// The speed of slip for each N·s, at this point of the curve.
    pub(super) fn compliance(&self, slip: Vec2x4, road_speed: f32x4) -> Vec2x4 {
        let scaled = (slip / self.peak_slip).length();
        // The curve rises as s·(2 − s), so slip over force is v / (2 − s).
        let mut secant = Vec2x4::both(road_speed * road_speed / (2.0 * road_speed - scaled));
        let is_rising = scaled.simd_lt(road_speed);
        if !is_rising.all() {
            let past = (scaled / road_speed.at_least(CRAWL) - 1.0).at_least(0.0) / FADE_WIDTH;
            let left = Vec2x4::ONE - self.fade * (past * past / (1.0 + past * past));
            secant = Vec2x4::select(is_rising, secant, Vec2x4::both(scaled) / left);
        }
        secant * self.peak_slip / self.limit
    }

    /// Shortens each impulse to what its tyre can give.
    pub(super) fn clamp(&self, impulse: Vec2x4) -> Vec2x4 {
        let share = (impulse / self.limit).length_squared();
        let is_over = share.simd_gt(1.0);
        if is_over.any() {
            Vec2x4::select(is_over, impulse / share.sqrt(), impulse)
        } else {
            impulse
        }
    }

    /// How fast the tread may slip along the road, in m/s, and leave the grip that cornering is
    /// using. `least` is the share of the peak slip that is allowed however hard the tyre corners.
    pub(super) fn spare_slip(&self, sideways: f32x4, road_speed: f32x4, least: f32x4) -> f32x4 {
        let speed = road_speed.at_least(CRAWL);
        let cornering = sideways / (self.peak_slip.y * speed);
        self.peak_slip.x * speed * (1.0 - cornering * cornering).at_least(least * least).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::splat;
    use crate::spec::TyreCurve;

    const SPEED: f32 = 30.0;

    /// The steady force, in N, at a slip given as shares of the road speed.
    fn force(load: f32, slip: Vec2) -> Vec2 {
        let curve = |peak_slip| TyreCurve { peak_slip, peak_grip: 1.0, sliding_grip: 0.8 };
        let tyre = Tyre {
            longitudinal: curve(10.0),
            lateral: curve(0.1f32.to_degrees()),
            load_sensitivity: 0.1,
            loose_grip: 1.0,
        };
        let grip = TyreGrip::new([&tyre; 4], &[Ground::TARMAC; 4], splat(load), 3000.0);
        let Vec2x4 { x, y } = grip.compliance(Vec2x4::from_fn(|_| slip * SPEED), splat(SPEED));
        slip * SPEED / Vec2::new(x.lane(0), y.lane(0)) / TICK
    }

    #[test]
    fn grip_peaks_and_fades_where_the_file_says() {
        let along = |slip| force(3000.0, Vec2::new(slip, 0.0)).x;
        assert!((along(0.1) - 3000.0).abs() < 1.0);
        assert!(along(0.07) < along(0.1) && along(0.2) < along(0.1));
        assert!((along(5.0) - 2400.0).abs() < 10.0);
    }

    #[test]
    fn twice_the_load_gives_less_than_twice_the_grip() {
        assert!((force(6000.0, Vec2::new(0.0, 0.1)).y - 6000.0 / 1.1).abs() < 2.0);
    }

    #[test]
    fn wheelspin_spends_the_grip_for_cornering() {
        let (rolling, spinning) = (Vec2::new(0.0, 0.08), Vec2::new(0.4, 0.08));
        assert!(force(3000.0, spinning).y < 0.25 * force(3000.0, rolling).y);
        assert!(force(3000.0, spinning).length() <= 3000.0);
    }
}
