//! The buildings of a track that was made from a map.

mod facades;
mod model;

use std::collections::BTreeMap;

use chicane_engine::gfx::{Actor, Model, Role, Scene, ShadowBand};
use chicane_tracks::{Building, BuildingKind, Track};
use glam::{Affine3A, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::casters::Casters;
use super::palette::Palette;
use super::shape::Shape;
use super::skyline::Skyline;
pub(super) use facades::switch_lamps;

/// A building this near to the road, in metres, has a model of its own, with details and a shadow.
const NEAR: f32 = 55.0;
/// The others share one for each square of this side, in metres.
const SQUARE: f32 = 160.0;
/// What is lost when the details are left out, in metres.
const DETAIL: f32 = 0.3;

pub(super) fn build(track: &Track, skyline: &Skyline, casters: &mut Casters, scene: &mut Scene) {
    let buildings = &track.geometry().buildings;
    if buildings.is_empty() {
        return;
    }
    facades::register(&mut scene.registry);
    let mut groups = BTreeMap::<_, Vec<&Building>>::new();
    for (number, building) in buildings.iter().enumerate() {
        let square = (building.corners[0].xz() / SQUARE).floor().as_ivec2().to_array();
        groups.entry((square, is_near(building).then_some(number))).or_default().push(building);
    }
    let (groups, palette) = (Vec::from_iter(groups.into_values()), Palette::of(track.theme_spec()));
    let models: Vec<_> = groups.par_iter().map(|group| model_of(group, &palette)).collect();
    for (group, model) in groups.iter().zip(&models).filter(|it| !it.1.shadows.is_empty()) {
        casters.add(model.shadows.as_slice().into(), Affine3A::from_translation(origin(group)));
    }
    let named =
        models.into_par_iter().enumerate().map(|(number, it)| (format!("buildings {number}"), it));
    for (group, model) in groups.iter().zip(scene.registry.add_models(named)) {
        let (origin, height) = (origin(group), group[0].top - group[0].floor);
        let mut actor = Actor::new(Role::Model(model), Affine3A::from_translation(origin));
        actor.shadow_band = ShadowBand { above: 6.0, below: 0.6 * height + 6.0 };
        actor.light.sun = skyline.sunlight(origin + Vec3::Y * height);
        scene.add(scene.root(), actor);
    }
}

fn is_near(building: &Building) -> bool {
    building.from_road < NEAR && building.kind != BuildingKind::Pier
}

fn origin(group: &[&Building]) -> Vec3 {
    group[0].corners[0].with_y(group[0].floor)
}

fn model_of(group: &[&Building], palette: &Palette) -> Model {
    let level = |has_details: bool| {
        let mut shape = Shape::new(0);
        shape.place = Affine3A::from_translation(-origin(group));
        for building in group {
            model::build(&mut shape, building, palette, has_details);
            if has_details {
                model::cast_shadow(&mut shape, building);
            }
        }
        shape
    };
    Shape::into_model(match is_near(group[0]) {
        true => vec![(0.0, level(true)), (DETAIL, level(false))],
        false => vec![(0.0, level(false))],
    })
}
