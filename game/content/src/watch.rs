//! Loads a file again whenever it is saved, off the main thread.
//!
//! The file is polled by its name, and not watched through the system. That costs one `stat` a
//! poll, and works alike for editors that save by renaming, through links and on network drives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use chicane_data::json::read_file;
use chicane_data::{Files, Finding, Folder, Report};
use chicane_physics::CarSpec;
use chicane_system::{FileInfo, Stopwatch, files};
use chicane_tracks::Track;

use crate::models::{self, CarModel, Loaded};
use crate::{opened, track_library};

const POLL: Duration = Duration::from_millis(10);
/// The files that it names may be many, so they are polled less often.
const FOLDER_POLL: Duration = Duration::from_millis(50);
/// A broken file is not reported until it has stood this long: it may be half written.
const SETTLING_TIME: Duration = Duration::from_millis(120);
/// For this long after a change the content is compared too, since a file's time can be coarse.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// Stops watching when it is dropped.
pub struct Watcher<T> {
    loaded: Receiver<Result<T, Report>>,
    _alive: Sender<()>,
}

/// Watches a track's file, its theme and its models. `loaded` are those that it was last loaded with.
pub fn watch_track(path: &Path, loaded: &Files) -> Watcher<Arc<Track>> {
    let (name, mut text, mut beside) =
        (path.display().to_string(), WatchedFile::new(path), WatchedFolder::new(path));
    // What the track names, and where that is missing, is only learnt by loading it.
    let mut known = Some(loaded.clone()).filter(|files| !files.is_empty());
    Watcher::polling(move || {
        let (is_saved, known) = (text.has_changed(), known.take());
        if !is_saved && known.is_none() && !beside.has_changed() {
            return None;
        }
        let document = text.content.clone().and_then(|bytes| opened::parse(&name, &bytes));
        let track = document.and_then(|it| track_library::draft(&it, beside.reopen()).finish());
        let is_news = is_saved
            || known.is_none()
            || track.as_ref().ok().map(|it| &it.files) != known.as_ref();
        is_news.then(|| track.map(Arc::new))
    })
}

/// Watches a model's file and those that it names.
pub fn watch_model(path: &Path, shown: Arc<Loaded>) -> Watcher<Arc<Loaded>> {
    let name = models::place_of(path).1;
    let load = move |folder: &Folder| {
        models::load(folder, &name).map_err(|why| Report::of(&name, Finding::error("", why)))
    };
    Watcher::beside(path, move |first| Arc::ptr_eq(first, &shown), load)
}

/// Watches a car's file, and gives the whole car.
pub fn watch_car_file(path: &Path) -> Watcher<Arc<CarSpec>> {
    let source = crate::car_library::CarSource::Own(path.to_owned());
    Watcher::new(path, move |_| source.load())
}

/// Watches a car's model, and gives the car with its new files. Its figures stay as they are.
pub fn watch_car(car: &Arc<CarSpec>) -> Option<Watcher<CarSpec>> {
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
    /// Begins to watch `path`, and calls `load` on each save.
    pub fn new(
        path: &Path,
        mut load: impl FnMut(&[u8]) -> Result<T, Report> + Send + 'static,
    ) -> Self {
        let mut text = WatchedFile::new(path);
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
        let (mut beside, mut at_first) = (WatchedFolder::new(path), Some(is_shown));
        Self::polling(move || {
            let loaded =
                (at_first.is_some() || beside.has_changed()).then(|| load(beside.reopen()))?;
            let is_old =
                at_first.take().is_some_and(|is_shown| loaded.as_ref().is_ok_and(is_shown));
            (!is_old).then_some(loaded)
        })
    }

    /// `look` loads whatever has been saved since it was last called.
    fn polling(mut look: impl FnMut() -> Option<Result<T, Report>> + Send + 'static) -> Self {
        let ((sender, loaded), (_alive, alive)) = (mpsc::channel(), mpsc::channel());
        let mut broken = None;
        chicane_system::repeat("watcher", POLL, move || {
            if let Some(saved) = look() {
                broken = match saved {
                    Ok(good) => sender.send(Ok(good)).ok().and(None),
                    Err(report) => Some((report, Stopwatch::start())),
                };
            } else if let Some((report, _)) = broken.take_if(|it| it.1.elapsed() >= SETTLING_TIME) {
                let _ = sender.send(Err(report));
            }
            alive.try_recv() == Err(TryRecvError::Empty)
        });
        Self { loaded, _alive }
    }

    /// The latest save, if there has been one since the last call. It never waits.
    pub fn poll(&self) -> Option<Result<T, Report>> {
        self.loaded.try_iter().last()
    }
}

/// One file, and what it held when it was last looked at.
struct WatchedFile {
    path: PathBuf,
    content: Result<Vec<u8>, Report>,
    stamp: Option<FileInfo>,
    stamped: Stopwatch,
}

impl WatchedFile {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            content: read_file(path),
            stamp: None,
            stamped: Stopwatch::start(),
        }
    }

    fn has_changed(&mut self) -> bool {
        let latest = files().info(&self.path).ok();
        if latest != self.stamp {
            (self.stamp, self.stamped) = (latest, Stopwatch::start());
        }
        let read = (self.stamped.elapsed() < COARSEST_CLOCK).then(|| read_file(&self.path));
        read.filter(|read| *read != self.content).map(|read| self.content = read).is_some()
    }
}

