//! The rules, the rivals and the proofs, through the crate's public interface.

mod branches;
mod corpus;
mod env;
mod fingerprints;
mod forgery;
mod hard_ground;
mod help;
mod laps;
mod line_up;
mod penalties;
mod prediction;
mod proofs;
mod racecraft;
mod replays;
mod resets;
mod rivals;
mod slow_player;
mod solidity;
mod starts;
mod stunts;
mod supplies;
mod support;
mod weekend;
