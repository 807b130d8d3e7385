//! The minimum-curvature path through a corridor.
//!
//! Each node slides along its own cross-section of the road. The cost is `∫(κ² + λ) ds`: little
//! curvature lets a car go fast, and the length term keeps it from going the long way round for
//! nothing. Gauss-Newton steps on that cost are held inside the corridor by a primal-dual barrier.

use glam::DVec2;

use super::banded::RingSystem;

const STEPS: usize = 36;
/// The barrier's first weight, and the share of it that each step keeps.
const BARRIER: f64 = 1e-4;
const BARRIER_FADE: f64 = 0.7;
/// A step goes at most this share of the way to a bound.
const STEP_TO_BOUND: f64 = 0.95;
/// Keeps the system definite along a straight, where a sideways shift costs nothing. In 1/m³.
const DAMPING: f64 = 1e-9;

/// A cross-section of the corridor, seen from above.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) centre: DVec2,
    /// How far the node moves for each metre of offset.
    pub(super) right: DVec2,
    /// The least and the greatest offset. The first is less than the second.
    pub(super) bounds: [f64; 2],
    /// Multiplies the cost of curvature here.
    pub(super) stiffness: f64,
    /// λ, in 1/m². A bend of radius 1/√λ costs as much for its curvature as for its length.
    pub(super) length_cost: f64,
}

/// The offset at each section.
pub(super) fn offsets(sections: &[Section], is_loop: bool) -> Vec<f64> {
    let mut offsets: Vec<f64> =
        sections.iter().map(|section| section.bounds[0].midpoint(section.bounds[1])).collect();
    let room =
        |section: &Section, offset: f64| [offset - section.bounds[0], section.bounds[1] - offset];
    let mut barrier = BARRIER;
    // How hard each bound pushes back.
    let push = |node: usize| room(&sections[node], offsets[node]).map(|gap| barrier / gap);
    let mut pushes: Vec<_> = (0..sections.len()).map(push).collect();
    for _ in 0..STEPS {
        let mut system = linearise(sections, &offsets, is_loop);
        for (node, (section, push)) in sections.iter().zip(&pushes).enumerate() {
            let [low, high] = room(section, offsets[node]);
            system.add_square(&[(node, 1.0)], push[0] / low + push[1] / high + DAMPING);
            system.add_value(node, barrier / low - barrier / high);
        }
        let moves = system.solve();
        let fitting = |node: usize| {
            let gap = room(&sections[node], offsets[node])[usize::from(moves[node] > 0.0)];
            STEP_TO_BOUND * gap / moves[node].abs()
        };
        let share = (0..moves.len()).map(fitting).fold(1.0, f64::min);
        for (node, push) in pushes.iter_mut().enumerate() {
            let (gaps, step) = (room(&sections[node], offsets[node]), moves[node]);
            for (side, opening) in [step, -step].into_iter().enumerate() {
                let wanted = (barrier - push[side] * opening) / gaps[side];
                push[side] = wanted.max((1.0 - STEP_TO_BOUND) * push[side]);
            }
            offsets[node] += share * step;
        }
        barrier *= BARRIER_FADE;
    }
    offsets
}

/// The normal equations of the cost about the present path.
fn linearise(sections: &[Section], offsets: &[f64], is_loop: bool) -> RingSystem {
    let count = sections.len();
    let point = |node: usize| sections[node].centre + sections[node].right * offsets[node];
    let mut system = RingSystem::new(count);
    for node in 0..if is_loop { count } else { count - 1 } {
        let (next, length_cost) = ((node + 1) % count, sections[node].length_cost);
        let (way, length) = (point(next) - point(node)).normalize_and_length();
        let ends = [(node, -sections[node].right), (next, sections[next].right)];
        ends.iter().for_each(|&(end, right)| system.add_value(end, -length_cost * way.dot(right)));
        let across = ends.map(|(end, right)| (end, way.perp_dot(right)));
        system.add_square(&across, length_cost / length.max(0.1));
        if !is_loop && node == 0 {
            continue;
        }

        const EPSILON: f64 = 1e-4;
        let nodes = [(node + count - 1) % count, node, next];
        let points = nodes.map(point);
        let (residual, weight) = (bend(points), 2.0 * sections[node].stiffness);
        let slopes: [_; 3] = std::array::from_fn(|i| {
            let mut shifted = points;
            shifted[i] += sections[nodes[i]].right * EPSILON;
            (nodes[i], (bend(shifted) - residual) / EPSILON)
        });
        system.add_square(&slopes, weight);
        slopes.iter().for_each(|&(node, slope)| system.add_value(node, -weight * slope * residual));
    }
    system
}

/// `κ√ds` at the middle one of three points.
fn bend([a, b, c]: [DVec2; 3]) -> f64 {
    let (before, after) = (b - a, c - b);
    let (first, second) = (before.length().max(1e-3), after.length().max(1e-3));
    // Twice the tangent of half the turn: unlike its sine, that keeps growing in a hairpin.
    let turn = 2.0 * before.perp_dot(after) / (first * second + before.dot(after)).max(1e-6);
    turn / first.midpoint(second).sqrt()
}
