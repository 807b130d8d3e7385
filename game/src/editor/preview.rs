use super::{Selection, sheet::Sheet};
use chicane_engine::{
    Frame,
    overlay::{Area, Canvas},
};
pub(super) struct Preview;
impl Preview {
    pub(super) fn new() -> Self {
        Self
    }
    pub(super) fn orbit(&mut self, _: glam::Vec2) {}
    pub(super) fn zoom(&mut self, _: f32) {}
    pub(super) fn show(&self, _: &mut Frame, _: Area) {}
    pub(super) fn annotate(&self, _: &mut Canvas, _: Area, _: &Sheet, _: Selection, _: f32) {}
    pub(super) fn update(&mut self, _: &Sheet, _: Selection, _: Area) -> bool {
        false
    }
}
