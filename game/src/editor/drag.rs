//! What a held button does as the mouse moves, and when it is let go.

use std::sync::Arc;

use chicane_data::json::{Edit, number};
use chicane_engine::overlay::Area;
use chicane_engine::platform::MouseButton;
use glam::{Vec2, Vec3Swizzles};

use super::Editor;
use super::arranging::{metres_between, slid};
use super::item::{Item, Selection};
use super::profile::Chart;
use super::scrolling::Scroll;
use super::stroke::Stroke;
use super::version::Version;

/// How far a press must move to be a drag, in pixels.
const SLACK: f32 = 3.0;

pub(super) struct Drag {
    pub(super) grip: Grip,
    button: MouseButton,
    /// Where it was pressed, in pixels and on the map.
    from: Vec2,
    from_place: Vec2,
    has_moved: bool,
    /// Where the pointer was when the track last followed it.
    followed: Vec2,
    /// The track as it was then. Each move is an edit of this, so that no rounding builds up.
    base: Arc<Version>,
}

#[derive(Clone, Debug)]
pub(super) enum Grip {
    /// The selection, by a spot on the map.
    Body(Vec2),
    /// One end of a run: its key, and its spot.
    End(&'static str, Vec2),
    Rim,
    /// The selected points' height: the metres in a pixel, and the profile's scale if it is there.
    Height {
        metres: f32,
        chart: Option<Chart>,
    },
    /// The picture, whose middle is so far from the pointer.
    Picture(Vec2),
    Stroke(Stroke),
    Scroll(Scroll),
    Box,
    Map,
    Orbit,
}

impl Drag {
    pub(super) fn new(editor: &Editor, grip: Grip, button: MouseButton) -> Self {
        let (from, base) = (editor.pointer, editor.document.version());
        let from_place = editor.map.place(from);
        Self { grip, button, from, from_place, has_moved: false, followed: from, base }
    }
}

impl Editor {
    pub(super) fn grip(&self) -> Option<&Grip> {
        self.drag.as_ref().map(|drag| &drag.grip)
    }

    /// The box that is being drawn, in pixels.
    pub(super) fn rubber_band(&self) -> Option<Area> {
        let drag = self.drag.as_ref().filter(|drag| matches!(drag.grip, Grip::Box))?;
        let corner = self.map.pixel(drag.from_place);
        Some(Area { min: corner.min(self.pointer), max: corner.max(self.pointer) })
    }

    pub(super) fn move_pointer(&mut self, to: Vec2) {
        let step = to - std::mem::replace(&mut self.pointer, to);
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= to.distance(drag.from) > SLACK;
        match (&mut drag.grip, &drag.base.track) {
            (Grip::Map, _) => self.map.centre -= step / self.map.zoom,
            (Grip::Orbit, _) => self.preview.orbit(step),
            (Grip::Scroll(scroll), _) => {
                let (list, rows) = scroll.follow((drag.from.y - to.y) / self.layout.unit);
                self.scroll(list, rows);
            }
            (Grip::Stroke(stroke), Some(track)) if drag.has_moved => {
                stroke.extend(track.road(), self.map.place(to))
            }
            // Rebuilding the road is left to `follow_pointer`, once a frame.
            _ => {}
        }
    }

    /// Brings what is being dragged to the pointer.
    pub(super) fn follow_pointer(&mut self) {
        let pointer = self.pointer;
        let Some(drag) = self.drag.as_mut().filter(|it| it.has_moved && it.followed != pointer)
        else {
            return;
        };
        drag.followed = pointer;
        let (place, base, item) =
            (self.map.place(pointer), drag.base.clone(), self.selection.primary());
        let (moved, raised) = (place - drag.from_place, drag.from.y - pointer.y);
        match drag.grip {
            Grip::Body(spot) => self.move_selection(&base, spot, self.snapped(spot + moved)),
            Grip::End(key, spot) => {
                let by = base.last_built.as_ref().map_or(0.0, |it| metres_between(it, spot, place));
                self.document.apply_to(&base, &Vec::from_iter(slid(&base, item.path(key), by)));
            }
            Grip::Rim if item == Item::PICTURE => {
                let centre = self.tracing.centre();
                let reach =
                    self.tracing.corners().map_or(1.0, |corners| corners[0].distance(centre));
                let width = self.tracing.width() * place.distance(centre) / reach;
                self.set_tracing("width", number(width.clamp(10.0, 1e5).into(), 0));
            }
            Grip::Rim => {
                let radius = base.site(item).map_or(0.0, |site| site.position.xz().distance(place));
                let radius = number(radius.clamp(10.0, 5000.0).into(), 0);
                self.document.apply_to(&base, &[Edit::Set(item.path("radius"), radius)]);
            }
            Grip::Height { metres, .. } => self.lift_selection(&base, raised * metres),
            Grip::Picture(offset) => {
                let at = self.coordinates(place + offset);
                ["x", "z"].into_iter().for_each(|key| self.set_tracing(key, at[key].clone()));
            }
            Grip::Stroke(_) | Grip::Scroll(_) | Grip::Box | Grip::Map | Grip::Orbit => {}
        }
    }

    pub(super) fn release(&mut self) {
        self.follow_pointer();
        let band = self.rubber_band();
        let Some(Drag { grip, button, has_moved, .. }) = self.drag.take() else { return };
        match (grip, band) {
            (Grip::Map, _) if button == MouseButton::Right && !has_moved => self.right_click(),
            // Nothing in a list has a command for the app.
            (Grip::Scroll(Scroll { action: Some(action), .. }), _) => _ = self.act(action),
            (Grip::Stroke(stroke), _) => self.add_drawn(self.tool, &stroke),
            // A press on one of several keeps them all, in case it is a drag.
            (Grip::Body(_) | Grip::Height { .. }, _) if !has_moved && !self.modifiers.shift => {
                self.selection = Selection::of([self.selection.primary()]);
            }
            (_, Some(band)) => {
                let sites = self.document.sites.iter();
                let within = sites.filter(|site| band.contains(self.map.pixel(site.position.xz())));
                let kept =
                    self.selection.iter().filter(|it| self.modifiers.shift && *it != Item::PICTURE);
                self.selection = Selection::of(within.map(|site| site.item).chain(kept));
            }
            _ => {}
        }
        self.end_step();
    }

    /// Puts back whatever is being dragged. Returns whether anything was.
    pub(super) fn cancel_drag(&mut self) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        self.document.apply_to(&drag.base, &[]);
        self.end_step();
        true
    }
}