/// The files that have been read from beside one.
pub struct WatchedFolder {
    path: PathBuf,
    /// Where the file's models are read from.
    pub folder: Folder,
    polled: Stopwatch,
}

impl WatchedFolder {
    /// The folder that holds `path`.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), folder: Folder::beside(path), polled: Stopwatch::start() }
    }

    /// Whether a file that was read from it has been saved since.
    pub fn has_changed(&mut self) -> bool {
        let is_due = self.polled.elapsed() >= FOLDER_POLL;
        if is_due {
            self.polled = Stopwatch::start();
        }
        is_due && self.folder.has_changed()
    }

    /// The folder, with all that was read from it forgotten.
    pub fn reopen(&mut self) -> &Folder {
        self.folder = Folder::beside(&self.path);
        &self.folder
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use chicane_engine::Frame;
    use chicane_system::files;

    use super::*;

    fn track(name: &str) -> String {
        let points = r#"[{"x":0,"z":0},{"x":180,"z":0},{"x":90,"z":160}]"#;
        format!("{{\"format\": 1,\n\"name\": \"{name}\",\n\"road\": {{\"points\": {points}}}}}")
    }

    fn next<T: Send + 'static>(watcher: &Watcher<T>) -> Result<T, Report> {
        watcher.loaded.recv_timeout(Duration::from_secs(60)).expect("the save was not noticed")
    }

    #[test]
    fn saves_are_loaded_however_they_are_made_and_a_broken_one_names_its_place() {
        let folder = tempfile::tempdir().unwrap();
        let [path, other] = ["track.json", "track.json~"].map(|name| folder.path().join(name));
        fs::write(&path, track("One")).unwrap();
        let watcher = watch_track(&path, &Files::new());

        fs::write(&path, track("Two")).unwrap();
        assert_eq!(next(&watcher).unwrap().name, "Two");
        for name in ["Six", "Ten"] {
            fs::write(&other, track(name)).unwrap();
            fs::rename(&other, &path).unwrap();
            assert_eq!(next(&watcher).unwrap().name, name);
        }
        fs::write(&path, track("Ten").replace("\"name\"", "\"nmae\"")).unwrap();
        let report = next(&watcher).unwrap_err();
        assert_eq!((report.faults[0].line, report.faults[0].column), (2, 1));
        fs::remove_file(&path).unwrap();
        assert!(next(&watcher).unwrap_err().to_string().contains("cannot read"));
        fs::write(&path, track("Back")).unwrap();
        assert_eq!(next(&watcher).unwrap().name, "Back");
    }

    #[test]
    fn a_saved_theme_loads_its_track_again() {
        let folder = tempfile::tempdir().unwrap();
        let [path, theme] = ["track.json", "own.json"].map(|name| folder.path().join(name));
        fs::write(&path, track("One").replace("1,", r#"1, "theme": "own.json","#)).unwrap();
        fs::write(&theme, "{}").unwrap();
        let first = track_library::TrackSource::File(path.clone()).load().unwrap();
        let watcher = watch_track(&path, &first.files);

        files().replace(&theme, br#"{ "sky": { "balloons": 2 } }"#).unwrap();
        assert_eq!(next(&watcher).unwrap().theme_spec().sky.balloons, 2);
        files().replace(&theme, br#"{ "skye": {} }"#).unwrap();
        assert!(next(&watcher).unwrap_err().to_string().contains("in `own.json`, at 1:3, unknown"));
    }

    #[test]
    fn a_saved_model_or_a_texture_that_arrives_loads_its_track_again() {
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
        let sail = |height: u32| format!("usemtl cloth\nv 0 0 0\nv 2 0 0\nv 0 {height} 1\nf 1 2 3");
        let prop = r#"1, "props": [{ "model": "sail.obj", "x": 90, "z": 60 }],"#;
        write("track.json", track("One").replace("1,", prop).as_bytes());
        write("sail.obj", sail(3).as_bytes());
        write("sail.mtl", b"newmtl cloth\nmap_Kd cloth.png");
        let path = folder.path().join("track.json");
        let first = track_library::TrackSource::File(path.clone()).load().unwrap();
        let watcher = watch_track(&path, &first.files);

        write("sail.obj", sail(12).as_bytes());
        assert_eq!(next(&watcher).unwrap().authored_props().next().unwrap().scale.y, 12.0);
        let mut png = Vec::new();
        Frame::new(2, 2).write_png(&mut png).unwrap();
        files().create(&folder.path().join("cloth.png"), &png).unwrap();
        assert!(next(&watcher).unwrap().files.contains_key("cloth.png"));
        write("sail.obj", b"v 0 0");
        assert!(next(&watcher).unwrap_err().to_string().contains("line 1: `v` needs 3 numbers"));
        write("sail.obj", sail(5).as_bytes());
        assert_eq!(next(&watcher).unwrap().authored_props().next().unwrap().scale.y, 5.0);
    }
}
