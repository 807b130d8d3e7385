//! A race as it is driven or watched.

mod chores;
mod frame_times;
mod racing;
mod seat;
mod stage;
#[cfg(test)]
pub(crate) mod tests;
mod theatre;
mod tick_clock;

pub(crate) use chores::Chores;
pub(crate) use frame_times::FrameReport;
pub(crate) use racing::{Mode, Racing};
pub(crate) use stage::Stage;
pub(crate) use theatre::Theatre;
