//! Storing a proved lap, unless its key, its name or its controls forbid it.

use chicane_content::tr;
use chicane_data::quoted;
use chicane_net::boards::Refusal;
use rusqlite::{Connection, OptionalExtension, params};
use serde_json::json;

use super::{Database, rank_again};
use crate::judge::{Driver, ProvedLap, fold};
use crate::rejection::Rejection;

/// With the lap's number.
pub(crate) enum Outcome {
    Stored(i64),
    /// Its driver has posted it before.
    Known(i64),
}

fn key_of(driver: &Driver) -> String {
    driver.key.map(|key| key.to_string()).unwrap_or_default()
}

fn check_driver(database: &Connection, driver: &Driver) -> Result<(), Rejection> {
    let key = key_of(driver);
    if database.prepare_cached("SELECT 1 FROM bans WHERE key = ?1")?.exists([&key])? {
        return Err(Rejection::refused("banned", tr!("refusal-banned")));
    }
    let mut taken =
        database.prepare_cached("SELECT 1 FROM names WHERE folded = ?1 AND key != ?2")?;
    if taken.exists([fold(&driver.name), key])? {
        let why = tr!("refusal-name-taken", name = quoted(&driver.name));
        return Err(Rejection::refused(Refusal::NAME_TAKEN, why));
    }
    Ok(())
}

/// Refuses a lap that is another driver's, or was removed. Returns the driver's own earlier post of it.
fn check_lap(database: &Connection, board: i64, lap: &ProvedLap) -> Result<Option<i64>, Rejection> {
    let (folded, shingles) = (fold(&lap.driver.name), &lap.shingles);
    let own = "SELECT id, state = 'shown' FROM laps INDEXED BY laps_by_digest
        WHERE board = ?1 AND digest = ?2 AND folded = ?3";
    let own = database.query_row(own, params![board, shingles.whole, folded], |row| row.try_into());
    match own.optional()? {
        Some((id, true)) => return Ok(Some(id)),
        Some((_, false)) => return Err(Rejection::refused("removed", tr!("refusal-removed"))),
        None => {}
    }
    // A removed lap may have been the copy, so it keeps nobody else's out.
    let alike = "SELECT driver, shared FROM (
            SELECT id AS lap, 1000 AS shared FROM laps WHERE board = ?1 AND digest = ?2
            UNION ALL
            SELECT lap, count(*) FROM shingles
            WHERE board = ?1 AND hash IN (SELECT value FROM json_each(?4)) GROUP BY lap
        ) CROSS JOIN laps ON id = lap
        WHERE folded != ?3 AND state = 'shown' ORDER BY shared DESC LIMIT 1";
    let given = params![board, shingles.whole, folded, json!(shingles.lowest).to_string()];
    match database.query_row(alike, given, |row| <(String, u32)>::try_from(row)).optional()? {
        Some((driver, shared)) if shingles.is_copy_with(shared as usize) => {
            Err(Rejection::refused("copy", tr!("refusal-copy", name = quoted(&driver))))
        }
        _ => Ok(None),
    }
}

impl Database {
    /// Refuses a banned key, and a name that is another's.
    pub(crate) fn check_driver(&self, driver: &Driver) -> Result<(), Rejection> {
        check_driver(&self.0, driver)
    }

    /// The lap is on the disk when this returns.
    pub(crate) fn store(&mut self, lap: &ProvedLap) -> Result<Outcome, Rejection> {
        let (change, track) = (self.begin()?, &lap.track.content);
        check_driver(&change, &lap.driver)?;
        let board = change.query_row(
            "INSERT INTO boards (track, car, track_name, car_name) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET track_name = ?3, car_name = ?4 RETURNING id",
            [&track.fingerprint, &lap.car[1], &track.name, &lap.car[0]],
            |row| row.get(0),
        )?;
        if let Some(id) = check_lap(&change, board, lap)? {
            return Ok(Outcome::Known(id));
        }
        let (folded, key) = (fold(&lap.driver.name), key_of(&lap.driver));
        if !key.is_empty() {
            change.execute("INSERT OR IGNORE INTO names VALUES (?1, ?2)", [&folded, &key])?;
        }
        if lap.track.days_car.is_some() {
            let day = [&track.name, &json!(lap.track).to_string()];
            change.execute("INSERT OR REPLACE INTO days VALUES (?1, ?2)", day)?;
        }
        change.execute(
            "INSERT INTO laps (board, driver, folded, key, bot, time_ms, assists, set_up, posted, digest)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, unixepoch(), ?9)",
            params![
                board,
                lap.driver.name,
                folded,
                key,
                lap.is_bot,
                lap.time_ms,
                json!(lap.assists).to_string(),
                json!(lap.set_up).to_string(),
                lap.shingles.whole,
            ],
        )?;
        let id = change.last_insert_rowid();
        change.execute("INSERT INTO replays VALUES (?1, ?2)", params![id, lap.replay])?;
        for &hash in &lap.all_shingles {
            change
                .prepare_cached("INSERT INTO shingles VALUES (?1, ?2, ?3)")?
                .execute([board, hash, id])?;
        }
        rank_again(&change, id)?;
        change.commit()?;
        Ok(Outcome::Stored(id))
    }
}
