//! The rules, the rivals and the proofs, through the crate's public interface.

mod branches;
mod corpus;
mod fingerprints;
mod forgery;
mod laps;
mod line_up;
mod prediction;
mod proofs;
mod replays;
mod resets;
mod rivals;
mod solidity;
mod stunts;
mod supplies;
mod support;
