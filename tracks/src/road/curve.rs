//! The smooth line through a track's points, seen from above.
//!
//! The road turns by some angle at each point, and the tangent there splits that angle between
//! the two chords that meet. Each chord takes a share in proportion to its length and to the
//! curvature at its far end. Points on a circle then give that circle, and a chord that is in
//! line with its neighbour takes no share, so a straight stays straight up to its last point.
//! Between points the line is a cubic with Hobby's handle lengths.

use glam::DVec2;

pub(crate) struct Curve {
    /// Bézier control points for each chord.
    spans: Vec<[DVec2; 4]>,
}

/// The angle from one direction to another; positive is clockwise seen from above.
pub(crate) fn turn(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

impl Curve {
    /// Neighbouring points must differ.
    pub(crate) fn through(points: &[DVec2], is_loop: bool) -> Self {
        let count = points.len();
        let span_count = if is_loop { count } else { count - 1 };
        let chords: Vec<_> = (0..count).map(|i| points[(i + 1) % count] - points[i]).collect();
        let before = |i: usize| (i + count - 1) % count;
        let is_end = |i: usize| !is_loop && (i == 0 || i == count - 1);
        let turns: Vec<_> = (0..count)
            .map(|i| if is_end(i) { 0.0 } else { turn(chords[before(i)], chords[i]) })
            .collect();
        // The small floor settles a corner between two straights, where both shares are nil.
        let bend =
            |i: usize| turns[i].abs() / (chords[before(i)].length() + chords[i].length()) + 1e-10;
        let arrivals: Vec<_> = (0..count)
            .map(|i| {
                let behind = chords[before(i)].length() * bend(before(i));
                let ahead = chords[i].length() * bend((i + 1) % count);
                turns[i] * behind / (behind + ahead)
            })
            .collect();
        let spans = (0..span_count).map(|i| {
            let next = (i + 1) % count;
            let (leave, arrive) = (turns[i] - arrivals[i], arrivals[next]);
            let turned = |angle| DVec2::new(libm::cos(angle), libm::sin(angle)).rotate(chords[i]);
            let first = points[i] + turned(-leave) * handle(leave, arrive);
            let second = points[next] - turned(arrive) * handle(arrive, leave);
            [points[i], first, second, points[next]]
        });
        Self { spans: spans.collect() }
    }

    pub(crate) fn span_count(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn chord(&self, span: usize) -> f64 {
        self.spans[span][0].distance(self.spans[span][3])
    }

    /// The point at parameter `t`, whose whole part numbers the span.
    pub(crate) fn at(&self, t: f64) -> DVec2 {
        let span = (t as usize).min(self.spans.len() - 1);
        let ([a, b, c, d], t) = (self.spans[span], t - span as f64);
        let s = 1.0 - t;
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }
}

/// A handle's length as a share of the chord, given the angles off the chord at its own end and
/// the other (Hobby, "Smooth, easy to compute interpolating splines", 1986).
fn handle(near: f64, far: f64) -> f64 {
    let ((sin_a, cos_a), (sin_b, cos_b)) = (libm::sincos(near), libm::sincos(far));
    let skew = (sin_a - sin_b / 16.0) * (sin_b - sin_a / 16.0) * (cos_a - cos_b);
    let spread = 1.0 + 0.618_033_988_75 * cos_a + 0.381_966_011_25 * cos_b;
    ((2.0 + std::f64::consts::SQRT_2 * skew) / (3.0 * spread.max(1e-3))).min(1.0)
}
