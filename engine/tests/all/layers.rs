//! Masks and depth maps.

use chicane_engine::gfx::{Labels, Layers, Material, Renderer, Texture, Transparency};
use glam::Vec3;

use crate::studio::*;

#[test]
fn each_pixel_has_the_label_and_the_depth_of_its_nearest_solid_surface() {
    let (mut studio, mut labels) = (Studio::new(), Labels::new(9));
    studio.settings.smooth_edges = true;
    let back = studio.add(wall([0.0, 0.0, -1.0], 2.0), unlit(0xff0000));
    studio.scene[back].supersampled = true;
    labels.set_material(studio.scene[back].material.unwrap(), 3);
    let front = studio.add(wall([-1.0, 0.0, 1.0], 0.2), unlit(0x00ff00));
    labels.set_material(studio.scene[front].material.unwrap(), 4);
    labels.set_actor(front, 5);
    let disc = Texture::painted(64, 64, |at| Vec3::ONE.extend(1.0 - 2.0 * (at - 0.5).length()));
    let cut_out = Material { transparency: Transparency::CutOut(0.5), ..unlit(0xffffff) };
    studio.textured(wall([0.0; 3], 1.0), disc, cut_out);
    let glass = Material { transparency: Transparency::Blended, opacity: 0.5, ..unlit(0x0000ff) };
    studio.add(wall([0.0, 0.0, 2.0], 0.1), glass);

    let mut renderer = Renderer::with_threads(studio.settings, 2);
    renderer.layers = Some(Layers::new(labels));
    studio.draw_with(&mut renderer);
    let Layers { mask, depths, .. } = renderer.layers.unwrap();
    let row = 200 * 75..200 * 76;
    let mut runs: Vec<_> = row.map(|at| (mask[at], depths[at].round())).collect();
    runs.dedup();
    let (sky, wall) = ((0, studio.camera.far), (3, 6.0));
    assert_eq!(runs, [sky, wall, (5, 4.0), wall, (9, 5.0), wall, sky]);
}
