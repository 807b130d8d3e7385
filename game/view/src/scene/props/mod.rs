//! The actors of a track's props. Props of one kind and look share a model.

mod buildings;
mod imported;
mod lamplit;
mod landmarks;
mod model_key;
mod nature;
mod people;
mod shops;
mod trackside;
mod tunnel_lights;
mod yacht;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use chicane_engine::gfx::{Actor, BakedLight, Id, Model, Role, Scene, ShadowBand, ShadowHull, rgb};
use chicane_physics::Pose;
use chicane_tracks::{Prop, PropBody, PropKind, Track};
use glam::{Affine3A, Vec3, Vec3Swizzles};
use model_key::{ModelKey, builder};
use rayon::prelude::*;

use super::Quality;
use super::baking::Baker;
use super::casters::Casters;
use super::glows::Glow;
use super::kept::{THEMED, kept};
use super::noise::{hash, mix};
use super::shape::{Shape, moved};
use super::skyline::Skyline;

/// Looks of each kind.
const VARIANTS: u8 = 8;
/// Props are grouped in squares of these sides, in metres, so that whole squares are culled.
const SQUARES: [f32; 2] = [400.0, 100.0];
/// A prop is drawn to this many times its size away.
const SEEN_FOR: f32 = 110.0;
/// The share of the sun that a prop keeps in the shadow of another.
const DAPPLED: f32 = 0.3;
/// In metres from the centre line. The neon of buildings farther back has no halo and no reflection.
const BY_THE_ROAD: f32 = 40.0;

/// A model with its shadow's hulls.
type PropModel = (Id<Model>, Arc<[ShadowHull]>);
/// A kind, its variant, and which step of lamp light its model has at its foot, if any.
type Look = (PropKind, usize, Option<usize>);
pub(super) type PropModels = HashMap<Look, PropModel>;

#[derive(Default)]
pub(super) struct Scenery {
    pub(super) models: PropModels,
    /// In the order of the race's poses, each with the transform from its box to its model.
    loose: Vec<(Id<Actor>, Affine3A)>,
    /// Each with its hub, and its speed in rad/s.
    turning: Vec<(Id<Actor>, Vec3, f32)>,
    /// Each with its place in its row.
    start_lights: Vec<(Id<Actor>, usize)>,
    pub(super) glows: Vec<Glow>,
    pub(super) casters: Casters,
    pub(super) imported: imported::Imported,
}

