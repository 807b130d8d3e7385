//! Draws a lit, shadowed scene with the engine alone, and saves it as a PNG.
//!
//! `cargo run --release -p chicane-engine --example still_life -- picture.png`

use std::f32::consts::{PI, TAU};
use std::fs::File;

use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Beam, Camera, Fog, Light, Material, Mesh, Model, Renderer, Role, Scene, Settings,
    Shading, ShadowBand, ShadowHull, Sky, Texture, Vertex, Viewport, rgb, uvn,
};
use glam::{Affine3A, Vec2, Vec3, vec3};

fn main() -> std::io::Result<()> {
    let mut scene = Scene::default();
    scene.environment.sky = Sky { zenith: rgb(0x2f7fe0), ..Sky::plain(rgb(0xc8e6f5)) };
    scene.environment.fog = Some(Fog { start: 10.0, half: 40.0 });

    let tile = |at: Vec2| if (at.x < 0.5) == (at.y < 0.5) { 0xe8e0cc } else { 0x5a8f7b };
    scene.registry.add("tiles", Texture::painted(256, 256, |at| rgb(tile(at)).extend(1.0)));
    scene.registry.add(
        "floor",
        Material { shading: Shading::Ground, texture: Some("tiles".into()), ..Material::default() },
    );
    scene.registry.add("paint", Material { specular: 0.6, reflection: 0.5, ..Material::default() });
    let (floor, ball) = (scene.registry.add("floor", floor()), scene.registry.add("ball", ball()));

    let root = scene.root();
    scene.add(root, Actor::new(Role::Model(floor), Affine3A::IDENTITY));
    for (x, colour) in [(-2.4, 0xe0342b), (0.0, 0xffc71f), (2.4, 0x1f6fe0)] {
        let placed = Actor::new(Role::Model(ball), Affine3A::from_translation(vec3(x, 1.0, 0.0)));
        scene.add(
            root,
            Actor {
                tint: rgb(colour),
                shadow_band: ShadowBand { above: 0.0, below: 1.5 },
                ..placed
            },
        );
    }
    let sun = Light { colour: vec3(0.9, 0.85, 0.7), beam: Beam::Directional };
    scene.add(root, Actor::new(Role::Light(sun), uvn(vec3(-2.0, 3.0, 2.0), Vec3::ZERO, Vec3::Y)));

    let mut frame = Frame::new(1280, 720);
    let viewport =
        Viewport::new(Camera::default(), uvn(vec3(2.0, 2.5, 6.0), Vec3::Y, Vec3::Y), frame.rect());
    let stats = Renderer::new(Settings::default()).draw(&mut scene, &viewport, &mut frame);
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "still_life.png".into());
    frame.write_png(File::create(&path)?)?;
    println!("{}: {} triangles in {:.1?}", path.display(), stats.triangles, stats.total());
    Ok(())
}

/// A grid of quads. `vertex` takes a place on it, from 0 to 1 each way.
fn grid(material: &str, cells: u32, vertex: impl Fn(Vec2) -> Vertex) -> Mesh {
    let row = cells + 1;
    let places =
        (0..row * row).map(|n| Vec2::new((n % row) as f32, (n / row) as f32) / cells as f32);
    let quads = (0..cells * cells).map(|n| n + n / cells);
    Mesh {
        material: Some(material.into()),
        vertices: places.map(vertex).collect(),
        triangles: quads
            .flat_map(|n| [[n, n + row, n + row + 1], [n, n + row + 1, n + 1]])
            .collect(),
    }
}

fn floor() -> Model {
    grid("floor", 40, |at| Vertex {
        uv: at * 150.0,
        ..Vertex::at(vec3(at.x - 0.5, 0.0, at.y - 0.5) * 400.0)
    })
    .into()
}

fn ball() -> Model {
    let on_ball = |turn: f32, height: f32| {
        let radius = (1.0 - height * height).max(0.0).sqrt();
        vec3(turn.sin() * radius, height, turn.cos() * radius)
    };
    let mesh = grid("paint", 48, |at| {
        let normal = on_ball(at.x * TAU, (at.y * PI).cos());
        Vertex { normal, ..Vertex::at(normal) }
    });
    // The golden angle spreads the hull's points evenly.
    let points = (0..32).map(|n| on_ball(2.4 * n as f32, (n as f32 - 15.5) / 16.0)).collect();
    Model {
        shadows: vec![ShadowHull { points, softness: 0.3, density: 1.0, contact: false }],
        ..mesh.into()
    }
}
