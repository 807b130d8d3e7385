//! The actor tree, the registry and the cameras.

use std::f32::consts::FRAC_PI_2;

use chicane_engine::gfx::{
    Actor, Camera, Material, Mesh, Model, Projection, Renderer, Role, Texture, Viewport, uvn,
};
use chicane_engine::{Frame, Rect};
use glam::{Affine3A, Vec3, vec3};

use crate::studio::*;

fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

#[test]
fn children_inherit_transform_material_and_visibility() {
    let mut studio = Studio::new();
    let scene = &mut studio.scene;
    let square = scene.registry.add("square", Model::from(wall([0.0; 3], 0.3)));
    let red = scene.registry.add("red", unlit(0xff0000));
    let parent = scene.add(
        scene.root(),
        Actor {
            material: Some(red),
            ..Actor::new(Role::Group, Affine3A::from_rotation_z(FRAC_PI_2))
        },
    );
    scene.add(parent, Actor::new(Role::Model(square), moved(1.5, 0.0, 0.0)));
    let frame = studio.draw();
    assert_eq!(
        [[0.0, 1.5, 0.0], [1.5, 0.0, 0.0]].map(|point| studio.at(&frame, point)),
        [[255, 0, 0], BLACK]
    );
    studio.scene[parent].visible = false;
    assert_eq!(studio.triangles_in_view(), 0);
    studio.scene[parent].visible = true;
    studio.scene.remove(parent);
    assert_eq!((studio.triangles_in_view(), studio.scene.get(parent)), (0, None));
}

#[test]
fn a_transform_goes_before_or_after_an_actors_own() {
    let turned = Actor::new(Role::Group, Affine3A::from_rotation_z(FRAC_PI_2));
    let (mut before, mut after) = (turned.clone(), turned);
    before.pre_transform(moved(1.0, 0.0, 0.0));
    after.post_transform(moved(1.0, 0.0, 0.0));
    assert!(Vec3::Y.abs_diff_eq(before.transform.translation.into(), 1e-6));
    assert!(Vec3::X.abs_diff_eq(after.transform.translation.into(), 1e-6));
}

#[test]
fn a_mirrored_actor_still_shows_its_front() {
    let mut studio = Studio::new();
    let actor = studio.add(wall([1.0, 0.0, 0.0], 0.5), unlit(0xffffff));
    studio.scene[actor].transform = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
    let frame = studio.draw();
    assert_eq!(studio.at(&frame, [-1.0, 0.0, 0.0]), WHITE);
}

#[test]
fn bounds_cull_a_subtree_and_follow_its_children() {
    let mut studio = Studio::new();
    let model = studio.scene.registry.add("square", Model::from(wall([0.0; 3], 0.5)));
    let group =
        studio.scene.add(studio.scene.root(), Actor::new(Role::Group, moved(500.0, 0.0, 0.0)));
    let children = [0.0, 1.0]
        .map(|y| studio.scene.add(group, Actor::new(Role::Model(model), moved(0.0, y, 0.0))));
    assert_eq!(studio.triangles_in_view(), 0);
    studio.scene[children[0]].transform = moved(-500.0, 0.0, 0.0);
    assert_eq!(studio.triangles_in_view(), 2);
    studio.scene.registry.add("square", Model::from(wall([0.0; 3], 600.0)));
    assert_eq!(studio.triangles_in_view(), 4);
}

#[test]
fn the_registry_binds_by_name_in_any_order_and_lets_go() {
    let mut studio = Studio::new();
    let colour_now = |studio: &mut Studio| studio.draw().rgb(100, 75);
    studio.add(Mesh { material: Some("paint".into()), ..wall([0.0; 3], 1.0) }, unlit(0x0000ff));
    assert_eq!(colour_now(&mut studio), [0, 0, 255]);
    let paint = studio
        .scene
        .registry
        .add("paint", Material { texture: Some("red".into()), ..unlit(0xffff00) });
    assert_eq!(colour_now(&mut studio), [255, 255, 0]);

    let (folder, mut picture) = (tempfile::tempdir().unwrap(), Frame::new(3, 3));
    picture.pixels_mut().fill(0xff0000);
    picture.write_png(std::fs::File::create(folder.path().join("red.png")).unwrap()).unwrap();
    let registry = &mut studio.scene.registry;
    assert!(
        registry
            .load_texture("red", &folder.path().join("missing.png"))
            .unwrap_err()
            .to_string()
            .contains("missing.png")
    );
    let red = registry.load_texture("red", &folder.path().join("red.png")).unwrap();
    assert_eq!((registry.find("red"), registry.count::<Texture>()), (Some(red), 1));
    assert_eq!(registry.list::<Material>().map(|it| it.0).collect::<Vec<_>>(), ["0", "paint"]);
    assert_eq!(colour_now(&mut studio), [255, 0, 0]);

    assert!(studio.scene.registry.remove(red) && !studio.scene.registry.remove(red));
    assert_eq!(colour_now(&mut studio), [255, 255, 0]);
    studio.scene.registry.remove(paint);
    assert_eq!(colour_now(&mut studio), [0, 0, 255]);
}

#[test]
fn distance_shrinks_things_in_perspective_and_not_in_parallel() {
    let area = |projection, z| {
        let mut studio = Studio::new();
        studio.camera.projection = projection;
        studio.add(wall([0.0, 0.0, z], 1.0), unlit(0xffffff));
        count(&studio.draw(), |pixel| pixel == WHITE)
    };
    let areas = |projection| [area(projection, 0.0), area(projection, -5.0)];
    assert_eq!(areas(Projection::Parallel { height: 5.0 }), [3600; 2]);
    assert_eq!(areas(Projection::Perspective { fov_y: 2.0 * 0.5_f32.atan() }), [3600, 900]);
}

#[test]
fn the_uvn_basis_faces_its_target_and_never_rolls() {
    for target in [vec3(3.0, 2.0, -1.0), vec3(-1.0, -9.0, 0.1), Vec3::Y, Vec3::NEG_Y] {
        let basis = uvn(Vec3::ZERO, target, Vec3::Y).matrix3;
        assert!(Vec3::from(-basis.z_axis).abs_diff_eq(target.normalize(), 1e-6));
        assert!(basis.x_axis.y.abs() < 1e-6 && (basis.determinant() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn viewports_share_a_frame_and_each_is_as_if_alone() {
    let (mut studio, mut frame) = (Studio::showcase(), Frame::new(403, 150));
    let overhead = Camera { projection: Projection::Parallel { height: 6.0 }, ..Camera::default() };
    let actor = studio.scene.add(
        studio.scene.root(),
        Actor::new(Role::Camera(overhead), uvn(vec3(0.0, 9.0, 1.0), Vec3::ZERO, Vec3::Y)),
    );
    let rect = |x| Rect { x, y: 0, width: SIZE[0], height: SIZE[1] };
    let viewports = [
        Viewport::new(studio.camera, studio.placement, rect(0)),
        studio.scene.viewport(actor, rect(203)).unwrap(),
    ];
    let mut renderer = Renderer::new(studio.settings);
    for viewport in &viewports {
        renderer.draw(&mut studio.scene, viewport, &mut frame);
    }
    for viewport in viewports {
        (studio.camera, studio.placement) = (viewport.camera, viewport.placement);
        let alone = studio.picture(&format!("viewport at {}", viewport.rect.x));
        let part =
            frame.pixels().chunks(403).flat_map(|row| &row[viewport.rect.x as usize..][..200]);
        assert!(part.eq(alone.pixels()));
    }
}
