//! A picture that lies under the plan, to trace a road over.

use std::path::Path;

use chicane_content::{paths, tr};
use chicane_data::json::{self, number, read_file};
use chicane_engine::Frame;
use chicane_engine::gfx::decode_picture;
use chicane_view::plan::MapView;
use glam::{Vec2, vec2};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::folder_of;
use super::{Editor, scratch};

/// A larger picture is scaled down to no more than this many pixels a side.
const LONGEST_SIDE: u32 = 4096;

#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Placement {
    /// A PNG, JPEG, WebP, BMP, TGA or PCX file: pick one from the track's folder, or type a path.
    file: Option<String>,
    /// The ground that it covers from side to side. Default 1000.
    #[schemars(range(min = 10, max = 100000))]
    width: f32,
    /// Turns it clockwise. Default 0.
    #[schemars(range(min = -360, max = 360))]
    turn: f32,
    /// How much it hides of the land. Default 70.
    #[schemars(range(min = 0, max = 100))]
    opacity: f32,
    /// Its middle, in metres east. Default 0.
    #[schemars(range(min = -100000, max = 100000))]
    x: f32,
    /// Its middle, in metres south. Default 0.
    #[schemars(range(min = -100000, max = 100000))]
    z: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { file: None, width: 1000.0, turn: 0.0, opacity: 70.0, x: 0.0, z: 0.0 }
    }
}

#[derive(Default)]
pub(super) struct Tracing {
    /// A [`Placement`], as the side panel reads it.
    value: Value,
    picture: Option<Frame>,
    is_unsaved: bool,
}

impl Tracing {
    pub(super) fn value(&self) -> &Value {
        &self.value
    }

    pub(super) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    fn placement(&self) -> Placement {
        Placement::deserialize(&self.value).unwrap_or_default()
    }

    pub(super) fn centre(&self) -> Vec2 {
        let Placement { x, z, .. } = self.placement();
        vec2(x, z)
    }

    pub(super) fn width(&self) -> f32 {
        self.placement().width.max(1.0)
    }

    /// On the map, clockwise from its top left.
    pub(super) fn corners(&self) -> Option<[Vec2; 4]> {
        let picture = self.picture.as_ref()?;
        let half = vec2(1.0, picture.height() as f32 / picture.width() as f32) * self.width() / 2.0;
        let turn = Vec2::from_angle(self.placement().turn.to_radians());
        let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        Some(signs.map(|sign| self.centre() + turn.rotate(half * sign)))
    }

    /// Blends it into the area of `map`.
    pub(super) fn show(&self, map: &MapView, frame: &mut Frame) {
        let Some(picture) = &self.picture else { return };
        let (placement, size) = (self.placement(), [picture.width(), picture.height()]);
        let to_texels =
            Vec2::from_angle(-placement.turn.to_radians()) * size[0] as f32 / self.width();
        let (middle, centre) = (vec2(size[0] as f32, size[1] as f32) / 2.0, self.centre());
        let share = (placement.opacity.clamp(0.0, 100.0) * 2.56) as u32;
        let [low, high] = [map.area.min, map.area.max].map(|it| it.as_usizevec2());
        let (width, texels, step) =
            (frame.width() as usize, picture.pixels(), to_texels / map.zoom);
        for (y, row) in frame.pixels_mut().chunks_mut(width).enumerate().take(high.y).skip(low.y) {
            let first = map.place(vec2(low.x as f32, y as f32) + 0.5) - centre;
            let Vec2 { x: mut u, y: mut v } = middle + to_texels.rotate(first);
            for pixel in row.iter_mut().take(high.x).skip(low.x) {
                if u >= 0.0 && v >= 0.0 && (u as u32) < size[0] && (v as u32) < size[1] {
                    let texel = texels[v as usize * size[0] as usize + u as usize];
                    let part = |mask: u32| {
                        (((*pixel & mask) * (256 - share) + (texel & mask) * share) >> 8) & mask
                    };
                    *pixel = part(0xff_00ff) | part(0xff00);
                }
                (u, v) = (u + step.x, v + step.y);
            }
        }
    }
}

/// `name` is a path from the track's folder, or a whole one.
fn load(track: &Path, name: &str) -> Result<Frame, String> {
    let path = folder_of(track).join(name);
    let bytes = read_file(&path).map_err(|report| report.summary())?;
    let decoded = chicane_system::catch_panic(|| decode_picture(&bytes, LONGEST_SIDE));
    let why = |error| format!("{}: {error}", paths::name_of(&path));
    decoded.ok_or_else(|| paths::name_of(&path))?.map_err(why)
}

impl Editor {
    /// Takes up the picture that this track was last edited over.
    pub(super) fn restore_tracing(&mut self) {
        let value = scratch::read(&self.scratch.tracing_file());
        if let Ok(Placement { file: Some(name), .. }) = Placement::deserialize(&value) {
            self.tracing.value = value;
            self.set_tracing("file", name.into());
        }
    }

    /// Null is the usual value and, for `file`, no picture.
    pub(super) fn set_tracing(&mut self, key: &str, value: Value) {
        if key == "file" {
            match value.as_str().map(|name| load(self.disk.path(), name)).transpose() {
                Ok(picture) => self.tracing.picture = picture,
                Err(why) => return self.show_status(tr!("editor-no-picture", why = why)),
            }
        }
        if !self.tracing.value.is_object() {
            // The first picture fills most of the plan.
            let width = (0.8 * self.map.area.size().x / self.map.zoom).clamp(10.0, 1e5);
            let [width, x, z] =
                [width, self.map.centre.x, self.map.centre.y].map(|it| number(it.into(), 0));
            self.tracing.value = json!({ "width": width, "x": x, "z": z });
        }
        if let Some(keys) = self.tracing.value.as_object_mut() {
            keys.insert(key.to_owned(), value);
            keys.retain(|_, value| !value.is_null());
        }
        self.tracing.is_unsaved = true;
    }

    pub(super) fn save_tracing(&mut self) {
        if std::mem::take(&mut self.tracing.is_unsaved) {
            let (path, text) = (self.scratch.tracing_file(), json::to_text(&self.tracing.value));
            if let Err(error) = scratch::write(&path, &text) {
                self.status =
                    tr!("editor-not-saved", why = error.to_string(), file = paths::shown(&path));
            }
        }
    }
}
