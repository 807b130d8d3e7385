//! The quickest way round a track, and the speeds at which a car can take it. Rivals drive it, and
//! penalties are judged against it.

mod banded;
pub(crate) mod clearway;
pub(crate) mod line;
mod min_curvature;
pub(crate) mod plan;

pub use line::RacingLine;
pub use plan::SpeedPlan;
