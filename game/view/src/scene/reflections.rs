//! What a wet road mirrors: lamps, neon and cars.
//!
//! Each is a blended mark where the line from the eye to its mirror image meets the road. With the
//! eye at height `e` and a point at height `h`, that is `e / (e + h)` of the way from the foot of
//! one to the foot of the other. A rough mirror smears a light along that line, into a streak.

use std::sync::Arc;

use chicane_engine::gfx::{Decals, Material, Scene, Shading, Texture, Transparency, Vertex, rgb};
use chicane_race::Race;
use chicane_tracks::{Road, RoadFrame, Structure, Surface, Track};
use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::cars::{CarActors, Paintwork, transform_of};
use super::glows::Glow;
use super::noise::{hash, mix, smooth_step, tiling};
use super::track::TrackView;
use crate::camera_pose::CameraPose;

const RIPPLES: &str = "ripples";
/// The metres across and along the road that one repeat of the ripples covers.
const RIPPLES_SIZE: Vec2 = Vec2::new(5.0, 9.0);
/// Room for quads: the broad ones of cars and windows, and those of lamps. Ripples double the cost
/// of a pixel, so only lamps have them.
const QUADS: [usize; 2] = [1024, 1280];
/// In metres.
const CARS_SEEN_FOR: f32 = 70.0;
const CAR_LAMPS_SEEN_FOR: f32 = 120.0;
/// A picture of fewer rows mirrors things only from nearer, as it would hardly show the others.
const FULL_HEIGHT: f32 = 480.0;
/// A streak's rows: the height that each mirrors, as a share of its length, and its opacity.
const STREAK: [(f32, f32); 5] = [(0.04, 0.0), (0.2, 0.7), (0.45, 1.0), (0.64, 0.55), (0.82, 0.0)];
/// A mark that is fainter than this is not worth its pixels.
const FAINTEST: f32 = 0.06;
/// A car's rows: the share of its height, of its plan and of its paint, and the opacity.
const BODY: [[f32; 4]; 5] = [
    [0.0, 0.85, 0.0, 0.0],
    [0.08, 0.95, 0.0, 0.7],
    [0.3, 1.0, 0.75, 0.7],
    [0.55, 1.0, 0.9, 0.45],
    [1.0, 0.85, 0.4, 0.0],
];
/// A car's plan with its corners cut, and the way that each point of it faces.
const PLAN: [([f32; 2], Vec3); 11] = [
    ([0.65, 1.0], Vec3::Z),
    ([1.08, 0.9], Vec3::X),
    ([1.08, 0.0], Vec3::X),
    ([1.08, -0.9], Vec3::X),
    ([0.65, -1.0], Vec3::NEG_Z),
    ([-0.65, -1.0], Vec3::NEG_Z),
    ([-1.08, -0.9], Vec3::NEG_X),
    ([-1.08, 0.0], Vec3::NEG_X),
    ([-1.08, 0.9], Vec3::NEG_X),
    ([-0.65, 1.0], Vec3::Z),
    ([0.65, 1.0], Vec3::Z),
];

pub(super) struct Reflections {
    /// Where its two sets of marks begin among the scene's decals.
    first: usize,
    /// None while the road is dry.
    track: Option<Arc<Track>>,
    wetness: f32,
    cars: Vec<MirroredCar>,
    /// For each car.
    paints: Vec<Vec3>,
}

struct MirroredCar {
    transform: Affine3A,
    /// Width, height and length, in metres.
    size: Vec3,
    paint: Vec3,
}

/// The road round the eye.
struct Mirror<'a> {
    road: &'a Road,
    eye: Vec3,
    /// Along the road to the eye, in metres, and the road there.
    distance: f32,
    frame: RoadFrame,
}

impl Reflections {
    pub(super) fn new(race: &Race, scene: &mut Scene) -> Self {
        let mut ripples = Texture::painted(128, 128, |at| {
            let grit = hash((at.x * 128.0) as i32, (at.y * 128.0) as i32) - 0.5;
            let swell = 0.2 * tiling(at, [5, 7]) + 0.22 * tiling(at, [14, 56]);
            Vec3::ONE.extend(0.76 + swell + 0.25 * grit)
        });
        ripples.anisotropic = true;
        scene.registry.add(RIPPLES, ripples);
        let first = scene.decals.len();
        // Bodies lie over skid marks. With no layer, lights are drawn after the cars, which hide many.
        let looks = [(3, None), (0, Some(RIPPLES.into()))];
        for (number, ((layer, texture), quads)) in looks.into_iter().zip(QUADS).enumerate() {
            let material = Material {
                shading: Shading::Unlit,
                transparency: Transparency::Blended,
                texture,
                two_sided: true,
                fog: 0.0,
                layer,
                ..Material::default()
            };
            let material = scene.registry.add(&format!("reflections {number}"), material);
            scene.decals.push(Decals::new(material, quads));
        }
        let paints: Vec<_> =
            (0..race.cars().len()).map(|car| Paintwork::of(race, car).paint).collect();
        Self { first, track: None, wetness: 0.0, cars: Vec::with_capacity(paints.len()), paints }
    }

