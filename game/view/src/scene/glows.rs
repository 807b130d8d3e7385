//! What shines after dark: the halos of lamps and neon, and the lights that a wet road mirrors.

use chicane_engine::gfx::{Particle, Scene};
use chicane_tracks::Lamp;
use glam::{Affine3A, Vec3};

use super::noise::smooth_step;

/// In radii of its halo.
const SEEN_FOR: f32 = 420.0;
/// The most metres by which a halo is drawn before its lamp. More would show it through a hillside.
const AHEAD: f32 = 5.0;

/// A lamp, a neon sign or a shop window.
#[derive(Clone, Copy, Default)]
pub(super) struct Glow {
    pub(super) position: Vec3,
    /// The way that it shines. Zero for every way.
    pub(super) facing: Vec3,
    pub(super) colour: Vec3,
    /// In metres: half of its width, its halo's radius, and how far off a wet road mirrors it.
    pub(super) half_width: f32,
    pub(super) halo: f32,
    pub(super) mirrored_for: f32,
    /// From 0 to 1.
    pub(super) brightness: f32,
    /// Such a one burns by day too.
    pub(super) in_tunnel: bool,
}

impl Glow {
    pub(super) fn of_lamp(lamp: &Lamp, colour: Vec3) -> Self {
        let halo = if lamp.in_tunnel { 1.0 } else { 0.075 * lamp.range };
        Self {
            position: lamp.position - Vec3::Y * if lamp.in_tunnel { 0.0 } else { 0.2 },
            facing: Vec3::ZERO,
            colour,
            half_width: 0.33 * halo,
            halo,
            mirrored_for: 75.0 * halo,
            brightness: if lamp.in_tunnel { 0.8 } else { 1.0 },
            in_tunnel: lamp.in_tunnel,
        }
    }

    /// From a prop's space to the world's.
    pub(super) fn placed(self, transform: Affine3A) -> Self {
        let facing = transform.transform_vector3(self.facing).normalize_or_zero();
        Self { position: transform.transform_point3(self.position), facing, ..self }
    }

    /// How bright it is with outdoor lamps turned up so far, from 0 to 1.
    pub(super) fn level(&self, outdoor_lamps: f32) -> f32 {
        self.brightness * if self.in_tunnel { 1.0 } else { outdoor_lamps }
    }
}

/// Adds the halo round each that is alight.
pub(super) fn add_halos(glows: &[Glow], scene: &mut Scene, eye: Vec3, outdoor_lamps: f32) {
    for glow in glows.iter().filter(|glow| glow.halo * glow.level(outdoor_lamps) > 0.0) {
        let distance = glow.position.distance_squared(eye).sqrt();
        let radii_away = distance / glow.halo;
        let opacity = glow.level(outdoor_lamps) * smooth_step(SEEN_FOR, 0.0, radii_away);
        if opacity > 0.0 {
            // In a tunnel it is drawn nearer and smaller, or the roof would cut off its upper half.
            let nearer = if glow.in_tunnel { (AHEAD / distance).min(0.3) } else { 0.0 };
            let (position, radius) = (glow.position.lerp(eye, nearer), glow.halo * (1.0 - nearer));
            let halo = Particle { glowing: true, ..Particle::at(position, radius, glow.colour) };
            let clear_of_lens = smooth_step(3.0, 8.0, radii_away);
            // Light falls away steeply from a bulb, which one soft disc cannot show.
            let is_bulb = glow.brightness > 0.9;
            let layers: &[(f32, f32)] =
                if is_bulb { &[(1.6, 0.13), (0.7, 0.3), (0.3, 1.0)] } else { &[(1.0, 0.42)] };
            scene.particles.extend(layers.iter().map(|&(size, strength)| Particle {
                radius: size * radius,
                opacity: opacity * strength * if size < 0.5 { 1.0 } else { clear_of_lens },
                ..halo
            }));
        }
    }
}
