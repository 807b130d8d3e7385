//! Chooses each side's kerb, verge, run-off and barrier: the file's choice, or else the theme's.

use super::Road;
use crate::format::{Barrier, SideStyle, Structure, Surface, ThemeSpec};

const KERB_WIDTH: f32 = 1.2;
/// Run-off on bridges and in tunnels and crossings, in metres.
const NARROW: f32 = 1.5;

pub(super) fn choose(road: &mut Road, styles: &[[SideStyle; 2]], theme: &ThemeSpec) {
    let (defaults, ring, corners) = (&theme.roadside, road.ring, road.corners());
    for side in [0, 1] {
        let (mut kerbed, mut trapped) = (vec![false; ring.count], vec![false; ring.count]);
        for corner in &corners {
            let (entry, length) = (road.index_at(corner.entry), corner.length as usize);
            if corner.outside() != side {
                ring.around(entry, 2, length + 2).for_each(|i| kerbed[i] = true);
            } else if corner.radius < 150.0 {
                let exit = ring.step(entry, length as isize);
                ring.around(exit, (length / 3).min(30), 25).for_each(|i| kerbed[i] = true);
                if corner.radius < 80.0 && corner.angle.abs() > 0.8 {
                    ring.around(entry, 15, length + 35).for_each(|i| trapped[i] = true);
                }
            }
        }
        let (mut runoffs, mut kerbs) = (Vec::new(), Vec::new());
        for (i, station) in road.stations.iter_mut().enumerate() {
            let (style, on_ground) = (styles[i][side], station.structure == Structure::Ground);
            let paved = station.surface == Surface::Tarmac;
            let trap =
                defaults.gravel_traps.filter(|_| trapped[i] && on_ground && style.runoff.is_none());
            let (barrier, verge) = match station.structure {
                Structure::Bridge | Structure::Tunnel => (Barrier::Concrete, station.surface),
                Structure::Crossing => (defaults.barrier, station.surface),
                Structure::Ground if trap.is_some() => (Barrier::Tyres, Surface::Gravel),
                Structure::Ground => (defaults.barrier, defaults.verge),
            };
            station.sides[side].barrier = style.barrier.unwrap_or(barrier);
            station.sides[side].verge = style.verge.filter(|_| on_ground).unwrap_or(verge);
            let runoff = style.runoff.or(trap).unwrap_or(defaults.runoff);
            runoffs.push(if on_ground && !station.gap { runoff } else { runoff.min(NARROW) });
            let usual = kerbed[i] && defaults.kerbs && paved && on_ground;
            kerbs.push(if style.kerbs.unwrap_or(usual) { KERB_WIDTH } else { 0.0 });
        }
        let (runoffs, kerbs) = (ring.taper(&runoffs, 0.15, 5), ring.taper(&kerbs, 0.4, 0));
        for (i, station) in road.stations.iter_mut().enumerate() {
            station.sides[side].limit = station.half_width + runoffs[i];
            station.sides[side].kerb = kerbs[i];
        }
    }
}
