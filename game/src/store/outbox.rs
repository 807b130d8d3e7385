//! Sending the player's bests to a leaderboard server. The ghosts' folder is the queue, and
//! `sent.json` says which of its files each server has answered.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use chicane_content::words::Words;
use chicane_content::{paths, tr};
use chicane_net::boards::{BoardClient, BoardError, Catalogue, MOST_TICKS, Posted};
use chicane_physics::TICK_RATE;
use chicane_race::{Fingerprint, Replay};
use chicane_system::files;
use fnv::FnvHasher;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::{self, Format};
use super::{driver_key, replays};

/// More laps than this are announced in one line.
const MOST_ANNOUNCED: usize = 2;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Sent {
    format: Format,
    /// For each server's URL, and each ghost's file: a hash of what it held.
    servers: BTreeMap<String, BTreeMap<String, String>>,
}

/// What came of a try.
#[derive(Default)]
pub(super) struct Delivery {
    /// For the player.
    pub(super) notices: Vec<String>,
    pub(super) has_changed_boards: bool,
    /// Whether laps still wait for the server.
    pub(super) is_away: bool,
}

pub(super) struct Outbox {
    pub(super) client: BoardClient,
    /// The player's name, as it is now.
    pub(super) driver: String,
    pub(super) data_folder: PathBuf,
}

fn hash_of(path: &Path) -> Option<String> {
    let mut hasher = FnvHasher::default();
    hasher.write(&files().read(path).ok()?);
    Some(format!("{:016x}", hasher.finish()))
}

/// A track or a car that the server lacks may be the player's own, and stays on this machine.
fn has_board(catalogue: &Catalogue, ghost: &Replay) -> bool {
    let track = Fingerprint::of_replay(ghost).to_string();
    catalogue.tracks.iter().any(|it| it.fingerprint == track)
        && catalogue.cars.iter().any(|it| it.title == ghost.spec(0).name)
}

impl Outbox {
    /// With nothing to send, the server is not even asked.
    pub(super) fn deliver(&self) -> Delivery {
        let (mut delivery, mut taken) = (Delivery::default(), Vec::new());
        match self.send_all(&mut taken, &mut delivery.notices) {
            Ok(()) => {}
            Err(BoardError::Away(why) | BoardError::NotFound(why)) => {
                log::info!("{why}");
                delivery.is_away = true;
            }
            Err(other) => delivery.notices.push(other.to_string()),
        }
        delivery.has_changed_boards = !taken.is_empty();
        if taken.len() > MOST_ANNOUNCED {
            taken = vec![tr!("board-sent-many", count = taken.len())];
        }
        delivery.notices.truncate(MOST_ANNOUNCED);
        delivery.notices.splice(..0, taken);
        delivery
    }

    /// Adds a line for each lap that is taken, and for each that is refused for good.
    fn send_all(
        &self,
        taken: &mut Vec<String>,
        refused: &mut Vec<String>,
    ) -> Result<(), BoardError> {
        let (path, site) = (self.data_folder.join("sent.json"), self.client.site());
        let warn = |warning: String| log::warn!("{warning}");
        let sent = super::load::<Sent>(&path, &warn).servers.remove(site).unwrap_or_default();
        let ghosts = replays::list(&self.data_folder.join("ghosts")).into_iter();
        let mut waiting: Vec<_> = ghosts.filter_map(|file| Some((hash_of(&file)?, file))).collect();
        waiting.retain(|(hash, file)| sent.get(&paths::name_of(file)) != Some(hash));
        if waiting.is_empty() {
            return Ok(());
        }
        let catalogue = self.client.catalogue()?;
        for (hash, file) in waiting {
            let ghost = replays::read(&file).ok().filter(|it| it.car_count() == 1);
            let Some(ghost) = ghost.filter(|ghost| has_board(&catalogue, ghost)) else { continue };
            let track = ghost.track_name();
            match self.send(ghost) {
                Ok(posted) => taken.push(match posted.lap.place {
                    Some(place) => tr!("board-placed", track = track, place = place),
                    None => tr!("board-sent", track = track),
                }),
                Err(BoardError::Refused(why)) => {
                    refused.push(tr!("board-refused", track = track, why = why))
                }
                Err(other) => return Err(other),
            }
            let note = |sent: &mut Sent| {
                sent.servers
                    .entry(site.to_owned())
                    .or_default()
                    .insert(paths::name_of(&file), hash);
            };
            file::update_json(&path, note, &warn).unwrap_or_else(warn);
        }
        Ok(())
    }

    /// Under the name that it was driven in or, if that will not do, the player's present one.
    fn send(&self, mut ghost: Replay) -> Result<Posted, BoardError> {
        if ghost.ticks() > MOST_TICKS {
            let minutes = MOST_TICKS / u64::from(TICK_RATE) / 60;
            return Err(BoardError::Refused(tr!("board-too-long", minutes = minutes)));
        }
        let mut names = vec![ghost.driver(0), self.driver.clone()];
        names.dedup();
        names.retain(|name| {
            !Words::current().is_default_name(name) && name.contains(char::is_alphanumeric)
        });
        let mut answer = Err(BoardError::NameTaken(tr!("board-needs-name")));
        for name in names {
            // With no key, the laps wait as they do for a name.
            let key = driver_key(&self.data_folder).map_err(BoardError::NameTaken)?;
            ghost.set_driver(0, &name);
            answer = self.client.submit(ghost.clone(), &key);
            if !matches!(answer, Err(BoardError::NameTaken(_))) {
                break;
            }
        }
        answer
    }
}