    /// Notes where the cars are, `alpha` of the way through the last tick.
    pub(super) fn follow(&mut self, race: &Race, alpha: f32) {
        self.wetness = smooth_step(0.1, 0.8, race.wetness());
        self.track = (self.wetness > 0.0).then(|| race.track().clone());
        self.cars.clear();
        for (car, &paint) in race.cars().iter().zip(&self.paints).filter(|_| self.wetness > 0.0) {
            let body = &car.spec().body;
            self.cars.push(MirroredCar {
                transform: transform_of(&car.pose_at(alpha).body),
                size: Vec3::new(body.width, body.height, body.length),
                paint,
            });
        }
    }

    /// Lays the marks that this camera sees, in a picture of so many rows.
    pub(super) fn show(
        &self,
        view: &mut TrackView,
        actors: &[CarActors],
        camera: &CameraPose,
        rows: u32,
    ) {
        let [bodies, lights, ..] = &mut view.scene.decals[self.first..] else { return };
        bodies.clear();
        lights.clear();
        let Some(road) = self.track.as_ref().map(|track| track.road()) else { return };
        let (eye, ahead) = (camera.eye, camera.target - camera.eye);
        let distance = road.locate_anywhere(eye).distance;
        let mirror = Mirror { road, eye, distance, frame: road.frame_at(distance) };
        let reach = (rows as f32 / FULL_HEIGHT).min(1.0);
        let fade = |at: Vec3, seen_for: f32| {
            self.wetness * smooth_step(seen_for * reach, 0.6 * seen_for * reach, at.distance(eye))
        };

        let outdoor_lamps = view.daylight.environment.outdoor_lamps;
        let is_ahead =
            |glow: &&Glow| glow.mirrored_for > 0.0 && (glow.position - eye).dot(ahead) > 0.0;
        for glow in view.scenery.glows.iter().filter(is_ahead) {
            let strength = glow.level(outdoor_lamps) * fade(glow.position, glow.mirrored_for);
            let is_window = glow.halo == 0.0;
            mirror.streak(glow, strength, if is_window { &mut *bodies } else { &mut *lights });
        }
        for (car, actors) in self.cars.iter().zip(actors) {
            let middle = Vec3::from(car.transform.translation);
            if (middle - eye).dot(ahead.normalize_or_zero()) < -0.5 * car.size.z {
                continue;
            }
            let light = view.daylight.on_particles(view.baker.light(middle, Vec3::Y));
            mirror.body(car, light, fade(middle, CARS_SEEN_FOR), bodies);
            let looks = [(Vec3::NEG_Z, 0xfff2d8), (Vec3::Z, 0xff2814)];
            for ((lamps, brightness), (facing, colour)) in actors.lamps().zip(looks) {
                let strength = brightness.sqrt() * fade(middle, CAR_LAMPS_SEEN_FOR);
                for &position in lamps {
                    let glow = Glow {
                        position,
                        facing,
                        colour: rgb(colour),
                        half_width: 0.24,
                        ..Glow::default()
                    };
                    mirror.streak(&glow.placed(car.transform), strength, lights);
                }
            }
        }
    }
}

