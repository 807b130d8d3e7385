//! Places along the road, as files name them.

use std::collections::BTreeMap;

use chicane_data::{Finding, close_name, json::number, quoted};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::remap::Remap;

/// A place along the road.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Place {
    /// Metres along the road from the first point; negative is before it.
    Distance(f32),
    /// A point's name, alone or with metres added: "hairpin", "hairpin+40", "hairpin-25".
    Named(String),
}

/// Turns places into distances along the built road.
#[derive(Clone, Debug)]
pub(crate) struct Places {
    pub(crate) named: BTreeMap<String, f32>,
    /// The distance of the first point: more than 0 after a stage's run-up.
    pub(crate) origin: f32,
    /// With no stunts.
    pub(crate) length: f32,
    pub(crate) is_loop: bool,
    pub(crate) remap: Remap,
}

impl Places {
    pub(crate) fn distance(&self, place: &Place, path: &str) -> Result<f32, Finding> {
        let distance = match place {
            Place::Distance(metres) => self.origin + metres,
            Place::Named(text) => self.by_name(text.trim()).ok_or_else(|| {
                let name = self.split(text.trim()).map_or(text.trim(), |(name, _)| name);
                let help = match close_name(name, self.names_round(name)) {
                    Some(name) => format!("the nearest name is `{name}`"),
                    None => "write metres without quotes, or a point's `name` and any metres to \
                             add, as in \"hairpin+40\""
                        .to_owned(),
                };
                Finding::error(path, format!("no point is named {}", quoted(text))).help(help)
            })?,
        };
        // Lengths are shown rounded, so a place may overshoot the end by a little.
        let least = if self.is_loop { -self.length } else { 0.0 };
        let spills_over = self.is_loop && matches!(place, Place::Named(_));
        let most = if spills_over { 2.0 * self.length } else { self.length };
        if !(least - 1.0..=most + 1.0).contains(&distance) {
            let (from, to) = (least - self.origin, self.length - self.origin);
            return Err(Finding::error(path, "this place is beyond the end of the road")
                .help(format!("keep it between {from:.0} and {to:.0} m")));
        }
        Ok(self.built(match self.is_loop {
            true => distance.rem_euclid(self.length),
            false => distance.clamp(0.0, most),
        }))
    }

    /// The distance along the built road of one that is in `named`, or like those.
    pub(crate) fn built(&self, distance: f32) -> f32 {
        self.remap.built(distance, self.length)
    }

    /// The metres that a file writes for a distance along the built road.
    pub(crate) fn written(&self, distance: f32) -> f32 {
        self.remap.written(distance, self.length) - self.origin
    }

    /// The start of the run between two places, and its length.
    pub(crate) fn run(
        &self,
        (from, from_path): (&Place, &str),
        (to, to_path): (&Place, &str),
    ) -> Result<(f32, f32), Finding> {
        let (start, end) = (self.distance(from, from_path)?, self.distance(to, to_path)?);
        let lap = self.length + self.remap.added();
        match end - start {
            length if length > 1.0 => Ok((start, length)),
            // From a place to itself is the whole lap.
            length if self.is_loop => Ok((start, (length + lap).min(lap))),
            _ => Err(Finding::error(to_path, "this ends before it begins")
                .help("swap the two places, so that they are in racing order")),
        }
    }

    /// The same place `by` metres further on, written in the same way.
    pub(crate) fn shifted(&self, place: &Place, by: f32) -> Option<Value> {
        let (name, metres) = match place {
            Place::Distance(metres) if self.is_loop => (None, (metres + by) % self.length),
            Place::Distance(metres) => (None, metres + by),
            Place::Named(text) => {
                self.split(text.trim()).map(|(name, at)| (Some(name), at + by))?
            }
        };
        let written = number(metres.into(), 2);
        Some(match name {
            None => written,
            Some(name) if written == 0 => name.into(),
            Some(name) => format!("{name}{}{written}", if metres > 0.0 { "+" } else { "" }).into(),
        })
    }

    /// The names that sort near a text. A search of all would be slow where every point has one.
    fn names_round(&self, text: &str) -> impl Iterator<Item = &str> {
        const EACH_WAY: usize = 50;
        let before = self.named.range(..text.to_owned()).rev().take(EACH_WAY);
        let after = self.named.range(text.to_owned()..).take(EACH_WAY);
        before.chain(after).map(|(name, _)| name.as_str())
    }

    /// A point's name, and the metres that are added to it.
    fn split<'t>(&self, text: &'t str) -> Option<(&'t str, f32)> {
        if self.named.contains_key(text) {
            return Some((text, 0.0));
        }
        let (name, offset) = text.split_at(text.rfind(['+', '-'])?);
        Some((name.trim_end(), offset.replace(' ', "").parse().ok()?))
    }

    fn by_name(&self, text: &str) -> Option<f32> {
        self.split(text).and_then(|(name, offset)| Some(self.named.get(name)? + offset))
    }
}
