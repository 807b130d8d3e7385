//! What an operator does to the boards.

use anyhow::ensure;
use chicane_data::quoted;
use chicane_net::boards::{BoardLap, PublicKey};
use rusqlite::{Row, params};
use serde::Serialize;

use super::reading::{COLUMNS, lap_in};
use super::{Database, rank_again};
use crate::judge::fold;

/// A lap as an operator sees it.
#[derive(Serialize)]
#[non_exhaustive]
pub struct StoredLap {
    /// The name of its board's.
    pub track: String,
    /// Likewise.
    pub car: String,
    /// `shown`, `removed` or `banned`.
    pub state: String,
    /// It has no place.
    #[serde(flatten)]
    pub lap: BoardLap,
}

impl Database {
    /// The latest so many laps, or those of one driver, newest first.
    pub fn latest(&self, driver: Option<&str>, limit: u32) -> anyhow::Result<Vec<StoredLap>> {
        let filter = if driver.is_some() { "folded = ?1" } else { "?1 IS NULL" };
        let mut query = self.0.prepare(&format!(
            "SELECT {COLUMNS}, track_name, car_name, state FROM laps JOIN boards ON boards.id = board
            WHERE {filter} ORDER BY laps.id DESC LIMIT ?2"
        ))?;
        let read = |row: &Row| {
            let (track, car, state) = (row.get(8)?, row.get(9)?, row.get(10)?);
            Ok(StoredLap { track, car, state, lap: lap_in(row)? })
        };
        Ok(query.query_map(params![driver.map(fold), limit], read)?.collect::<Result<_, _>>()?)
    }

    /// Takes a lap off its board for good. Its driver's next best takes its row.
    pub fn remove(&mut self, lap: i64) -> anyhow::Result<()> {
        let change = self.begin()?;
        let found = change.execute("UPDATE laps SET state = 'removed' WHERE id = ?1", [lap])?;
        ensure!(found > 0, "there is no lap {lap}");
        change.execute("DELETE FROM replays WHERE lap = ?1", [lap])?;
        rank_again(&change, lap)?;
        Ok(change.commit()?)
    }

    /// Hides a key's laps and refuses any more, or undoes that. Returns how many laps it changed.
    pub fn set_banned(&mut self, key: PublicKey, is_banned: bool) -> anyhow::Result<usize> {
        let (change, key) = (self.begin()?, key.to_string());
        let (statement, [from, to]) = match is_banned {
            true => ("INSERT OR REPLACE INTO bans VALUES (?1)", ["shown", "banned"]),
            false => ("DELETE FROM bans WHERE key = ?1", ["banned", "shown"]),
        };
        ensure!(change.execute(statement, [&key])? > 0, "the key {key} is not banned");
        let update =
            "UPDATE laps SET state = ?3 WHERE key = ?1 AND key != '' AND state = ?2 RETURNING id";
        let laps: Vec<i64> = change
            .prepare(update)?
            .query_map([&key, from, to], |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        laps.iter().try_for_each(|&lap| rank_again(&change, lap))?;
        change.commit()?;
        Ok(laps.len())
    }

    /// Lets the next key that uses a name have it, for a player who has lost theirs.
    pub fn release(&mut self, name: &str) -> anyhow::Result<()> {
        let found = self.0.execute("DELETE FROM names WHERE folded = ?1", [fold(name)])?;
        ensure!(found > 0, "no key has the name {}", quoted(name));
        Ok(())
    }
}
