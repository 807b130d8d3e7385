//! The formats of lap timers and GPS receivers that are neither tables nor XML.

mod fit;
mod nmea;
mod vbo;

pub(super) use fit::{SEMICIRCLE, is_fit, read as read_fit};
pub(super) use nmea::{is_nmea, read as read_nmea};
pub(super) use vbo::{is_vbo, read as read_vbo};

pub(super) fn note_no_fix(count: usize, noun: &str, notes: &mut Vec<String>) {
    if count > 0 {
        notes.push(format!("dropped {} with no position", super::counted(count, noun)));
    }
}
