//! Reading boards. No query here takes longer for there being more laps.

use chicane_net::boards::{Board, BoardLap, Content};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Result, Row, params};

use super::Database;
use crate::catalogue::TrackInfo;
use crate::judge::fold;

/// Finding a place means counting those ahead, so places end here.
pub(crate) const DEEPEST_PLACE: u32 = 10_000;
pub(super) const COLUMNS: &str = "laps.id, driver, key, time_ms, bot, assists, set_up, posted";

/// From a row that begins with [`COLUMNS`].
pub(super) fn lap_in(row: &Row) -> Result<BoardLap> {
    let mut lap = BoardLap::default();
    (lap.id, lap.driver, lap.bot) = (row.get(0)?, row.get(1)?, row.get(4)?);
    lap.key = Some(row.get::<_, String>(2)?).filter(|key| !key.is_empty());
    lap.time_s = row.get::<_, f64>(3)? / 1000.0;
    lap.assists = serde_json::from_str(&row.get::<_, String>(5)?).unwrap_or_default();
    lap.set_up = serde_json::from_str(&row.get::<_, String>(6)?).unwrap_or_default();
    lap.posted = Timestamp::from_second(row.get(7)?).unwrap_or_default().to_string();
    lap.replay = format!("/api/laps/{}/replay", lap.id);
    Ok(lap)
}

impl Database {
    /// So many rows, after `offset` of them; and the row of `driver`.
    pub(crate) fn board(
        &self,
        [track, car]: [&Content; 2],
        (offset, limit): (u32, u32),
        driver: Option<&str>,
    ) -> Result<Board> {
        let mut board = Board::default();
        (board.track, board.car) = (track.name.clone(), car.name.clone());
        let mut find = self
            .0
            .prepare_cached("SELECT id, row_count FROM boards WHERE track = ?1 AND car = ?2")?;
        let found = find.query_row([&track.fingerprint, &car.fingerprint], |row| row.try_into());
        let Some((id, rows)): Option<(i64, u32)> = found.optional()? else { return Ok(board) };
        let mut top = self.0.prepare_cached(&format!(
            "SELECT {COLUMNS} FROM laps WHERE board = ?1 AND is_best
            ORDER BY time_ms, id LIMIT ?2 OFFSET ?3"
        ))?;
        let offset = offset.min(DEEPEST_PLACE);
        let laps = top.query_map(params![id, limit.min(DEEPEST_PLACE - offset), offset], lap_in)?;
        (board.rows, board.laps) = (rows.into(), laps.collect::<Result<_>>()?);
        (offset + 1..).zip(&mut board.laps).for_each(|(place, lap)| lap.place = Some(place));
        if let Some(driver) = driver {
            let mut own = self.0.prepare_cached(
                "SELECT id FROM laps INDEXED BY laps_by_driver
                WHERE folded = ?1 AND board = ?2 AND is_best ORDER BY key = '', bot LIMIT 1",
            )?;
            let own = own.query_row(params![fold(driver), id], |row| row.get(0)).optional()?;
            board.own = own.map(|id| self.lap(id)).transpose()?;
        }
        Ok(board)
    }

    /// With its place, if it has one.
    pub(crate) fn lap(&self, id: i64) -> Result<BoardLap> {
        let query = format!("SELECT {COLUMNS}, board, is_best FROM laps WHERE id = ?1");
        let read = |row: &Row| Ok((lap_in(row)?, row.get::<_, i64>(8)?, row.get(9)?));
        let (mut lap, board, is_best) = self.0.prepare_cached(&query)?.query_row([id], read)?;
        if is_best {
            let mut count = self.0.prepare_cached(
                "SELECT count(*) FROM (SELECT 1 FROM laps
                WHERE board = ?1 AND is_best AND (time_ms, id) < (?2, ?3) LIMIT ?4)",
            )?;
            let given = params![board, lap.time().as_millis() as i64, id, DEEPEST_PLACE];
            let ahead: u32 = count.query_row(given, |row| row.get(0))?;
            lap.place = (ahead < DEEPEST_PLACE).then_some(ahead + 1);
        }
        Ok(lap)
    }

    /// How many rows a track's boards have, by the fingerprints of their cars.
    pub(crate) fn row_counts(&self, track: &Content) -> Result<Vec<(String, u32)>> {
        let mut query =
            self.0.prepare_cached("SELECT car, row_count FROM boards WHERE track = ?1")?;
        query.query_map([&track.fingerprint], |row| row.try_into())?.collect()
    }

    /// Of a lap that is shown.
    pub(crate) fn replay(&self, lap: i64) -> Result<Option<Vec<u8>>> {
        let query =
            "SELECT bytes FROM replays JOIN laps ON id = lap WHERE lap = ?1 AND state = 'shown'";
        self.0.prepare_cached(query)?.query_row([lap], |row| row.get(0)).optional()
    }

    /// The track of a day that has had laps.
    pub(crate) fn day(&self, day: &str) -> Result<Option<TrackInfo>> {
        let mut query = self.0.prepare_cached("SELECT info FROM days WHERE day = ?1")?;
        let info: Option<String> = query.query_row([day], |row| row.get(0)).optional()?;
        Ok(info.and_then(|info| serde_json::from_str(&info).ok()))
    }

    /// How many laps have ever been stored, and the file's size in bytes.
    pub(crate) fn totals(&self) -> Result<(i64, i64)> {
        let query = "SELECT (SELECT coalesce(max(id), 0) FROM laps), page_count * page_size
            FROM pragma_page_count, pragma_page_size";
        self.0.prepare_cached(query)?.query_row([], |row| row.try_into())
    }
}