impl Mirror<'_> {
    /// The point on the road under another, the road's normal, and how well it mirrors there.
    fn under(&self, point: Vec3) -> (Vec3, Vec3, f32) {
        let near = self.distance + (point - self.eye).dot(self.frame.forward);
        let place = self.road.locate(point, near);
        let frame = self.road.frame_at(place.distance);
        let gloss = match frame.surface {
            // A loop or a wall curves too much for a flat mirror.
            _ if frame.gap || frame.stunt => 0.0,
            _ if frame.structure == Structure::Tunnel => 0.0,
            Surface::Tarmac | Surface::Kerb => 1.0,
            Surface::Dirt | Surface::Gravel => 0.4,
            Surface::Grass | Surface::Snow => 0.0,
        };
        let on_road = smooth_step(1.8, -0.2, place.lateral.abs() - frame.half_width);
        (point - frame.up * place.height, frame.up, gloss * on_road)
    }

    /// A corner of a mark. It is drawn a little towards the eye, which changes nothing in the
    /// picture and keeps it above a road that is not quite flat.
    fn corner(&self, point: Vec3, colour: Vec4) -> Vertex {
        let offset = point - self.frame.centre;
        let on_road =
            Vec2::new(offset.dot(self.frame.right), offset.dot(self.frame.forward) + self.distance);
        Vertex { uv: on_road / RIPPLES_SIZE, colour, ..Vertex::at(point.lerp(self.eye, 0.03)) }
    }

    fn streak(&self, glow: &Glow, strength: f32, marks: &mut Decals) {
        if strength < FAINTEST {
            return;
        }
        let (sight, distance) = (glow.position - self.eye).normalize_and_length();
        let facing = match glow.facing {
            Vec3::ZERO => 1.0,
            facing => smooth_step(0.0, 0.25, -facing.dot(sight)),
        };
        if facing == 0.0 {
            return;
        }
        let ((foot, up, _), normal) = (self.under(glow.position), self.frame.up);
        let eye_height = (self.eye - self.frame.centre).dot(normal);
        let (eye_foot, height) = (self.eye - normal * eye_height, (glow.position - foot).dot(up));
        // Water mirrors little of a light that stands high over it.
        let glancing =
            smooth_step(0.62, 0.3, (height + eye_height) / distance.max(height + eye_height + 0.1));
        let glancing = if height < eye_height { glancing.max(0.6) } else { glancing };
        let strength = strength * facing * glancing * smooth_step(0.0, 0.3, height.min(eye_height));
        if strength < FAINTEST {
            return;
        }
        // A window that is seen from the side is narrower.
        let slant = if glow.half_width > 1.0 { glow.facing.dot(sight).abs() } else { 0.0 };
        let half_width = glow.half_width * if slant > 0.0 { mix(0.2, 1.0, slant) } else { 1.0 };
        let length = 1.6 * height + 0.1 * distance + 0.5;
        let rows = STREAK.map(|(along, opacity)| {
            let share = eye_height / (eye_height + along * length);
            let (middle, up, gloss) = self.under(eye_foot.lerp(foot, share));
            let reach = (half_width + 0.004 * distance) * (1.0 + 0.5 * along) * share;
            let across = sight.cross(up).normalize_or_zero() * reach;
            [(-1.0, 0.0), (0.0, opacity * gloss * strength), (1.0, 0.0)]
                .map(|(side, alpha)| self.corner(middle + across * side, glow.colour.extend(alpha)))
        });
        join(&rows, marks);
    }

    /// The sides of a car that face the eye, blurred. `light` is what falls on its paint.
    fn body(&self, car: &MirroredCar, light: Vec3, strength: f32, marks: &mut Decals) {
        if strength < FAINTEST {
            return;
        }
        let middle = Vec3::from(car.transform.translation);
        let (foot, up, gloss) = self.under(middle);
        let eye_height = (self.eye - foot).dot(up);
        let strength = strength * gloss * smooth_step(0.1, 0.5, eye_height);
        if strength < FAINTEST {
            return;
        }
        let sight = (middle - self.eye).normalize_or_zero();
        let across = car.transform.matrix3.transpose() * sight.cross(up).normalize_or_zero();
        let breadth = (0.5 * across * car.size).abs().element_sum();
        let rows = BODY.map(|[rise, spread, paint, opacity]| {
            PLAN.map(|([x, z], normal)| {
                let local = Vec3::new(0.5 * x * spread, rise, 0.5 * z * spread) * car.size;
                let point = car.transform.transform_point3(local);
                let height = (point - foot).dot(up);
                let share = eye_height / (eye_height + height.max(0.0));
                let on_road = (self.eye - up * eye_height).lerp(point - up * height, share);
                let towards_eye = (self.eye - point).normalize_or_zero();
                let facing = car.transform.transform_vector3(normal).dot(towards_eye);
                // It fades towards its outline, since a blended edge is not smoothed.
                let softening = smooth_step(0.98, 0.68, local.dot(across).abs() / breadth);
                let alpha = opacity * strength * smooth_step(0.0, 0.25, facing) * softening;
                self.corner(on_road, (car.paint * light * paint + 0.03).extend(alpha))
            })
        });
        join(&rows, marks);
    }
}

/// Adds the quads between rows of corners, but for those that would not show.
fn join<const N: usize>(rows: &[[Vertex; N]], marks: &mut Decals) {
    for [from, to] in rows.array_windows() {
        let quads = (1..N).map(|n| [from[n - 1], from[n], to[n], to[n - 1]]);
        for quad in quads.filter(|quad| quad.iter().any(|corner| corner.colour.w > FAINTEST)) {
            marks.add(quad);
        }
    }
}
