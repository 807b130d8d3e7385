//! The figures that come with each observation.

use chicane_race::env::Ending;

use crate::Agent;

/// The type that a figure has in Python and in JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum InfoKind {
    /// Any number.
    Real,
    /// A whole one, of at most 53 bits.
    Whole,
    /// 1 for true.
    Flag,
}

use InfoKind::{Flag, Real, Whole};

type Figure = (&'static str, InfoKind, fn(&Agent) -> f64);

/// Each figure's name and type, and how it is found.
pub const INFO: [Figure; 17] = [
    ("reward_progress", Real, |agent| agent.outcome().rewards.progress),
    ("reward_off_road", Real, |agent| agent.outcome().rewards.off_road),
    ("reward_contact", Real, |agent| agent.outcome().rewards.contact),
    ("reward_penalty", Real, |agent| agent.outcome().rewards.penalty),
    ("reward_overtake", Real, |agent| agent.outcome().rewards.overtake),
    ("reward_failure", Real, |agent| agent.outcome().rewards.failure),
    ("time", Real, |agent| agent.env.race().clock()),
    ("distance", Real, |agent| agent.outcome().distance),
    ("speed", Real, |agent| agent.car().state().speed.into()),
    ("laps", Whole, |agent| agent.car().timing().laps().len() as f64),
    ("lap_time", Real, |agent| {
        agent.car().timing().laps().last().map_or(0.0, |it| it.as_secs_f64())
    }),
    ("place", Whole, |agent| agent.car().place() as f64),
    ("wall_hits", Whole, |agent| agent.car().wall_hits().into()),
    ("wetness", Real, |agent| agent.env.race().wetness().into()),
    ("finished", Flag, |agent| ended(agent, Ending::Finished)),
    ("stuck", Flag, |agent| ended(agent, Ending::Stuck)),
    ("lost", Flag, |agent| ended(agent, Ending::Lost)),
];

fn ended(agent: &Agent, ending: Ending) -> f64 {
    (agent.outcome().ending == Some(ending)).into()
}
