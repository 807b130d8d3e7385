//! What a race's options add to the picture: pickups, slicks, the pit zone, a racing line, a ghost.

use chicane_engine::gfx::{
    Actor, Id, Material, Mesh, Model, Particle, Role, Scene, Shading, Transparency, Vertex, rgb,
};
use chicane_physics::{CarSpec, Pose};
use chicane_race::{Race, RacingLine, SpeedPlan};
use glam::{Affine3A, Vec3, Vec4, vec3};

use super::cars::{self, transform_of};
use super::finishes::Finish;
use super::shape::Shape;

const PAINT: &str = "race markings";
/// The most slicks that are drawn at once.
const SLICKS: usize = 24;
/// Blue and orange, which look different to everyone.
const GO: u32 = 0x39b8ff;
const SLOW: u32 = 0xff8a1f;
/// How far ahead the racing line shows, in metres, and the nodes in each piece of it.
const LINE_SIGHT: f32 = 220.0;
const LINE_PIECE: usize = 8;

pub(super) struct Extras {
    group: Id<Actor>,
    line: Id<Actor>,
    ghost: Id<Actor>,
    pickups: Vec<Id<Actor>>,
    slicks: Vec<Id<Actor>>,
}

fn add(scene: &mut Scene, parent: Id<Actor>, name: &str, model: Model) -> Id<Actor> {
    let role = Role::Model(scene.registry.add(name, model));
    scene.add(parent, Actor { role, ..Actor::default() })
}

/// Marks on the road, each a fan of corners that run counter-clockwise from above.
fn markings<const N: usize>(fans: impl Iterator<Item = ([Vec3; N], Vec4)>) -> Model {
    let mut mesh = Mesh { material: Some(PAINT.into()), ..Mesh::default() };
    for (corners, colour) in fans {
        let first = mesh.vertices.len() as u32;
        mesh.vertices
            .extend(corners.map(|it| Vertex { colour, ..Vertex::at(it + Vec3::Y * 0.025) }));
        mesh.triangles.extend((2..N as u32).map(|third| [first, first + third - 1, first + third]));
    }
    mesh.into()
}

/// An arrowhead whose notch is at `at`, `way` long and `across` wide to each side.
fn chevron(at: Vec3, way: Vec3, across: Vec3) -> [Vec3; 4] {
    [at, at + across - way * 0.45, at + way * 0.55, at - across - way * 0.45]
}

/// Likewise a bar across the road, which is wider.
fn bar(at: Vec3, way: Vec3, across: Vec3) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(side, end)| at + across * 1.7 * side + way * 0.22 * end)
}

impl Extras {
    pub(super) fn new(race: &Race, scene: &mut Scene) -> Self {
        let paint = Material {
            shading: Shading::Unlit,
            transparency: Transparency::Blended,
            layer: 3,
            ..Material::default()
        };
        scene.registry.add(PAINT, paint);
        let group = scene.add(scene.root(), Actor::default());
        let mut copies = |name: &str, model: Model, count: usize| -> Vec<_> {
            let actor = Actor {
                role: Role::Model(scene.registry.add(name, model)),
                draw_distance: 350.0,
                ..Actor::default()
            };
            (0..count).map(|_| scene.add(group, actor.clone())).collect()
        };
        let pickups = copies("pickup", pickup(), race.items().pickups.len());
        let slicks = copies("slick", slick(), if race.rules().items { SLICKS } else { 0 });
        let arrows = race.items().boost_pads.iter().flat_map(|pad| {
            [-1.4, 0.0, 1.4].map(|z| {
                (
                    chevron(pad.point(Vec3::Z * z), pad.forward() * 2.0, pad.right() * 1.7),
                    rgb(0xffd21f).extend(0.9),
                )
            })
        });
        add(scene, group, "boost pads", markings(arrows));
        add(scene, group, "pit zone", pit_zone(race));
        let [line, ghost] = [(); 2].map(|()| scene.add(group, Actor::default()));
        Self { group, line, ghost, pickups, slicks }
    }

    pub(super) fn remove(&self, scene: &mut Scene) {
        scene.remove(self.group);
    }

