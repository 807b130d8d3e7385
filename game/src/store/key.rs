//! The player's key for the leaderboards, which the game makes when it is first needed.

use std::path::Path;

use chicane_content::{paths, tr};
use chicane_data::decode_text;
use chicane_net::boards::DriverKey;
use chicane_system::files;

use super::file;

pub(super) const KEY_FILE: &str = "driver.key";

/// A damaged file is never replaced, since the player's names belong to it.
pub(crate) fn driver_key(folder: &Path) -> Result<DriverKey, String> {
    let path = folder.join(KEY_FILE);
    let _lock = file::lock_folder(&path)?;
    if !files().exists(&path) {
        let text = DriverKey::generate().secret() + "\n";
        files().create_private(&path, text.as_bytes()).map_err(|it| file::not_saved(&path, &it))?;
    }
    let key = files().read(&path).ok().and_then(|it| DriverKey::from_secret(&decode_text(&it)));
    key.ok_or_else(|| tr!("board-bad-key", file = paths::shown(&path)))
}
