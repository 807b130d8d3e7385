//! Every kind of prop and each model in the track's folder, down the left of the plan.

use chicane_data::printable;
use chicane_engine::overlay::Area;
use glam::vec2;
use serde_json::{Value, json};

use super::item::Kind;
use super::schema::{self, Name};
use super::widgets::{Look, PANEL, Widgets};
use super::{Action, Editor};

/// In units.
pub(super) const WIDTH: f32 = 31.0;
pub(super) const ROW: f32 = 3.5;

#[derive(Default)]
pub(super) struct Palette {
    pub(super) models: Vec<String>,
    /// In rows.
    pub(super) scroll: usize,
}

fn kinds() -> &'static [Name] {
    schema::field(Kind::Prop, "kind").map_or(&[], |field| field.names())
}

impl Palette {
    /// The keys that make a prop of an entry.
    pub(super) fn prop(&self, index: usize) -> Option<Value> {
        match index.checked_sub(self.models.len()) {
            None => Some(json!({ "model": self.models[index] })),
            Some(index) => Some(json!({ "kind": kinds().get(index)?.name })),
        }
    }
}

impl Editor {
    pub(super) fn palette_area(&self) -> Option<Area> {
        let main = self.layout.main;
        let area = Area::new(main.min, vec2(WIDTH * self.layout.unit, main.size().y));
        (self.tool.has_palette() && !self.is_3d).then_some(area)
    }

    /// The part of the plan that can be seen.
    pub(super) fn clear_of_palette(&self) -> Area {
        let mut area = self.map.area;
        area.min.x = self.palette_area().map_or(area.min.x, |palette| palette.max.x);
        area
    }

    /// The rows that there are, and how many fit.
    fn palette_rows(&self) -> (usize, usize) {
        let rows = (self.palette.models.len() + kinds().len()).div_ceil(2);
        (rows, ((self.layout.main.size().y / self.layout.unit - 1.0) / ROW) as usize)
    }

    pub(super) fn settle_palette(&mut self) {
        let (rows, room) = self.palette_rows();
        self.palette.scroll = self.palette.scroll.min(rows.saturating_sub(room));
    }
}

pub(super) fn draw(editor: &Editor, ui: &mut Widgets) {
    let Some(area) = editor.palette_area() else { return };
    ui.canvas.fill(area, PANEL);
    // A click between two buttons must not reach the plan beneath.
    ui.targets.push((area, Action::Cancel));
    let (palette, unit, (rows, room)) = (&editor.palette, ui.unit, editor.palette_rows());
    let shown = palette.scroll..rows.min(palette.scroll + room);
    let models =
        palette.models.iter().map(|it| (printable(it.rsplit('/').next().unwrap_or(it)), &**it));
    let entries = models.chain(kinds().iter().map(|it| (it.name.replace('_', " "), it.about)));
    let cell = vec2((WIDTH - 1.4) / 2.0, ROW) * unit;
    for (index, (label, about)) in
        entries.enumerate().filter(|(index, _)| shown.contains(&(index / 2)))
    {
        let place = vec2((index % 2) as f32, (index / 2 - shown.start) as f32);
        let button = Area::new(area.min + unit / 2.0 + cell * place, cell).grown(-0.15 * unit);
        let look = Look::lit(palette.prop(index).as_ref() == Some(&editor.next_prop));
        ui.button(button, &label, look, Action::Pick(index));
        ui.explain(button, &printable(about));
    }
    ui.scroll_bar(area, shown, rows);
}