    /// A car's line, if one is named, orange where it must brake. It is worked out when it is first shown.
    pub(super) fn show_line(&self, race: &Race, scene: &mut Scene, car: Option<usize>) {
        scene[self.line].visible = car.is_some();
        let Some(car) = car.filter(|_| scene.subtree(self.line).nth(1).is_none()) else { return };
        let (track, car) = (race.track(), race.cars()[car].spec());
        let line = RacingLine::new(track, car.body.width + 1.0);
        let (points, plan) = (line.points(), SpeedPlan::new(track, car, line.points()));
        let (road, speeds) = (track.road(), plan.speeds());
        let mut near = 0.0;
        let arrows = (0..points.len() - 1).filter_map(|node| {
            near = road.locate(points[node], near).distance;
            let (frame, way) =
                (road.frame_at(near), (points[node + 1] - points[node]).normalize_or_zero());
            let (outline, colour): (fn(_, _, _) -> _, _) =
                if speeds[node + 1] < speeds[node] - 0.1 { (bar, SLOW) } else { (chevron, GO) };
            let corners = outline(points[node], way * 2.0, way.cross(frame.up) * 0.6);
            (!frame.gap).then(|| (corners, rgb(colour).extend(0.75)))
        });
        for (number, piece) in arrows.collect::<Vec<_>>().chunks(LINE_PIECE).enumerate() {
            // An actor's draw distance is measured from its origin.
            let origin = piece[0].0[0];
            let model = markings(
                piece.iter().map(|(corners, colour)| (corners.map(|it| it - origin), *colour)),
            );
            let actor = add(scene, self.line, &format!("racing line {number}"), model);
            (scene[actor].transform, scene[actor].draw_distance) =
                (Affine3A::from_translation(origin), LINE_SIGHT);
        }
    }

    /// Marks the road between two distances as a place to stop in.
    pub(super) fn mark_box(&self, race: &Race, scene: &mut Scene, [from, to]: [f32; 2]) {
        let (road, steps) = (race.track().road(), ((to - from) / 2.0).ceil().max(2.0));
        let bar = |step: u32| {
            let point = |on: f32, side: f32| {
                let frame = road.frame_at(from + (to - from) * (step as f32 + on) / steps);
                frame.centre + frame.right * side * frame.half_width
            };
            let is_end = step == 0 || step + 1 == steps as u32;
            let opacity = if is_end { 0.95 } else { [0.6, 0.4][step as usize % 2] };
            (
                [point(0.0, -1.0), point(0.0, 1.0), point(1.0, 1.0), point(1.0, -1.0)],
                rgb(GO).extend(opacity),
            )
        };
        add(scene, self.group, "stop box", markings((0..steps as u32).map(bar)));
        // Paint cannot be seen from afar, so posts stand at its corners.
        let mut posts = Shape::new(0);
        for (frame, side) in
            [from, to].into_iter().flat_map(|it| [-1.0, 1.0].map(|side| (road.frame_at(it), side)))
        {
            let foot = frame.centre + frame.right * side * (frame.half_width + 0.6);
            posts.finish(Finish::Glow).paint(GO).rod(foot, foot + Vec3::Y * 5.0, 0.45);
        }
        add(scene, self.group, "stop posts", Shape::into_model(vec![(0.0, posts)]));
    }

    pub(super) fn set_ghost_car(&self, scene: &mut Scene, car: &CarSpec) {
        scene[self.ghost].role =
            Role::Model(scene.registry.add("best lap", cars::ghost_model(car)));
    }

    pub(super) fn place_ghost(&self, scene: &mut Scene, body: Option<Pose>) {
        let ghost = &mut scene[self.ghost];
        (ghost.visible, ghost.transform) =
            (body.is_some(), transform_of(&body.unwrap_or_default()));
    }

