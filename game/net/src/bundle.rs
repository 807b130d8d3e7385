//! A track or a car with every file that it needs, as bytes. It is opened in memory, by the same
//! readers and under the same limits as a file, and never touches the disk.

use std::sync::Arc;

use blake2::{Blake2s256, Digest as _};
use chicane_content::{car_library, tr, track_library};
use chicane_data::json::Document;
use chicane_data::{Files, Folder, Report};
use chicane_physics::CarSpec;
use chicane_race::{Driver, Entrant, Race, RaceSetup};
use chicane_tracks::Track;

use super::message::{Digest, Entry, Grid, LONGEST_TITLE, Listing, encode, sanitise};
use crate::limits::LARGEST_BUNDLE;

#[derive(Clone)]
pub(crate) struct AssetBundle {
    pub(super) listing: Listing,
    pub(super) bytes: Arc<[u8]>,
}

pub(super) fn digest_of(bytes: &[u8]) -> Digest {
    Blake2s256::digest(bytes).into()
}

impl AssetBundle {
    /// `name` is as TRACK takes it.
    pub(crate) fn of_track(name: &str, track: &Track) -> Result<Self, String> {
        Self::of(name, &track.name, track.json(), &track.files)
    }

    pub(crate) fn of_car(name: &str, car: &CarSpec) -> Result<Self, String> {
        let json = serde_json::to_string(car).expect("a car is plain data");
        Self::of(name, &car.name, &json, &car.files)
    }

    fn of(name: &str, title: &str, json: &str, files: &Files) -> Result<Self, String> {
        let files: Vec<(&str, &[u8])> =
            files.iter().map(|(name, it)| (&name[..], &it[..])).collect();
        let (bytes, title) = (encode(&(json, files)), sanitise(title, LONGEST_TITLE));
        if bytes.len() > LARGEST_BUNDLE {
            let most = LARGEST_BUNDLE >> 20;
            return Err(tr!("net-too-large", title = title, most = most));
        }
        // Where a file is on the server is nobody else's business.
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let stem = file.strip_suffix(".json").or(file.strip_suffix(".chicane"));
        let name = sanitise(stem.unwrap_or(file), LONGEST_TITLE);
        let listing = Listing { name, title, digest: digest_of(&bytes), bytes: bytes.len() as u32 };
        Ok(Self { listing, bytes: bytes.into() })
    }

    fn open<T>(
        &self,
        read: impl FnOnce(&Document, &Folder) -> Result<T, Report>,
    ) -> Result<T, String> {
        let title = &self.listing.title;
        let (json, files): (&str, Vec<(&str, &[u8])>) =
            postcard::from_bytes(&self.bytes).map_err(|_| tr!("net-damaged", title = title))?;
        let folder = Folder::in_memory(
            files.into_iter().map(|(name, it)| (name.into(), it.into())).collect(),
        );
        let opened = Document::parse(title, json.as_bytes()).and_then(|it| read(&it, &folder));
        opened.map_err(|report| tr!("net-does-not-load", title = title, why = report.summary()))
    }
}

impl Grid {
    /// The race on its grid, from `bundles`, which has the bundles that it lists.
    pub(super) fn race(&self, bundles: &[AssetBundle]) -> Result<Race, String> {
        let bundle = |listing: &Listing| {
            let found = bundles.iter().find(|it| it.listing.digest == listing.digest);
            found.ok_or_else(|| tr!("net-not-arrived", title = &listing.title))
        };
        let track = bundle(&self.track)?
            .open(|json, folder| track_library::draft(json, folder).finish())?;
        let cars = self.cars.iter().map(|it| bundle(it)?.open(car_library::decode));
        let cars = cars.collect::<Result<Vec<_>, _>>()?;
        let entrant = |Entry { name, car, level, assists, livery, is_bot, character }: &Entry| {
            let driver = level.map_or(Driver::Player, Driver::Rival);
            let mut entrant = Entrant::new(name, cars[usize::from(*car)].clone(), driver);
            (entrant.assists, entrant.character) = (*assists, character.clone().map(Arc::new));
            (entrant.livery, entrant.is_bot) = (*livery, *is_bot);
            entrant
        };
        let mut setup = RaceSetup::new(self.entries.iter().map(entrant).collect(), self.laps);
        (setup.seed, setup.rules) = (self.seed, self.rules);
        setup.grid = self.order.iter().map(|&car| car.into()).collect();
        Ok(Race::new(Arc::new(track), setup))
    }
}
