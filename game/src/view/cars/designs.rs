//! The lines of the four bodies. Lengths run from 0 at the nose to 1 at the tail, heights are
//! shares of the roof's, and widths are shares of the car's.

use chicane_physics::BodyShape;

/// Points of (length, value), joined by straight lines.
pub(super) type Line = &'static [(f32, f32)];

pub(super) struct Design {
    /// The top of the flank.
    pub(super) shoulder: Line,
    /// The middle of the bonnet and the boot.
    pub(super) deck: Line,
    pub(super) width: Line,
    /// The foot of the windscreen, its top, the door pillar, the top of the rear window, its foot.
    pub(super) cabin: [(f32, f32); 5],
    /// The cabin's width at its foot and at its roof.
    pub(super) cabin_width: [f32; 2],
    /// The outer and inner edges of a stripe, in shares of the car's half width.
    pub(super) stripe: [f32; 2],
    /// How far the wheel arches stand out, in metres.
    pub(super) flare: f32,
    pub(super) spokes: usize,
    /// The rim's share of the wheel's radius.
    pub(super) rim: f32,
}

const HATCH: Design = Design {
    shoulder: &[
        (0.0, 0.46),
        (0.03, 0.52),
        (0.14, 0.585),
        (0.3, 0.63),
        (0.8, 0.67),
        (0.975, 0.675),
        (1.0, 0.63),
    ],
    deck: &[(0.0, 0.48), (0.03, 0.55), (0.14, 0.635), (0.28, 0.68), (0.975, 0.7), (1.0, 0.645)],
    width: &[
        (0.0, 0.74),
        (0.03, 0.88),
        (0.1, 0.97),
        (0.5, 0.96),
        (0.88, 0.98),
        (0.975, 0.92),
        (1.0, 0.83),
    ],
    cabin: [(0.25, 0.66), (0.43, 0.975), (0.63, 1.0), (0.85, 0.965), (0.965, 0.72)],
    cabin_width: [0.85, 0.68],
    stripe: [0.3, 0.07],
    flare: 0.03,
    spokes: 5,
    rim: 0.7,
};

const COUPE: Design = Design {
    shoulder: &[
        (0.0, 0.43),
        (0.035, 0.51),
        (0.18, 0.62),
        (0.36, 0.64),
        (0.62, 0.65),
        (0.8, 0.7),
        (0.98, 0.69),
        (1.0, 0.66),
    ],
    deck: &[
        (0.0, 0.44),
        (0.035, 0.53),
        (0.18, 0.645),
        (0.35, 0.695),
        (0.85, 0.735),
        (0.98, 0.72),
        (1.0, 0.68),
    ],
    width: &[
        (0.0, 0.66),
        (0.035, 0.86),
        (0.12, 0.97),
        (0.5, 0.94),
        (0.8, 1.0),
        (0.96, 0.94),
        (1.0, 0.85),
    ],
    cabin: [(0.33, 0.68), (0.49, 0.975), (0.6, 1.0), (0.7, 0.97), (0.9, 0.745)],
    cabin_width: [0.83, 0.62],
    stripe: [0.3, 0.07],
    flare: 0.025,
    spokes: 7,
    rim: 0.72,
};

const RALLY: Design = Design {
    shoulder: &[(0.0, 0.53), (0.02, 0.57), (0.18, 0.62), (0.32, 0.64), (0.985, 0.67), (1.0, 0.65)],
    deck: &[(0.0, 0.55), (0.02, 0.595), (0.18, 0.655), (0.3, 0.675), (0.985, 0.695), (1.0, 0.665)],
    width: &[
        (0.0, 0.83),
        (0.02, 0.9),
        (0.09, 0.95),
        (0.5, 0.91),
        (0.9, 0.95),
        (0.985, 0.91),
        (1.0, 0.88),
    ],
    cabin: [(0.29, 0.66), (0.42, 0.98), (0.58, 1.0), (0.73, 0.98), (0.85, 0.7)],
    cabin_width: [0.83, 0.69],
    stripe: [0.3, 0.07],
    flare: 0.07,
    spokes: 8,
    rim: 0.6,
};

const RACER: Design = Design {
    shoulder: &[
        (0.0, 0.27),
        (0.04, 0.47),
        (0.11, 0.68),
        (0.19, 0.76),
        (0.28, 0.7),
        (0.42, 0.58),
        (0.62, 0.62),
        (0.8, 0.78),
        (0.92, 0.73),
        (1.0, 0.66),
    ],
    deck: &[(0.0, 0.27), (0.04, 0.37), (0.19, 0.55), (0.3, 0.6), (0.7, 0.68), (1.0, 0.62)],
    width: &[
        (0.0, 0.78),
        (0.04, 0.94),
        (0.12, 1.0),
        (0.3, 1.0),
        (0.46, 0.93),
        (0.7, 1.0),
        (1.0, 0.97),
    ],
    cabin: [(0.24, 0.56), (0.41, 0.96), (0.51, 1.0), (0.6, 0.97), (0.95, 0.63)],
    cabin_width: [0.62, 0.42],
    stripe: [0.19, 0.05],
    flare: 0.012,
    spokes: 10,
    rim: 0.74,
};

pub(super) fn of(shape: BodyShape) -> &'static Design {
    match shape {
        BodyShape::Hatch => &HATCH,
        BodyShape::Coupe => &COUPE,
        BodyShape::Rally => &RALLY,
        BodyShape::Racer => &RACER,
    }
}

pub(super) fn along(line: &[(f32, f32)], length: f32) -> f32 {
    let next = line.partition_point(|point| point.0 < length).clamp(1, line.len() - 1);
    let (from, to) = (line[next - 1], line[next]);
    from.1 + (to.1 - from.1) * ((length - from.0) / (to.0 - from.0)).clamp(0.0, 1.0)
}
