//! What a press of the mouse takes hold of, in the plan, the 3D view and the profile.

use chicane_content::tr;
use chicane_engine::overlay::Area;
use chicane_engine::platform::MouseButton;
use glam::{Vec2, Vec3Swizzles};

use super::drag::{Drag, Grip};
use super::handles::{Handle, Part, REACH};
use super::item::{Item, Kind, Selection};
use super::scrolling::Scroll;
use super::sites::Site;
use super::stroke::Stroke;
use super::tools::Tool;
use super::{Action, Command, Editor};

impl Editor {
    /// The button under the pointer. Later ones lie on top.
    pub(super) fn target(&self) -> Option<Action> {
        let target = self.targets.iter().rfind(|(area, _)| area.contains(self.pointer));
        target.map(|&(_, action)| action)
    }

    pub(super) fn press(&mut self, button: MouseButton) -> Option<Command> {
        self.release();
        let is_in = |area: Area| area.contains(self.pointer);
        let can_scroll = button == MouseButton::Left && self.question.is_none();
        if let Some(list) = self.list_under_pointer().filter(|_| can_scroll) {
            self.status.clear();
            let grip = Grip::Scroll(Scroll::new(list, self.target()));
            self.drag = Some(Drag::new(self, grip, button));
            return None;
        } else if let Some(action) = self.target() {
            return if button == MouseButton::Left { self.act(action) } else { None };
        } else if self.question.is_some() {
            return None;
        }
        let [on_scene, on_plan, on_profile, on_inset] =
            [self.scene_area(), self.layout.main, self.layout.profile, self.layout.inset]
                .map(is_in);
        self.status.clear();
        let grip = match () {
            _ if on_scene => self.press_on_scene(button),
            _ if on_plan => self.press_on_plan(button),
            _ if on_profile => self.press_on_profile(button),
            _ if on_inset => self.press_on_inset(),
            _ => None,
        };
        self.drag = grip.map(|grip| Drag::new(self, grip, button));
        None
    }

    /// Returns whether it is now selected. Shift adds it to the others, or takes it from them.
    pub(super) fn pick(&mut self, item: Item) -> bool {
        match (self.modifiers.shift, self.selection.contains(item)) {
            (true, true) => self.selection.retain(|other| other != item),
            (false, false) => self.selection = Selection::of([item]),
            _ => self.selection.add(item),
        }
        self.selection.contains(item)
    }

    /// What is under the pointer in the large 3D view, and the metres in a pixel there.
    pub(super) fn hovered_in_scene(&self) -> Option<(Item, f32)> {
        let seen = self.document.sites.iter().filter(|site| is_marked_in_scene(site));
        let seen = seen.filter_map(|site| {
            let (pixel, metres) = self.preview.project(site.position, self.layout.main)?;
            Some((pixel.distance(self.pointer), site.item, metres))
        });
        let nearest = seen.filter(|it| it.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, item, metres)| (item, metres)).filter(|_| self.is_3d)
    }

    fn press_on_scene(&mut self, button: MouseButton) -> Option<Grip> {
        let held = self.hovered_in_scene().filter(|_| button == MouseButton::Left);
        let Some((item, metres)) = held else { return Some(Grip::Orbit) };
        (self.pick(item) && item.kind.is_point()).then_some(Grip::Height { metres, chart: None })
    }

    /// A click on the small plan takes the 3D view there.
    fn press_on_inset(&mut self) -> Option<Grip> {
        let map = self.inset_map();
        let apart = |site: &Site| map.pixel(site.position.xz()).distance(self.pointer);
        let points = self.document.sites.iter().filter(|site| site.item.kind.is_point());
        let nearest = points.min_by(|a, b| apart(a).total_cmp(&apart(b)));
        self.selection = Selection::of(nearest.map(|site| site.item));
        None
    }

    fn press_on_plan(&mut self, button: MouseButton) -> Option<Grip> {
        let (place, tool) = (self.map.place(self.pointer), self.tool);
        if button != MouseButton::Left {
            return Some(Grip::Map);
        }
        if let Some(handle) = self.handle_under_pointer(&self.handles()) {
            return self.take(&handle);
        }
        let is_on_a_branch = tool.kind() == Kind::Branch && self.branch_at(place).is_some();
        match (tool, self.document.track.clone()) {
            _ if self.modifiers.shift || tool == Tool::Select => Some(Grip::Box),
            (Tool::Picture, _) => {
                self.selection = Selection::of([Item::PICTURE]);
                self.tracing.has_picture().then(|| Grip::Picture(self.tracing.centre() - place))
            }
            _ if is_on_a_branch => self.add_point(place).then_some(Grip::Body(self.snapped(place))),
            (_, Some(track)) if tool.is_drawn() => {
                Some(Grip::Stroke(Stroke::new(track.road(), place)))
            }
            _ if tool.is_drawn() => {
                self.status = tr!("editor-needs-road");
                None
            }
            (Tool::Mound, _) => self.add_at(tool, place).then_some(Grip::Rim),
            _ => self.add_at(tool, place).then_some(Grip::Body(self.snapped(place))),
        }
    }

    fn take(&mut self, handle: &Handle) -> Option<Grip> {
        let spot = self.map.place(handle.at);
        match handle.part {
            Part::Body => self.pick(handle.item).then_some(Grip::Body(spot)),
            Part::End(key) => Some(Grip::End(key, spot)),
            Part::Rim => Some(Grip::Rim),
        }
    }

    /// A right click deletes what it is on, and elsewhere lets go of the selection.
    pub(super) fn right_click(&mut self) {
        let tool = std::mem::replace(&mut self.tool, Tool::Select);
        let under = self.handle_under_pointer(&self.handles());
        self.selection = Selection::of(under.map(|handle| handle.item));
        self.tool = tool;
        self.delete();
    }

    pub(super) fn turn_wheel(&mut self, notches: f32) {
        let rows = -(notches.abs().ceil() * notches.signum()) as isize;
        if self.question.is_some() {
            return;
        }
        if self.scene_area().contains(self.pointer) {
            self.preview.zoom(notches);
        } else if let Some(list) = self.list_under_pointer() {
            self.scroll(list, rows);
        } else if self.layout.main.contains(self.pointer) {
            self.zoom_about(self.pointer, notches);
        }
    }

    /// Keeps the place under a pixel where it is.
    fn zoom_about(&mut self, pixel: Vec2, notches: f32) {
        let held = self.map.place(pixel);
        self.map.zoom = (self.map.zoom * 1.2_f32.powf(notches)).clamp(0.004, 40.0);
        self.map.centre += held - self.map.place(pixel);
    }
}

/// Whatever stands on the land shows for itself, and its site's height is only a guess.
pub(super) fn is_marked_in_scene(site: &Site) -> bool {
    !matches!(site.item.kind, Kind::Prop | Kind::Lamp | Kind::Mound)
}
