//! On other systems, no wheel with force feedback is ever found.

use std::io;
use std::time::Duration;

pub(super) enum Wheel {}

impl Wheel {
    pub(super) fn find(_window: isize) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn pull(&mut self, _level: f32, _time: Duration) -> io::Result<()> {
        match *self {}
    }

    pub(super) fn release(&mut self) -> io::Result<()> {
        match *self {}
    }
}
