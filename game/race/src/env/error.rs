//! What an environment refuses.

/// Why an environment cannot be made, stepped or restored. It is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// A setting is out of range, as this says.
    #[error("{0}")]
    Setting(&'static str),
    /// There is no venue or no learner, or the venues differ in their number of learners.
    #[error("every venue must have the same number of players, and at least one")]
    Venues,
    /// A step was not given controls for each learner.
    #[error("a step takes an action for each of {expected} learners, and was given {found}")]
    Learners {
        /// How many there are.
        expected: usize,
        /// How many were given controls.
        found: usize,
    },
    /// An action is not one of its kind, as this says.
    #[error("{0}")]
    Action(String),
    /// Every learner's episode has ended.
    #[error("the episode has ended; reset before the next step")]
    Over,
    /// The saved steps do not lead to the saved state here.
    #[error("it was saved on another track, with other options or by another version")]
    NotRestored,
}
