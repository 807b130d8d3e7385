//! Filtering, mipmaps and wrapping.

use chicane_engine::gfx::{Texture, Wrap};
use glam::Vec3;

use crate::studio::*;

#[test]
fn an_enlarged_texture_is_filtered_bilinearly() {
    let mut studio = Studio::new();
    studio.textured(wall([0.0; 3], 2.0), chequers(2, 2), unlit(0xffffff));
    let frame = studio.picture("bilinear");
    for (point, grey) in [
        ([-1.0, 1.0, 0.0], 0),
        ([-0.5, 1.0, 0.0], 64),
        ([0.0, 1.0, 0.0], 128),
        ([1.0, 1.0, 0.0], 255),
        ([1.0, 0.5, 0.0], 191),
    ] {
        assert_near(studio.at(&frame, point), [grey; 3], 8);
    }
}

#[test]
fn a_reduced_texture_fades_to_its_mean_and_does_not_sparkle() {
    let mut studio = Studio::new();
    studio.textured(wall([0.0; 3], 3.9), chequers(512, 512), unlit(0xffffff));
    assert_eq!(count(&studio.picture("mipmaps"), |pixel| difference(pixel, [128; 3]) > 2), 0);
}

#[test]
fn anisotropic_levels_keep_a_roads_lines_sharp_into_the_distance() {
    let contrast = |anisotropic| {
        let mut studio = Studio::new();
        let mut lines = Texture::painted(256, 256, |at| Vec3::splat(at.x.round()).extend(1.0));
        lines.anisotropic = anisotropic;
        studio.textured(floor(200.0, 10), lines, unlit(0xffffff));
        studio.look([0.0, 1.0, 0.0], [0.0, 1.0, -1.0]);
        let frame = studio.picture(&format!("anisotropic {anisotropic}"));
        difference(studio.at(&frame, [-0.5, 0.0, -22.0]), studio.at(&frame, [0.5, 0.0, -22.0]))
    };
    assert!(
        contrast(true) > 200 && contrast(false) < 60,
        "{} and {}",
        contrast(true),
        contrast(false)
    );
}

#[test]
fn past_its_edge_a_texture_repeats_mirrors_or_holds() {
    for (wrap, expected) in
        [(Wrap::Repeat, [191, 64]), (Wrap::Mirror, [64, 191]), (Wrap::Clamp, [0, 255])]
    {
        let (mut studio, mut mesh) = (Studio::new(), wall([0.0; 3], 3.0));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = vertex.uv * 3.0 - 1.0);
        let mut ramp = Texture::painted(64, 64, |at| at.extend(0.0).extend(1.0));
        ramp.wrap = [wrap; 2];
        studio.textured(mesh, ramp, unlit(0xffffff));
        let frame = studio.picture(&format!("wrap {wrap:?}"));
        assert_near(studio.at(&frame, [-1.5, -1.5, 0.0]), [expected[0], expected[1], 0], 6);
    }
}

#[test]
fn textures_of_any_shape_keep_their_colour_at_any_distance() {
    for [width, height] in [[1, 1], [3, 5], [2048, 2], [1, 300]] {
        for (anisotropic, wrap) in
            [(false, Wrap::Repeat), (true, Wrap::Mirror), (false, Wrap::Clamp)]
        {
            let (mut studio, mut texture) =
                (Studio::new(), Texture::painted(width, height, |_| Vec3::X.extend(1.0)));
            (texture.anisotropic, texture.wrap) = (anisotropic, [wrap; 2]);
            studio.textured(floor(3000.0, 4), texture, unlit(0xffffff));
            studio.look([0.0, 0.3, 0.0], [0.0, 0.0, -1.0]);
            assert_eq!(
                count(&studio.draw(), |pixel| pixel != BLACK && difference(pixel, [255, 0, 0]) > 1),
                0
            );
        }
    }
}
