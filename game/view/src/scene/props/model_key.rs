//! The model of each kind of prop, with its levels of detail.

use chicane_engine::gfx::Model;
use chicane_tracks::{PropKind, ThemeSpec};
use glam::Vec3;

use super::{buildings, landmarks, nature, people, trackside};
use crate::scene::palette::Palette;
use crate::scene::shape::Shape;

/// Each level of detail keeps its bars between these many pixels thick, or more, until the whole
/// prop is only so many pixels across.
const BOLDNESS: [f32; 2] = [0.9, 1.4];
const SMALLEST: f32 = 9.0;

/// What a model is made from.
#[derive(Clone, Copy)]
pub(super) struct ModelKey {
    pub(super) kind: PropKind,
    pub(super) palette: Palette,
    pub(super) variant: usize,
    pub(super) size: Vec3,
    /// How far the renderer lets a level of detail stray, in pixels.
    pub(super) tolerance: f32,
}

impl ModelKey {
    /// At its kind's own size.
    pub(super) fn new(kind: PropKind, theme: &ThemeSpec, variant: usize, tolerance: f32) -> Self {
        Self { kind, palette: Palette::of(theme), variant, size: kind.size(), tolerance }
    }

    pub(super) fn pick<const N: usize>(&self, choices: [u32; N]) -> u32 {
        choices[self.variant % N]
    }

    pub(super) fn seed(&self, salt: i32) -> i32 {
        self.variant as i32 * 31 + salt
    }

    pub(super) fn model(&self, build: impl Fn(&mut Shape, &Self)) -> Model {
        let errors: &[f32] = match self.kind {
            PropKind::Oak
            | PropKind::Birch
            | PropKind::Poplar
            | PropKind::Pine
            | PropKind::Palm => &[0.0, 0.24, 0.55],
            PropKind::Bush | PropKind::Rock | PropKind::Cactus => &[0.0, 0.13, 0.3],
            PropKind::Spectators => &[0.0, 0.12],
            PropKind::Grandstand => &[0.0, 0.045, 0.14],
            PropKind::Block | PropKind::Tower => &[0.0, 0.17],
            PropKind::TyreStack | PropKind::Barrel | PropKind::Cone => &[0.0, 0.06],
            _ => &[0.0, 0.4],
        };
        let (mut levels, mut from) = (Vec::new(), 0.0);
        // A level is used from where its error is the tolerance, so an error stands for a pixel's size.
        while from
            <= errors[errors.len() - 1].max(self.tolerance * self.size.max_element() / SMALLEST)
        {
            let mut shape = Shape::new(errors.partition_point(|&error| error <= from) - 1);
            shape.least_thickness = from / self.tolerance * BOLDNESS[1];
            build(&mut shape, self);
            let too_thin = shape.thinnest.max(shape.least_thickness) / BOLDNESS[0] * self.tolerance;
            let next = errors.get(shape.level + 1).map_or(too_thin, |error| error.min(too_thin));
            levels.push((std::mem::replace(&mut from, next), shape));
        }
        Shape::into_model(levels)
    }
}

pub(super) fn builder(kind: PropKind) -> fn(&mut Shape, &ModelKey) {
    use PropKind::*;
    match kind {
        Oak => nature::oak,
        Birch => nature::birch,
        Poplar => nature::poplar,
        Pine => nature::pine,
        Palm => nature::palm,
        Cactus => nature::cactus,
        Bush => nature::bush,
        Rock => nature::rock,
        Mesa => nature::mesa,
        RockArch => nature::arch,
        House => buildings::house,
        Block | Tower => buildings::offices,
        Pits => buildings::pits,
        Grandstand => buildings::grandstand,
        Hut => buildings::hut,
        Tent => buildings::tent,
        Spectators => people::spectators,
        Billboard => trackside::billboard,
        Flag => trackside::flag,
        Gantry | Footbridge => trackside::span,
        Board50 | Board100 | Board150 | ChevronLeft | ChevronRight => trackside::board,
        LampPost => trackside::lamp_post,
        Floodlight => trackside::floodlight,
        Cone | Barrel | Bale | Crate | TyreStack => trackside::clutter,
        Windmill => landmarks::windmill,
        FerrisWheel => landmarks::ferris_wheel,
        WaterTower => landmarks::water_tower,
        Lighthouse => landmarks::lighthouse,
        Castle => landmarks::castle,
        Spire => landmarks::spire,
        Church => landmarks::church,
        Boat => landmarks::boat,
        Model => |_, _| {},
    }
}

#[cfg(test)]
mod tests {
    use chicane_engine::gfx::Bounds;
    use chicane_tracks::Theme;

    use super::*;

    #[test]
    fn a_far_pole_is_never_much_under_a_pixel_wide() {
        let (kind, theme) = (PropKind::Flag, ThemeSpec::shipped(Theme::Parkland));
        for tolerance in [0.3, 1.5] {
            let key = ModelKey::new(kind, theme, 0, tolerance);
            let details = key.model(builder(kind)).details;
            assert!(details[details.len() - 1].error / tolerance > 0.5);
            for [level, next] in details.array_windows() {
                let foot = level
                    .meshes
                    .iter()
                    .flat_map(|mesh| &mesh.vertices)
                    .filter(|it| it.position.y < 0.0);
                let width = Bounds::around(foot.map(|vertex| vertex.position)).size().x;
                assert!(width / (next.error / tolerance) > 0.85, "{width} m at {}", next.error);
            }
        }
    }

    /// The track keeps only a prop's stated box off the road, and sets its base on the ground.
    #[test]
    fn every_model_stands_on_the_ground_and_fills_its_box() {
        for &kind in PropKind::ALL {
            for (variant, theme) in
                [Theme::Parkland, Theme::Desert, Theme::Snow, Theme::City].into_iter().enumerate()
            {
                let key = ModelKey::new(kind, ThemeSpec::shipped(theme), variant, 1.5);
                // Farther levels have their bars thickened, by under a pixel.
                for detail in
                    key.model(builder(kind)).details.into_iter().filter(|it| it.error <= 0.55)
                {
                    let vertices = detail.meshes.iter().flat_map(|mesh| &mesh.vertices);
                    let bounds = Bounds::around(vertices.map(|vertex| vertex.position));
                    let allowed =
                        kind.size() * 0.6 + if kind == PropKind::LampPost { 2.4 } else { 0.5 };
                    let reach = bounds.max.max(-bounds.min);
                    assert!(
                        bounds.min.y <= 0.011 - kind.footings()
                            && bounds.max.y > 0.5 * kind.size().y,
                        "{kind:?}: {bounds:?}"
                    );
                    assert!(reach.x <= allowed.x && reach.z <= allowed.z, "{kind:?}: {bounds:?}");
                }
            }
        }
    }
}
