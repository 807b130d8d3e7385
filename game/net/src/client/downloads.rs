//! Gets the tracks and cars that the server lists: from the player's own if they are the same, and
//! otherwise from the server. They are held in memory only.

use chicane_content::{car_library, tr, track_library};
use chicane_system::Task;

use crate::bundle::{AssetBundle, digest_of};
use crate::message::{Digest, Listing};

/// Anything smaller arrives sooner than the own copy could be found, in bytes.
const WORTH_LOOKING: u32 = 64 << 10;

enum Download {
    Looking(Task<Option<AssetBundle>>),
    Downloading(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Downloads {
    pub(super) bundles: Vec<AssetBundle>,
    /// In the order in which they are needed.
    wanted: Vec<Listing>,
    current: Option<(Listing, Download)>,
    /// Counts the downloads, so that pieces of one that was given up are known.
    number: u32,
}

impl Downloads {
    pub(super) fn has(&self, listing: &Listing) -> bool {
        self.bundles.iter().any(|it| it.listing.digest == listing.digest)
    }

    /// Sets about getting these, in their order, and drops any others.
    pub(super) fn want(&mut self, wanted: Vec<Listing>) {
        self.bundles.retain(|bundle| wanted.iter().any(|it| it.digest == bundle.listing.digest));
        self.wanted = wanted;
        self.fetch_next();
    }

    fn fetch_next(&mut self) {
        let missing = self.wanted.iter().find(|it| !self.has(it)).cloned();
        match (missing, &self.current) {
            (_, Some((_, Download::Looking(_)))) => {}
            (Some(next), Some((current, _))) if next.digest == current.digest => {}
            (Some(next), _) if next.bytes < WORTH_LOOKING => self.download(next),
            (Some(next), _) => {
                self.current = Some((
                    next.clone(),
                    Download::Looking(Task::spawn("search", move || own_copy(&next))),
                ))
            }
            (None, _) => self.current = None,
        }
    }

    /// Goes on from a search that has ended. Returns the share of the wanted bytes that is here,
    /// unless all are.
    pub(super) fn status(&mut self) -> Option<f32> {
        let is_found = |it: &mut (Listing, Download)| matches!(&it.1, Download::Looking(thread) if thread.is_finished());
        if let Some((listing, Download::Looking(thread))) = self.current.take_if(is_found) {
            match thread.join() {
                Some(Some(own)) => self.bundles.push(own),
                _ => self.download(listing),
            }
            self.fetch_next();
        }
        let arrived = match &self.current.as_ref()?.1 {
            Download::Downloading(bytes) => bytes.len() as f32,
            Download::Looking(_) => 0.0,
        };
        let bytes = |it: &Listing| it.bytes as f32;
        let here: f32 = self.wanted.iter().filter(|it| self.has(it)).map(bytes).sum();
        Some((here + arrived) / self.wanted.iter().map(bytes).sum::<f32>().max(1.0))
    }

    fn download(&mut self, listing: Listing) {
        self.number = self.number.wrapping_add(1);
        self.current = Some((listing, Download::Downloading(Vec::new())));
    }

    /// A new connection sends from the start.
    pub(super) fn start_again(&mut self) {
        if let Some((listing, _)) =
            self.current.take_if(|it| matches!(it.1, Download::Downloading(_)))
        {
            self.download(listing);
        }
    }

    pub(super) fn request(&self) -> Option<(Digest, u32)> {
        let (listing, Download::Downloading(_)) = self.current.as_ref()? else { return None };
        Some((listing.digest, self.number))
    }

    pub(super) fn take_piece(
        &mut self,
        download: u32,
        offset: u32,
        piece: &[u8],
    ) -> Result<(), String> {
        let Some((listing, Download::Downloading(bytes))) = &mut self.current else {
            return Ok(());
        };
        if download == self.number && offset as usize == bytes.len() {
            bytes.extend(piece);
        }
        if bytes.len() >= listing.bytes as usize {
            if digest_of(bytes) != listing.digest {
                return Err(tr!("net-arrived-damaged", title = &listing.title));
            }
            self.bundles.push(AssetBundle { listing: listing.clone(), bytes: bytes[..].into() });
            self.current = None;
            self.fetch_next();
        }
        Ok(())
    }
}

/// Only what `chicane list` shows is looked at: the server's name for it is never made a path.
fn own_copy(listing: &Listing) -> Option<AssetBundle> {
    let name = &listing.name;
    let track = track_library::all().into_iter().find(|it| it.name() == *name);
    let track = track.and_then(|it| AssetBundle::of_track(name, &it.load().ok()?).ok());
    let car = || {
        let source = car_library::all().into_iter().find(|it| it.name() == *name)?;
        AssetBundle::of_car(name, &*source.load().ok()?).ok()
    };
    let is_same = |own: &AssetBundle| own.listing.digest == listing.digest;
    track.filter(is_same).or_else(|| car().filter(is_same))
}