    /// Places what moves, and adds the particles of one picture.
    pub(super) fn show(
        &self,
        race: &Race,
        actors: &[cars::CarActors],
        scene: &mut Scene,
        (alpha, is_still): (f32, bool),
    ) {
        let clock = if is_still { 0.0 } else { race.clock() as f32 };
        for (number, (&actor, pickup)) in self.pickups.iter().zip(&race.items().pickups).enumerate()
        {
            let turn = 2.2 * clock + number as f32;
            let hover = Affine3A::from_translation(Vec3::Y * (0.95 + 0.12 * turn.sin()));
            let growth = Affine3A::from_scale(Vec3::splat((1.0 - 3.0 * pickup.gone_for).max(0.01)));
            scene[actor].visible = pickup.gone_for < 0.33;
            scene[actor].transform =
                transform_of(&pickup.pose) * hover * Affine3A::from_rotation_y(turn) * growth;
        }
        let mut lying = race.items().slicks.iter().rev();
        for &actor in &self.slicks {
            let slick = lying.next();
            scene[actor].visible = slick.is_some();
            scene[actor].transform = transform_of(&slick.map(|it| it.pose).unwrap_or_default());
        }
        for (car, actors) in race.cars().iter().zip(actors) {
            let (body, size) = (car.pose_at(alpha).body, &car.spec().body);
            let glow = |at, radius, colour, opacity| Particle {
                opacity,
                glowing: true,
                ..Particle::at(body.point(at), radius, rgb(colour))
            };
            for &pipe in actors.exhausts().iter().filter(|_| car.kit().boost > 0.0) {
                let flicker = 0.45 + 0.12 * (70.0 * clock + 5.0 * pipe.x).sin();
                for (back, radius, colour) in [(0.3, 0.17, 0x7fc4ff), (0.7, 0.27, 0xff9a33)] {
                    let flame = glow(pipe + Vec3::Z * back, radius, colour, 0.95);
                    scene.particles.push(Particle { stretch: body.forward() * flicker, ..flame });
                }
            }
            if car.kit().shield > 0.0 {
                scene.particles.push(Particle {
                    hardness: 0.75,
                    ..glow(Vec3::Y * 0.7, 0.5 * size.length, GO, 0.22)
                });
            }
        }
    }
}

fn pickup() -> Model {
    let mut shape = Shape::new(0);
    for (outline, colour) in [
        ([(0.0, -0.7), (0.55, -0.12)], 0xd9398f),
        ([(0.55, -0.12), (0.55, 0.12)], 0xffffff),
        ([(0.55, 0.12), (0.0, 0.7)], 0xff6fc0),
    ] {
        shape
            .finish(if colour == 0xffffff { Finish::Glow } else { Finish::Paint })
            .paint(colour)
            .lathe([0.0; 3], 6, &outline);
    }
    Shape::into_model(vec![(0.0, shape)])
}

fn slick() -> Model {
    const CORNERS: u8 = 18;
    let point = |corner: u8, size: f32| {
        let angle = f32::from(corner) * std::f32::consts::TAU / f32::from(CORNERS);
        let wobble = 1.0 + 0.08 * (3.0 * angle).sin() + 0.05 * (5.0 * angle).cos();
        vec3(angle.cos(), 0.0, -angle.sin()) * size * wobble
    };
    let ring = |([inner, outer], colour): ([f32; 2], Vec4)| {
        (0..CORNERS).map(move |it| {
            (
                [point(it, inner), point(it, outer), point(it + 1, outer), point(it + 1, inner)],
                colour,
            )
        })
    };
    // The pale rim is what shows at night.
    let rings =
        [([0.0, 1.6], rgb(0x0c0a14).extend(0.95)), ([1.6, 1.78], rgb(0xb08cf0).extend(0.7))];
    markings(rings.into_iter().flat_map(ring))
}

/// Stripes across the pit's half of the road, between two lines.
fn pit_zone(race: &Race) -> Model {
    let (road, pit) =
        (race.track().road(), race.track().supplies.pit.filter(|_| race.rules().has_stops()));
    // A pit lane has its own paint.
    let patches = pit.into_iter().filter(|pit| pit.branch.is_none()).flat_map(|pit| {
        (0..(pit.length / 2.0) as u32).flat_map(move |step| {
            let patch = move |[inner, outer]: [f32; 2], opacity| {
                let point = |on: f32, share: f32| {
                    let frame = road.frame_at(pit.from + 2.0 * (step as f32 + on));
                    frame.centre + frame.right * pit.side * share * frame.half_width
                };
                let [left, right] = if pit.side > 0.0 { [inner, outer] } else { [outer, inner] };
                (
                    [point(0.0, left), point(0.0, right), point(1.0, right), point(1.0, left)],
                    rgb(GO).extend(opacity),
                )
            };
            [
                patch([0.08, 0.12], 0.9),
                patch([0.12, 0.9], [0.45, 0.16][step as usize % 2]),
                patch([0.9, 0.94], 0.9),
            ]
        })
    });
    markings(patches)
}