impl Scenery {
    /// `models` are those that an earlier track of the same theme has left in the scene.
    pub(super) fn new(
        track: &Track,
        baker: &Baker,
        quality: Quality,
        models: PropModels,
        scene: &mut Scene,
    ) -> Self {
        let props = [&track.geometry().props[..], &baker.masts].concat();
        let imported = imported::Imported::new(track, scene);
        let lamplight = rgb(track.theme_spec().sky.lamplight.hex());
        let glows = baker.lamps.iter().map(|lamp| Glow::of_lamp(lamp, lamplight)).collect();
        let mut scenery = Self { glows, imported, models, ..Self::default() };
        let tolerance = quality.settings().detail_error;
        let key_of = |(kind, variant)| ModelKey::new(kind, track.theme_spec(), variant, tolerance);
        let lit: Vec<_> = props.par_iter().map(|prop| lit_actor(prop, track, baker)).collect();
        let looks = props.iter().zip(&lit).map(|(prop, lit)| (prop, lit.1));
        scenery.build_missing_models(looks, key_of, scene);
        let (mut squares, mut standing) = (BTreeMap::new(), Vec::new());
        for (number, (prop, (lit, look))) in props.iter().zip(lit).enumerate() {
            // What spans the road is built to its own width, so that its lettering is not stretched.
            let is_own = prop.kind.spans_road();
            let (built, scale) =
                if is_own { (prop.scale, Vec3::ONE) } else { (Vec3::ONE, prop.scale) };
            let (kind, variant, _) = look;
            let mut key = key_of((kind, variant));
            key.size *= built;
            let (model, hulls) = match scenery.imported.model(prop) {
                Some(imported) => imported.clone(),
                None if is_own => {
                    let model = key.model(builder(kind));
                    let hulls = model.shadows.as_slice().into();
                    (scene.registry.add(&format!("prop {number}"), model), hulls)
                }
                None => scenery.models[&look].clone(),
            };
            let is_loose = matches!(prop.body, PropBody::Knockable { .. });
            let parent = (0..SQUARES.len()).fold(scene.root(), |parent, depth| {
                let square = (prop.position.xz() / SQUARES[depth]).floor().as_ivec2().to_array();
                *squares
                    .entry((depth, is_loose, square))
                    .or_insert_with(|| scene.add(parent, Actor::default()))
            });
            let transform =
                Affine3A::from_scale_rotation_translation(scale, prop.rotation, prop.position);
            let actor = scene.add(parent, Actor { role: Role::Model(model), transform, ..lit });
            let caster = (!is_loose).then(|| scenery.casters.add(hulls, scene[actor].transform));
            standing.push((actor, prop, caster));
            if let Some(half) = prop.collider().filter(|_| is_loose) {
                scenery
                    .loose
                    .push((actor, moved([0.0, -half.y, 0.0]) * Affine3A::from_scale(scale)));
            }
            scenery.imported.attach_model(scene, actor, prop);
            if shops::has_shops(&key) && is_by_the_road(track, prop) {
                scenery.glows.extend(shops::glows(&key).map(|glow| glow.placed(transform)));
            }
            if kind == PropKind::Lighthouse {
                scenery.glows.push(landmarks::lantern().placed(transform));
            }
            scenery.add_moving_parts(scene, actor, &key);
        }
        scenery.shade(&standing, &baker.skyline, scene);
        tunnel_lights::fit(track, scene);
        scenery
    }

    /// Builds, on every core, the shared models that these props need.
    fn build_missing_models<'a>(
        &mut self,
        props: impl Iterator<Item = (&'a Prop, Look)>,
        key_of: impl Fn((PropKind, usize)) -> ModelKey + Sync,
        scene: &mut Scene,
    ) {
        let mut missing = Vec::new();
        let shared = |prop: &Prop| !prop.kind.spans_road() && self.imported.model(prop).is_none();
        for (_, look) in props.filter(|(prop, _)| shared(prop)) {
            if !self.models.contains_key(&look) && !missing.contains(&look) {
                missing.push(look);
            }
        }
        let hulls: Vec<OnceLock<Arc<[ShadowHull]>>> = vec![OnceLock::new(); missing.len()];
        let models = missing.par_iter().zip(&hulls).with_max_len(1).map(
            |(&(kind, variant, step), hulls)| {
                let mut model = key_of((kind, variant)).model(builder(kind));
                step.into_iter().for_each(|step| lamplit::light(&mut model, step));
                hulls.get_or_init(|| model.shadows.as_slice().into());
                (format!("{THEMED}{kind:?} {variant} {step:?}"), model)
            },
        );
        let models = scene.registry.add_models(models);
        let hulls = hulls.into_iter().filter_map(OnceLock::into_inner);
        self.models.extend(missing.into_iter().zip(models.into_iter().zip(hulls)));
    }

    /// Dims each prop by the shadows of the land and of the others. Each comes with its caster.
    fn shade(
        &self,
        props: &[(Id<Actor>, &Prop, Option<usize>)],
        skyline: &Skyline,
        scene: &mut Scene,
    ) {
        let sunlight = |&(_, prop, own): &(_, &Prop, _)| {
            let size = prop.kind.size() * prop.scale;
            let (middle, radius) =
                (prop.position + Vec3::Y * 0.6 * size.y, 0.4 * size.max_element());
            skyline.sunlight(middle)
                * mix(DAPPLED, 1.0, self.casters.sunlight(middle, radius, skyline.towards_sun, own))
        };
        let shares: Vec<_> = props.par_iter().map(sunlight).collect();
        props.iter().zip(shares).for_each(|(prop, share)| scene[prop.0].light.sun = share);
    }

