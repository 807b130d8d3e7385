//! End-to-end tests: the real binary, and long races of whole fields.
//!
//! Those that take minutes, or need Xvfb or the public data in `../shared`, are ignored unless asked for.

mod bad_input;
mod boards;
mod bots;
mod cars;
mod circuits;
mod commands;
mod compatibility;
mod contests;
#[cfg(target_os = "linux")]
mod devices;
mod editor;
#[allow(dead_code, reason = "the race crate's tests use the rest")]
#[path = "../../game/race/tests/rules/forgery.rs"]
mod forgery;
mod generate;
#[allow(dead_code, reason = "the race crate's tests use the rest")]
#[path = "../../game/race/tests/rules/support.rs"]
mod heats;
mod http;
#[path = "../../game/src/app/tests/key_driver.rs"]
mod key_driver;
mod keyboard;
mod kit;
mod languages;
mod lap_data;
mod legacy;
mod medals;
mod menus;
mod models;
mod music;
#[cfg(target_os = "linux")]
mod namespaces;
mod online;
mod operating;
mod packs;
mod pictures;
mod places;
mod proofs;
mod relay;
mod replays;
mod rivals;
#[allow(dead_code, reason = "the converter's tests use the rest")]
#[path = "../../engine/legacy/tests/all/samples/mod.rs"]
mod samples;
#[cfg(target_os = "linux")]
#[path = "../../engine/tests/devices/mod.rs"]
mod stand_in;
mod structure;
mod support;
mod themes;
mod tracks;
mod tracks_manual;
mod wav;
#[cfg(target_os = "linux")]
mod wayland;
mod web_page;
mod weekend;
mod window;
mod xvfb;
