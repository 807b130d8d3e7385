//! Where cars are on the road that a rival has chosen: the main one, or the way by a branch.

use chicane_tracks::{Detour, Road, RoadFrame, RoadPosition, Track};

use crate::Car;
use crate::whereabouts::{is_alongside, past_fork};

/// A car counts as on the main road this far beyond its limits, in metres. In a junction, one that
/// is further out is on its way along the branch.
const STRAYED: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Bearings {
    pub(super) position: RoadPosition,
    pub(super) frame: RoadFrame,
}

/// A way round.
pub(super) enum Course {
    Main,
    /// By the branch of this number.
    By(usize, Detour),
}

impl Course {
    pub(super) fn road<'a>(&'a self, track: &'a Track) -> &'a Road {
        match self {
            Self::Main => track.road(),
            Self::By(_, detour) => detour.road(),
        }
    }

    pub(super) fn branch(&self) -> Option<usize> {
        if let Self::By(number, _) = self { Some(*number) } else { None }
    }

    /// None for a car that is going another way.
    pub(super) fn bearings(&self, track: &Track, car: &Car) -> Option<Bearings> {
        let (main, at) = (track.road(), &car.progress.at);
        let Self::By(number, detour) = self else {
            return at
                .branch
                .is_none()
                .then_some(Bearings { position: at.position, frame: at.frame });
        };
        let (branch, road) = (&main.branches()[*number], detour.road());
        let near = detour.distance_for(branch, past_fork(main, branch, at.position.distance));
        let position = road.locate(car.state.pose.body.position, near);
        let frame = road.frame_at(position.distance);
        let is_on_it = match at.branch {
            Some(on) => on.number == *number,
            None if is_alongside(main, branch, at.position.distance) => {
                position.lateral.abs() < frame.half_width + STRAYED
            }
            None => true,
        };
        is_on_it.then_some(Bearings { position, frame })
    }
}
