//! Floodlights for a steep banking, whose rim is often too full of hoardings for the theme's own.
//!
//! They stand well behind the barrier and are only seen, so they leave a track's fingerprint alone.

use chicane_tracks::{Lamp, Prop, PropBody, PropKind, Structure, Track};
use glam::{Quat, Vec3, Vec3Swizzles};

/// In metres: between two masts, between the places tried, and from the barrier to a mast.
const SPACING: f32 = 55.0;
const STEP: f32 = 5.0;
const SETBACK: f32 = 7.0;
/// The sine of the least banking that has them.
const STEEP: f32 = 0.2;
/// Where a floodlight's lamp is, from its foot.
const BULB: Vec3 = Vec3::new(0.0, 23.0, -1.0);

/// The masts that the track's bankings lack, and all of its lamps with theirs among them.
pub(super) fn for_bankings(track: &Track) -> (Vec<Prop>, Vec<Lamp>) {
    let (road, geometry) = (track.road(), track.geometry());
    let (mut masts, mut lamps) = (Vec::new(), geometry.lamps.to_vec());
    // Each is a copy of one that the track has, so a track with none gets none.
    let own = geometry.props.iter().find(|prop| prop.kind == PropKind::Floodlight);
    let pattern = own.and_then(|&mast| {
        let bulb = mast.position + mast.rotation * (BULB * mast.scale);
        Some((mast, *lamps.iter().find(|lamp| lamp.position.distance(bulb) < 2.0)?))
    });
    let Some((mut mast, mut lamp)) = pattern else { return (masts, lamps) };
    for step in 0..(road.length() / STEP) as usize {
        let frame = road.frame_at(step as f32 * STEP);
        if frame.right.y.abs() < STEEP || frame.stunt || frame.structure != Structure::Ground {
            continue;
        }
        let limit = if frame.right.y > 0.0 { frame.right_limit } else { frame.left_limit };
        let uphill = frame.right * frame.right.y.signum();
        let outwards = uphill.xz().normalize_or_zero();
        let place = (frame.centre + uphill * limit).xz() + outwards * SETBACK;
        let is_lit = lamps.iter().any(|it| it.position.xz().distance(place) < SPACING);
        let is_on_a_road = || {
            road.network().any(|road| {
                let near = road.locate_on_map(place);
                let frame = road.frame_at(near.distance);
                (-frame.left_limit - 1.0..frame.right_limit + 1.0).contains(&near.lateral)
            })
        };
        if is_lit || is_on_a_road() {
            continue;
        }
        mast.position = Vec3::new(place.x, geometry.ground_height(place), place.y);
        mast.rotation = Quat::from_rotation_y(outwards.x.atan2(outwards.y));
        mast.body = PropBody::Scenery;
        lamp.position = mast.position + mast.rotation * (BULB * mast.scale);
        masts.push(mast);
        lamps.push(lamp);
    }
    (masts, lamps)
}
