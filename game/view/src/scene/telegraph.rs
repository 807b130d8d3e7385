//! A telegraph line beside the road. It stands only behind a barrier, where no car can reach it.

use chicane_engine::gfx::{Actor, Model, Role, Scene, ShadowBand};
use chicane_tracks::{PieceKind, Prop, Structure, Track};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::baking::Baker;
use super::barrier_fittings::feet;
use super::kept::kept;
use super::shape::{Shape, vanishing};

/// In metres: between poles, from the barrier's face, their height, and how far they are drawn.
const SPAN: f32 = 28.0;
const BEHIND: f32 = 1.1;
const HEIGHT: f32 = 7.5;
const SEEN_FOR: f32 = 330.0;
/// Where the wires hang, in metres from the pole.
const WIRES: [f32; 2] = [-0.75, 0.75];

pub(super) fn erect(track: &Track, baker: &Baker, scene: &mut Scene) {
    if !track.theme_spec().details.telegraph_poles {
        return;
    }
    let models = [("telegraph pole", pole as fn() -> Model), ("telegraph wires", wires)];
    let [pole, wires] =
        models.map(|(name, build)| Role::Model(kept(&mut scene.registry, name, |_| build())));
    let group = scene.add(scene.root(), Actor { draw_distance: SEEN_FOR, ..Actor::default() });
    let places = places(track);
    for (number, place) in places.iter().enumerate() {
        let Some((foot, right)) = *place else { continue };
        let light = baker.light(foot + Vec3::Y * 3.0, Vec3::ZERO);
        let placed = |role, z: Vec3| {
            let transform =
                Affine3A::from_cols(right.into(), Vec3::Y.into(), z.into(), foot.into());
            Actor { light, ..Actor::new(role, transform) }
        };
        let shadow_band = ShadowBand { above: 1.5, below: 1.5 };
        scene.add(group, Actor { shadow_band, ..placed(pole, right.cross(Vec3::Y)) });
        if let Some(Some((next, _))) = places.get(number + 1) {
            scene.add(group, placed(wires, (foot - *next) / SPAN));
        }
    }
}

/// For each span of the road, the foot of its pole and the level way to the right, if it has one.
fn places(track: &Track) -> Vec<Option<(Vec3, Vec3)>> {
    let (road, geometry) = (track.road(), track.geometry());
    let mut places = vec![None; (road.length() / SPAN) as usize + 1];
    let is_wall = |kind| matches!(kind, PieceKind::Barrier(_));
    for piece in geometry.pieces.iter().filter(|it| is_wall(it.kind) && it.branch.is_none()) {
        for foot in
            feet(road, piece).filter(|it| piece.normals[it.ends[0]].dot(it.frame.right) < 0.0)
        {
            let [from, to] = foot.ends.map(|end| piece.uvs[end].y / SPAN);
            let span = from.max(to).floor();
            let frame = road.frame_at(span * SPAN);
            if span <= from.min(to) || frame.structure != Structure::Ground || frame.stunt {
                continue;
            }
            let at = frame.centre + frame.right * (frame.right_limit + BEHIND);
            let is_in_the_way = |prop: &Prop| {
                let reach = 0.5 * (prop.kind.size() * prop.scale).xz().max_element() + 0.5;
                prop.position.xz().distance_squared(at.xz()) < reach * reach
            };
            let is_on_a_road = road.network().any(|road| {
                let place = road.locate_on_map(at.xz());
                let frame = road.frame_at(place.distance);
                (-frame.left_limit..frame.right_limit).contains(&place.lateral)
                    && frame.centre.xz().distance(at.xz()) < place.lateral.abs() + 2.0
            });
            let is_clear = !is_on_a_road && !geometry.props.iter().any(is_in_the_way);
            if let Some(place) = places.get_mut(span as usize).filter(|_| is_clear) {
                *place = Some((at, frame.right.with_y(0.0).normalize_or(Vec3::X)));
            }
        }
    }
    places
}

/// Each level keeps its bars about a pixel thick.
fn thickening(errors: &[f32], build: impl Fn(&mut Shape)) -> Model {
    let level = |(level, &error): (usize, &f32)| {
        let mut shape = Shape::new(level);
        shape.least_thickness = error;
        build(&mut shape);
        (error, shape)
    };
    Shape::into_model(errors.iter().enumerate().map(level).collect())
}

fn pole() -> Model {
    let model = thickening(&[0.0, 0.16, 0.3], |shape| {
        shape.paint(0x6e5038).rod([0.0, -3.0, 0.0], [0.0, HEIGHT, 0.0], 0.22);
        shape.cast_block([0.0; 3], [0.25, HEIGHT, 0.25]);
        shape.rod([-0.95, HEIGHT - 0.6, 0.0], [0.95, HEIGHT - 0.6, 0.0], 0.13);
        for x in WIRES.into_iter().take(if shape.level == 0 { WIRES.len() } else { 0 }) {
            shape.paint(0xdfe8e4).block([x, HEIGHT - 0.54, 0.0], [0.1, 0.16, 0.1]);
        }
    });
    vanishing(model, 0.55)
}

/// They sag from a pole to the next, a [`SPAN`] along -Z.
fn wires() -> Model {
    const STEPS: usize = 6;
    let model = thickening(&[0.0, 0.07, 0.13], |shape| {
        for (x, step) in WIRES.into_iter().flat_map(|x| (0..STEPS).map(move |step| (x, step))) {
            let [from, to] = [step, step + 1].map(|step| {
                let share = step as f32 / STEPS as f32;
                Vec3::new(x, HEIGHT - 0.4 - 3.0 * share * (1.0 - share), -SPAN * share)
            });
            super::wires::string(shape.paint(0x3a3640), [from, to], Vec3::new(-0.02, 0.035, 0.0));
        }
    });
    vanishing(model, 0.22)
}