    fn add_moving_parts(&mut self, scene: &mut Scene, parent: Id<Actor>, key: &ModelKey) {
        let mut add = |build: fn(&mut Shape, &ModelKey), at: Vec3| {
            let name = format!("{:?} part {}", key.kind, key.variant);
            let model = kept(&mut scene.registry, &name, |_| key.model(build));
            scene.add(parent, Actor::new(Role::Model(model), moved(at.into())))
        };
        match key.kind {
            PropKind::Windmill => {
                self.turning.push((add(landmarks::sails, Vec3::ZERO), landmarks::SAILS_HUB, 0.5))
            }
            PropKind::FerrisWheel => self.turning.push((
                add(landmarks::big_wheel, Vec3::ZERO),
                landmarks::WHEEL_HUB,
                0.06,
            )),
            PropKind::Gantry => {
                let places = trackside::start_light_places(key).into_iter().enumerate();
                self.start_lights
                    .extend(places.map(|(number, at)| (add(trackside::start_light, at), number)));
            }
            _ => {}
        }
    }

    /// `clock` is in seconds from the green light.
    pub(super) fn animate(&self, scene: &mut Scene, clock: f32) {
        for &(actor, hub, speed) in &self.turning {
            scene[actor].transform = moved(hub.into()) * Affine3A::from_rotation_z(clock * speed);
        }
        for &(actor, number) in &self.start_lights {
            // They light from the outside in, a pair each second.
            let due = number.min(trackside::START_LIGHTS - 1 - number) as f32
                - chicane_race::COUNTDOWN as f32;
            scene[actor].tint = rgb(match clock {
                ..0.0 if clock >= due => 0xff2a20,
                0.0..6.0 => 0x38ff8a,
                _ => 0x33282a,
            });
        }
    }

    pub(super) fn place_loose(&self, scene: &mut Scene, poses: impl Iterator<Item = Pose>) {
        for (&(actor, to_model), pose) in self.loose.iter().zip(poses) {
            let transform =
                Affine3A::from_rotation_translation(pose.rotation, pose.position) * to_model;
            // Most lie still, and their squares' bounds can then stay as they are.
            if scene[actor].transform != transform {
                scene[actor].transform = transform;
            }
        }
    }
}

/// A grandstand's crowd is a large model, so stands have only two looks. A boat in a map's harbour
/// has looks of its own, which come after the usual ones.
fn look_of(prop: &Prop, track: &Track, lamp: f32) -> Look {
    let looks = if prop.kind == PropKind::Grandstand { 2 } else { VARIANTS };
    let is_moored =
        prop.kind == PropKind::Boat && track.geometry().cover(prop.position.xz()).is_some();
    let first = if is_moored { VARIANTS } else { 0 };
    (prop.kind, usize::from(first + prop.variant % looks), lamplit::step(prop.kind, lamp))
}

fn is_by_the_road(track: &Track, prop: &Prop) -> bool {
    track.road().locate_on_map(prop.position.xz()).lateral.abs() < BY_THE_ROAD
}

/// All of a prop's actor but its model and its place, and the look of that model.
fn lit_actor(prop: &Prop, track: &Track, baker: &Baker) -> (Actor, Look) {
    let size = prop.kind.size() * prop.scale;
    let front =
        prop.position + prop.rotation * Vec3::new(0.0, (0.4 * size.y).min(4.0), -0.5 * size.z);
    let light = baker.light(front, Vec3::ZERO);
    let (is_small, look) = (size.y < 3.0, look_of(prop, track, light.lamp));
    // A lamp lights only the foot of something tall.
    let lamp = if look.2.is_some() { 0.0 } else { light.lamp * (3.5 / size.y).min(1.0) };
    let actor = Actor {
        tint: Vec3::splat(mix(0.92, 1.04, hash(prop.position.x as i32, prop.position.z as i32))),
        light: BakedLight { sky: if is_small { light.sky } else { 1.0 }, lamp, ..light },
        draw_distance: SEEN_FOR * size.max_element().max(2.0),
        shadow_band: ShadowBand { above: (0.35 * size.y).min(8.0), below: 0.6 * size.y + 0.5 },
        ..Actor::default()
    };
    (actor, look)
}
