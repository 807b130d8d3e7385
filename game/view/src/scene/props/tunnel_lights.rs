//! The lamps that light a tunnel, and the rows of tubes and studs that show its course.

use chicane_engine::gfx::{Actor, Role, Scene, uvn};
use chicane_tracks::{Structure, Track};

use crate::scene::finishes::Finish;
use crate::scene::kept::kept;
use crate::scene::shape::{Shape, moved};

pub(super) fn fit(track: &Track, scene: &mut Scene) {
    const SPACING: f32 = 6.0;
    let mut glowing = |name: &str, build: fn(&mut Shape)| {
        Role::Model(kept(&mut scene.registry, name, |_| {
            let mut shape = Shape::new(0);
            build(shape.finish(Finish::Glow).paint(0xffedc2));
            Shape::into_model(vec![(0.0, shape)])
        }))
    };
    let lamp = glowing("tunnel lamp", |shape| {
        _ = shape.taper([0.0, 0.01, 0.0], [0.7, 0.25, 0.7], [1.0, 1.0])
    });
    let tube = glowing("tunnel tube", |shape| _ = shape.block([0.0, 0.01, 0.0], [0.22, 0.12, 3.2]));
    let stud = glowing("tunnel stud", |shape| {
        _ = shape.paint(0x5fe4ff).block([0.0, 0.01, 0.0], [0.12, 0.1, 1.1])
    });
    let group = scene.add(scene.root(), Actor { supersampled: true, ..Actor::default() });
    for at in track.geometry().lamps.iter().filter(|lamp| lamp.in_tunnel) {
        scene.add(group, Actor::new(lamp, moved(at.position.into())));
    }
    let frames = track.road().network().flat_map(|road| {
        (0..(road.length() / SPACING) as usize).map(|step| road.frame_at(step as f32 * SPACING))
    });
    for frame in frames.filter(|frame| frame.structure == Structure::Tunnel) {
        for wall in [-frame.left_limit, frame.right_limit] {
            for (role, across, height) in [(tube, 0.8, 5.05), (stud, 0.99, 0.55)] {
                let at = frame.centre + frame.right * wall * across + frame.up * height;
                scene.add(group, Actor::new(role, uvn(at, at + frame.forward, frame.up)));
            }
        }
    }
}
