//! Loads a file again whenever it is saved, off the main thread.
//!
//! The file is polled by its name, and not watched through the system. That costs one `stat` a
//! poll, and works alike for editors that save by renaming, through links and on network drives.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use chicane_engine::{Files, Folder};
use chicane_physics::CarSpec;
use chicane_tracks::json::{Document, read_file};
use chicane_tracks::{Finding, Report, Track};

use crate::models::{self, CarModel, Loaded};
use crate::track_library;

const POLL: Duration = Duration::from_millis(10);
/// The files that it names may be many, so they are polled less often.
const FOLDER_POLL: Duration = Duration::from_millis(50);
/// A broken file is not reported until it has stood this long: it may be half written.
const PATIENCE: Duration = Duration::from_millis(120);
/// For this long after a change the content is compared too, since a file's time can be coarse.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// Stops watching when it is dropped.
pub(crate) struct Watcher<T> {
    loaded: Receiver<Result<T, Report>>,
    _alive: Sender<()>,
}

/// Watches a track's file and its models. `files` are those that it was last loaded with.
pub(crate) fn watch_track(path: &Path, files: &Files) -> Watcher<Arc<Track>> {
    let (name, mut text, mut beside) =
        (path.display().to_string(), Text::new(path), Beside::new(path));
    // What the track names, and where that is missing, is only learnt by loading it.
    let mut known = Some(files.clone()).filter(|files| !files.is_empty());
    Watcher::polling(move || {
        let (is_saved, known) = (text.has_changed(), known.take());
        if !is_saved && known.is_none() && !beside.has_changed() {
            return None;
        }
        let document = text.content.clone().and_then(|bytes| Document::parse(&name, &bytes));
        let track = document.and_then(|it| track_library::draft(&it, beside.afresh()).finish());
        let is_news = is_saved
            || known.is_none()
            || track.as_ref().ok().map(|it| &it.files) != known.as_ref();
        is_news.then(|| track.map(Arc::new))
    })
}

/// Watches a model's file and those that it names.
pub(crate) fn watch_model(path: &Path, shown: Arc<Loaded>) -> Watcher<Arc<Loaded>> {
    let name = models::place_of(path).1;
    let load = move |folder: &Folder| {
        models::load(folder, &name).map_err(|why| Report::of(&name, Finding::error("", why)))
    };
    Watcher::beside(path, move |first| Arc::ptr_eq(first, &shown), load)
}

/// Watches a car's model, and gives the car with its new files. Its figures stay as they are.
pub(crate) fn watch_car(car: &Arc<CarSpec>) -> Option<Watcher<CarSpec>> {
    let (path, name, shown) = (car.path.as_ref()?, car.model.clone()?, car.clone());
    let spec = car.clone();
    let load = move |folder: &Folder| {
        CarModel::fit(&spec, folder, &name).map_err(|finding| Report::of(&name, finding))?;
        let mut car = CarSpec::clone(&spec);
        car.files = folder.files();
        Ok(car)
    };
    let is_shown = move |first: &CarSpec| {
        first.files.iter().all(|(name, it)| shown.files.get(name) == Some(it))
    };
    Some(Watcher::beside(path, is_shown, load))
}

impl<T: Send + 'static> Watcher<T> {
    pub(crate) fn new(
        path: &Path,
        mut load: impl FnMut(&[u8]) -> Result<T, Report> + Send + 'static,
    ) -> Self {
        let mut text = Text::new(path);
        Self::polling(move || {
            text.has_changed()
                .then(|| text.content.as_deref().map_err(Report::clone).and_then(&mut load))
        })
    }

    /// Watches whatever `load` reads from the folder of `path`. It loads at once to learn what that
    /// is, and passes that on too unless it `is_shown` already.
    fn beside(
        path: &Path,
        is_shown: impl FnOnce(&T) -> bool + Send + 'static,
        mut load: impl FnMut(&Folder) -> Result<T, Report> + Send + 'static,
    ) -> Self {
        let (mut beside, mut at_first) = (Beside::new(path), Some(is_shown));
        Self::polling(move || {
            let loaded =
                (at_first.is_some() || beside.has_changed()).then(|| load(beside.afresh()))?;
            let is_old =
                at_first.take().is_some_and(|is_shown| loaded.as_ref().is_ok_and(is_shown));
            (!is_old).then_some(loaded)
        })
    }

    /// `look` loads whatever has been saved since it was last called.
    fn polling(mut look: impl FnMut() -> Option<Result<T, Report>> + Send + 'static) -> Self {
        let ((sender, loaded), (_alive, alive)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut broken = None;
            while alive.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if let Some(saved) = look() {
                    broken = match saved {
                        Ok(good) => sender.send(Ok(good)).ok().and(None),
                        Err(report) => Some((report, Instant::now())),
                    };
                } else if let Some((report, _)) = broken.take_if(|it| it.1.elapsed() >= PATIENCE) {
                    let _ = sender.send(Err(report));
                }
            }
        });
        Self { loaded, _alive }
    }

    /// The latest save, if there has been one since the last call. It never waits.
    pub(crate) fn poll(&self) -> Option<Result<T, Report>> {
        self.loaded.try_iter().last()
    }
}

/// One file, and what it held when it was last looked at.
struct Text {
    path: PathBuf,
    content: Result<Vec<u8>, Report>,
    stamp: Option<(Option<SystemTime>, u64)>,
    stamped: Instant,
}

impl Text {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            content: read_file(path),
            stamp: None,
            stamped: Instant::now(),
        }
    }

    fn has_changed(&mut self) -> bool {
        let latest = self.path.metadata().ok().map(|it| (it.modified().ok(), it.len()));
        if latest != self.stamp {
            (self.stamp, self.stamped) = (latest, Instant::now());
        }
        let read = (self.stamped.elapsed() < COARSEST_CLOCK).then(|| read_file(&self.path));
        read.filter(|read| *read != self.content).map(|read| self.content = read).is_some()
    }
}

/// The files that have been read from beside one.
pub(crate) struct Beside {
    path: PathBuf,
    pub(crate) folder: Folder,
    polled: Instant,
}

impl Beside {
    pub(crate) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), folder: Folder::beside(path), polled: Instant::now() }
    }

    pub(crate) fn has_changed(&mut self) -> bool {
        let is_due = self.polled.elapsed() >= FOLDER_POLL;
        if is_due {
            self.polled = Instant::now();
        }
        is_due && self.folder.has_changed()
    }

    /// The folder, with all that was read from it forgotten.
    pub(crate) fn afresh(&mut self) -> &Folder {
        self.folder = Folder::beside(&self.path);
        &self.folder
    }
}
