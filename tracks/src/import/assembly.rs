//! Writes the track file for a smooth line: its road first, and then what stands round it.

use chicane_data::json::{self, Document, number};
use chicane_data::{Finding, Report};
use glam::DVec2;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::elevation::{self, Survey};
use super::features::Features;
use super::line::Line;
use super::osm::{self, Course};
use super::projection::Projection;
use super::{
    ImportRequest, Imported, bridges, counted, fit, pit_lane, room, setting, smooth, start,
};
use crate::format::Surroundings;
use crate::site::Site;
use crate::track::Draft;

const MAP_CREDIT: &str = "Map © OpenStreetMap contributors (ODbL)";

pub(super) struct Assembly<'a> {
    pub(super) file: &'a str,
    pub(super) name: &'a str,
    pub(super) request: &'a ImportRequest,
    pub(super) keeps_edges: bool,
    /// None for a line that is not on the Earth.
    pub(super) plane: Option<Projection>,
    pub(super) course: Option<&'a Course>,
    pub(super) map: Option<&'a osm::Map>,
}

/// A road that has been made drivable, and its file.
struct Attempt {
    line: Line,
    value: Value,
    notes: Vec<String>,
    /// The height above the sea of its 0.
    base: f64,
}

impl Assembly<'_> {
    pub(super) fn run(&self, smooth: &Line, mut notes: Vec<String>) -> Result<Imported, Report> {
        let scale = self.request.options.scale.unwrap_or(1.0);
        let gathered = self
            .map
            .zip(self.plane)
            .map(|(map, plane)| osm::surroundings(map, plane, scale, smooth));
        let gathered = Value::from(gathered.unwrap_or_default());
        let site = Site::new(&Surroundings::deserialize(&gathered).unwrap_or_default());
        let files = Some(&self.request.elevation[..]).filter(|files| !files.is_empty());
        let survey = files.zip(self.plane).map(|(files, plane)| Survey::new(files, plane, scale));
        let ground = survey.as_ref().map(|survey| (survey, &site));

        // Each further attempt leaves more room for the difference between the line and its points.
        let mut number = 0;
        let Attempt { line, mut value, notes: changes, base } = loop {
            let mut attempt =
                self.attempt(smooth, number, ground).map_err(|it| Report::of(self.file, it))?;
            let theme = self.request.theme.map(|theme| json!(theme));
            let suited =
                || self.plane.and_then(|_| setting::theme(&attempt.line, self.course, &site));
            if let (Some(theme), Some(all)) = (theme.or_else(suited), attempt.value.as_object_mut())
            {
                all.shift_insert(2, "theme".to_owned(), theme);
            }
            if number == 3 || !self.draft(&attempt.value)?.1.report.has_errors() {
                break attempt;
            }
            number += 1;
        };
        notes.extend(changes);
        self.add_pit_lane(&mut value, &mut notes)?;

        let mut surroundings = if let Value::Object(lists) = gathered { lists } else { Map::new() };
        // A circuit's spare links alone are no surroundings, and the theme's own land looks better.
        if ground.is_none() && surroundings.keys().all(|list| list == "roads") {
            surroundings.clear();
        }
        let count =
            |list: &str| surroundings.get(list).and_then(Value::as_array).map_or(0, Vec::len);
        if !surroundings.is_empty() {
            let [buildings, areas, roads] =
                [("buildings", "building"), ("areas", "area"), ("roads", "other road")]
                    .map(|(list, noun)| counted(count(list), noun));
            notes.push(format!("took {buildings}, {areas} and {roads} from the map"));
        }
        let (low, high) = line
            .heights
            .iter()
            .fold((f64::MAX, f64::MIN), |all, &it| (all.0.min(it), all.1.max(it)));
        if let Some(ground) = ground {
            let grids = elevation::grids(&line, &self.features().structures(&line), ground, base);
            surroundings.insert("heights".to_owned(), grids);
            notes.push(format!(
                "the road rises {:.0} m from its lowest point to its highest",
                high - low
            ));
        } else if let Some(plane) =
            self.plane.filter(|_| smooth.heights.iter().all(|&it| it == 0.0))
        {
            let tiles = elevation::tiles_for(plane.degrees(DVec2::ZERO));
            notes.push(format!(
                "the track is flat; for its hills, give --elevation {tiles}, or use --place"
            ));
        }
        if !site.coast.lines.is_empty() {
            let sea = if ground.is_some() { (-base).min(low - 1.0) } else { low - 2.6 };
            value["landscape"]["water"] = json::number(sea.clamp(-1e4, 1e4), 1);
        }
        if !surroundings.is_empty() {
            if ground.is_none() {
                value["landscape"]["hills"] = json!(0.3);
            }
            value["surroundings"] = surroundings.into();
        }
        let heights =
            survey.iter().flat_map(Survey::credits).map(|source| format!("Heights: {source}"));
        let credits: Vec<_> =
            self.map.map(|_| MAP_CREDIT.to_owned()).into_iter().chain(heights).collect();
        if let Some(all) = value.as_object_mut().filter(|_| !credits.is_empty()) {
            all.shift_insert(2, "credits".to_owned(), credits.join(". ").into());
        }
        let bounds = self.plane.map(|plane| {
            let degrees = || line.places.iter().step_by(10).map(|&place| plane.degrees(place));
            [degrees().fold(DVec2::MAX, DVec2::min), degrees().fold(DVec2::MIN, DVec2::max)]
                .map(<[f64; 2]>::from)
        });
        let (json, draft) = self.draft(&value)?;
        Ok(Imported { json, notes, draft, bounds })
    }

    fn features(&self) -> Features<'_> {
        let scale = self.request.options.scale.unwrap_or(1.0);
        Features { course: self.course.zip(self.plane), scale }
    }

    fn draft(&self, value: &Value) -> Result<(String, Draft), Report> {
        let json = json::to_text(value);
        let draft = Draft::new(&Document::parse(self.file, json.as_bytes())?);
        Ok((json, draft))
    }

    fn attempt(
        &self,
        smooth: &Line,
        attempt: u8,
        ground: Option<(&Survey, &Site)>,
    ) -> Result<Attempt, Finding> {
        let (mut line, mut notes, mut base) = (smooth.clone(), Vec::new(), 0.0);
        let margin = f64::from(attempt) * 0.6;
        room::ease(&mut line, self.keeps_edges, margin, &mut notes);
        let structures = self.features().structures(&line);
        if let Some(ground) = ground {
            elevation::drape(&mut line, &structures, ground, &mut notes)?;
            // Beside the sea, heights are from that.
            if ground.1.coast.lines.is_empty() {
                base = line.heights[0].round();
                line.heights.iter_mut().for_each(|height| *height -= base);
            }
        }
        smooth::level_out(&mut line, &mut notes);
        let stacked = bridges::build(&mut line, &structures, margin, &mut notes);
        room::narrow(&mut line, &stacked, margin, &mut notes);
        let mut road = fit::road(&line, self.keeps_edges, attempt);
        self.features().name_corners(&line, &mut road);

        let mut spec = json!({ "width": number(road.width, 1) });
        if !line.ring.is_loop {
            spec["loop"] = false.into();
        }
        // A route has houses beyond its ends, and no room for a run-up.
        let lines = if self.course.is_some() { attempt.max(2) } else { attempt };
        start::place(&mut spec, &line, (self.request.start, lines), &mut notes)?;
        spec["points"] = road.points.into();
        let mut value = json!({ "format": 2, "name": self.name, "road": spec });
        let stretches = self.features().stretches(&line);
        if !stretches.is_empty() {
            value["stretches"] = stretches.into();
        }
        Ok(Attempt { line, value, notes, base })
    }

    fn add_pit_lane(&self, value: &mut Value, notes: &mut Vec<String>) -> Result<(), Report> {
        let lane = self.course.and_then(|course| course.pit_lanes.first());
        let Some((lane, plane)) = lane.zip(self.plane) else { return Ok(()) };
        let (_, Draft { track: Some(track), report }) = self.draft(value)? else { return Ok(()) };
        let lane: Vec<_> = lane.iter().map(|&degrees| plane.place(degrees)).collect();
        for branch in pit_lane::choices(&track, &lane) {
            let mut with_lane = value.clone();
            with_lane["branches"] = json!([branch]);
            if self.draft(&with_lane)?.1.report.faults.len() <= report.faults.len() {
                let place = if branch.get("points").is_some() {
                    "where the map has it"
                } else {
                    "beside the road"
                };
                notes.push(format!("built the pit lane {place}"));
                *value = with_lane;
                return Ok(());
            }
        }
        notes.push("left out the pit lane, for want of room".to_owned());
        Ok(())
    }
}
