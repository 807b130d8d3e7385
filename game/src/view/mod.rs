//! The view of a race.
use crate::camera::CameraPose;
use chicane_engine::Frame;
use chicane_race::Race;
use std::time::Duration;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Quality {
    #[default]
    Medium,
}

pub(crate) struct Stats;

impl Stats {
    pub(crate) fn stages(&self) -> [(&'static str, Duration); 0] {
        []
    }
}

pub(crate) struct RaceView;

impl RaceView {
    pub(crate) fn new(_: &Race, _: Quality) -> Self {
        Self
    }
    pub(crate) fn set_track(&mut self, _: &Race) {}
    pub(crate) fn after_tick(&mut self, _: &Race) {}
    pub(crate) fn update(&mut self, _: &Race, _: f32, _: f32) {}
    pub(crate) fn hold_budget(&mut self, _: Option<Duration>) {}
    pub(crate) fn render_scale(&self) -> f32 {
        1.0
    }
    pub(crate) fn draw(&mut self, _: &CameraPose, frame: &mut Frame) -> Stats {
        frame.pixels_mut().fill(0x6090b0);
        Stats
    }
}
