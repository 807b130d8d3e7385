//! Which road a car is on, and where along the main one that counts as being.

use chicane_tracks::{Branch, Road, RoadFrame, RoadPosition};
use glam::Vec3;

use crate::course::COURSE_MARGIN;

/// How high over the road a flying car is still on the course, in metres; and over a stunt's road,
/// from which it has fallen.
const CEILING: f32 = 40.0;
const STUNT_CEILING: f32 = 4.0;
/// A branch is looked at from this many metres before its fork until as many after its join.
const BRANCH_SIGHT: f32 = 10.0;
/// Up to this height over a road, in metres, a car is as near to it as one that stands on it.
const STANDING: f32 = 1.5;

/// A place between a branch's junctions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OnBranch {
    pub(crate) number: usize,
    /// The branch's own, in metres.
    pub(crate) distance: f32,
}

/// In a junction, a car is placed by the main road, however far to one side of it that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Whereabouts {
    /// On a branch, the distance is the main road's that it stands for, and the rest is the branch's.
    pub(crate) position: RoadPosition,
    pub(crate) frame: RoadFrame,
    pub(crate) branch: Option<OnBranch>,
}

impl Whereabouts {
    pub(crate) fn on_main(main: &Road, position: RoadPosition) -> Self {
        Self { position, frame: main.frame_at(position.distance), branch: None }
    }

    /// `own` is a position on the branch's own road.
    pub(crate) fn on_branch(main: &Road, number: usize, own: RoadPosition) -> Self {
        let branch = &main.branches()[number];
        let distance = main.wrap(branch.from + branch.gain_at(own.distance));
        Self {
            position: RoadPosition { distance, ..own },
            frame: branch.road().frame_at(own.distance),
            branch: Some(OnBranch { number, distance: own.distance }),
        }
    }

    /// Looks for a point near a distance of the main road, on that and on its branches. Also returns
    /// how far outside the course it is, in metres. A point that is on none stays by `was`'s road.
    pub(crate) fn find(main: &Road, point: Vec3, near: f32, was: Option<OnBranch>) -> (Self, f32) {
        let on_main = Self::on_main(main, main.locate(point, near));
        let mut best = (on_main, on_main.outside(point));
        let mut least = if best.1 <= 0.0 { on_main.off_paving() } else { f32::MAX };
        for (number, branch) in main.branches().iter().enumerate() {
            let own = was.filter(|was| was.number == number).map(|was| was.distance);
            let Some(hint) = own.or_else(|| Some(branch.distance_for(gain(main, branch, near)?)))
            else {
                continue;
            };
            let found = branch.road().locate(point, hint);
            let here = Self::on_branch(main, number, found);
            let outside = here.outside(point);
            let is_nearer = outside <= 0.0 && here.off_paving() < least;
            if is_nearer || own.is_some() && least == f32::MAX {
                best =
                    (if branch.apart.contains(&found.distance) { here } else { on_main }, outside);
                least = if is_nearer { here.off_paving() } else { least };
            }
        }
        best
    }

    /// By the nearest part of any road.
    pub(crate) fn anywhere(main: &Road, point: Vec3) -> Self {
        let on_main = Self::on_main(main, main.locate_anywhere(point));
        let on_branches = main.branches().iter().enumerate().filter_map(|(number, branch)| {
            let found = branch.road().locate_anywhere(point);
            branch.apart.contains(&found.distance).then(|| Self::on_branch(main, number, found))
        });
        let apart = |it: &Self| it.frame.centre.distance(point) - it.frame.half_width;
        on_branches.fold(on_main, |best, it| if apart(&it) < apart(&best) { it } else { best })
    }

    /// How far `point`, which is here, is outside the course, in metres; negative within it.
    fn outside(&self, point: Vec3) -> f32 {
        let Self { position: found, frame, .. } = self;
        let sideways = (found.lateral - frame.right_limit).max(-found.lateral - frame.left_limit);
        let ceiling = if frame.stunt { STUNT_CEILING } else { CEILING };
        let upright = (-found.height).max(found.height - ceiling);
        // Only a point that the road's search could not reach is ahead of or behind its cross-section.
        let lengthways = (point - frame.centre).dot(frame.forward).abs();
        sideways.max(upright).max(lengthways) - COURSE_MARGIN
    }

    /// In metres.
    fn off_paving(&self) -> f32 {
        let beside = self.position.lateral.abs() - self.frame.half_width;
        beside.max(0.0) + (self.position.height.abs() - STANDING).max(0.0)
    }
}

/// The metres from a branch's fork to a distance of the main road, if that is by the branch.
fn gain(main: &Road, branch: &Branch, distance: f32) -> Option<f32> {
    let gain = past_fork(main, branch, distance);
    (-BRANCH_SIGHT..branch.span() + BRANCH_SIGHT).contains(&gain).then_some(gain)
}

/// The metres from a branch's fork to a distance of the main road; negative on the way to it.
pub(crate) fn past_fork(main: &Road, branch: &Branch, distance: f32) -> f32 {
    let half = branch.span() / 2.0;
    main.offset(branch.from + half, distance) + half
}

/// Whether a distance of the main road is between a branch's junctions.
pub(crate) fn is_alongside(main: &Road, branch: &Branch, distance: f32) -> bool {
    let [first, last] = [branch.apart.start, branch.apart.end].map(|own| branch.gain_at(own));
    (first..last).contains(&past_fork(main, branch, distance))
}
