//! End-to-end tests: the real binary, and the shipped cars on the real physics.
//!
//! Those that need Xvfb or the public data in `../shared` are ignored unless asked for.

mod cars;
mod circuits;
mod commands;
mod compatibility;
mod editor;
mod forecast;
mod handling;
mod keyboard;
mod kit;
mod laps;
mod menus;
mod models;
mod music;
mod online;
mod pictures;
mod relay;
mod replays;
mod resets;
mod rivals;
mod solidity;
mod supplies;
mod support;
mod tracks;
mod tracks_manual;
mod wav;
mod window;
mod xvfb;
