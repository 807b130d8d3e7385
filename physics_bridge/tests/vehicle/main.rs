//! The physics, through its public interface: the shipped cars on a proving ground, and the lap gate.

mod gate;
mod handling;
mod keys;
mod limits;
mod support;
mod world;
