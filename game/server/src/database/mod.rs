//! The laps in SQLite. The server and an operator's commands may have it open at once.

mod moderation;
mod posting;
mod reading;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use chicane_content::paths;
pub use moderation::StoredLap;
pub(crate) use posting::Outcome;
pub(crate) use reading::DEEPEST_PLACE;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior, params};

/// "CHIC", in the file's header.
const APPLICATION_ID: i32 = 0x4348_4943;
const SCHEMA_VERSION: i32 = 1;
/// How long a write waits for another program's.
const PATIENCE: Duration = Duration::from_secs(10);

/// One connection to the leaderboards' file.
pub struct Database(Connection);

impl Database {
    /// Makes the file if there is none.
    pub(crate) fn create_or_open(path: &Path) -> anyhow::Result<Self> {
        Self::open_with(path, OpenFlags::SQLITE_OPEN_CREATE)
    }

    /// The file must be there.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        ensure!(path.exists(), "there are no leaderboards at {}", paths::shown(path));
        Self::open_with(path, OpenFlags::empty())
    }

    fn open_with(path: &Path, flags: OpenFlags) -> anyhow::Result<Self> {
        let open = || {
            // An absolute path is never taken for one of SQLite's special names.
            let (path, flags) =
                (std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_READ_WRITE);
            let mut database = Self(Connection::open_with_flags(path, flags)?);
            database.0.busy_timeout(PATIENCE)?;
            database.check_schema()?;
            // A commit is on the disk before it returns.
            database.0.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
            anyhow::Ok(database)
        };
        // SQLite's errors repeat themselves in their causes.
        let opened = open().map_err(|error| anyhow::anyhow!("{error}"));
        opened
            .with_context(|| format!("the leaderboards in {} cannot be opened", paths::shown(path)))
    }

    fn check_schema(&mut self) -> anyhow::Result<()> {
        let change = self.begin()?;
        let number = |query| change.query_row(query, [], |row| row.get::<_, i32>(0));
        let (owner, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
        match (owner, version, number("SELECT count(*) FROM sqlite_schema")?) {
            (APPLICATION_ID, SCHEMA_VERSION, _) => return Ok(()),
            (APPLICATION_ID, ..) => bail!("they are from a newer version of Chicane"),
            (0, 0, 0) => change.execute_batch(include_str!("../../schema.sql"))?,
            _ => bail!("it is another program's database"),
        }
        change.pragma_update(None, "application_id", APPLICATION_ID)?;
        change.pragma_update(None, "user_version", SCHEMA_VERSION)?;
        Ok(change.commit()?)
    }

    fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
        self.0.transaction_with_behavior(TransactionBehavior::Immediate)
    }

    /// Writes a whole copy as of one moment, while the server goes on. It never replaces a file.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let write = || {
            let to = std::path::absolute(to)?;
            ensure!(!to.exists(), "it is there already");
            let draft = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(&to))?;
            let name = draft.path().to_str().context("its path is not Unicode")?;
            self.0.execute("VACUUM INTO ?1", [name])?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(to)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", paths::shown(to)))
    }
}

/// Gives the row that a lap is for to the quickest of its laps that is shown.
fn rank_again(change: &Transaction, lap: i64) -> rusqlite::Result<()> {
    const RIVALS: &str =
        "(folded, board, key, bot) = (SELECT folded, board, key, bot FROM laps WHERE id = ?1)";
    let run = |statement: String| change.prepare_cached(&statement)?.execute([lap]);
    let lost = run(format!("UPDATE laps SET is_best = 0 WHERE {RIVALS} AND is_best"))?;
    let gained = run(format!(
        "UPDATE laps SET is_best = 1 WHERE id =
            (SELECT id FROM laps WHERE {RIVALS} AND state = 'shown' ORDER BY time_ms, id LIMIT 1)"
    ))?;
    let count = "UPDATE boards SET row_count = row_count + ?2
        WHERE id = (SELECT board FROM laps WHERE id = ?1)";
    change.prepare_cached(count)?.execute(params![lap, gained as i64 - lost as i64]).map(drop)
}
