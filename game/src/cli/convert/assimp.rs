//! Runs the `assimp` program, and finds out what it leaves behind.

use std::ffi::OsStr;
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use chicane_data::printable;
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(180);
/// In bytes: of what it says, and of the GLB that it writes.
const LONGEST_OUTPUT: u64 = 1 << 20;
const LARGEST_MODEL: u64 = 256 << 20;
const HOW_TO_GET_IT: &str = "converting this needs the `assimp` program, which is not installed. \
    Get it with `sudo apt install assimp-utils` on Debian or Ubuntu, `brew install assimp` on macOS, \
    or from https://github.com/assimp/assimp/releases. Or export the model from Blender as GLB";

/// Formats of which `assimp` reads one frame: the signature, and where the header counts the frames.
const FIRST_FRAME_ONLY: [(&[u8], usize); 2] = [(b"IDPC", 76), (b"IDPO", 68)];

/// Whether it succeeded, and what it said.
fn run(arguments: &[&OsStr]) -> anyhow::Result<(bool, String)> {
    let mut log = tempfile::tempfile()?;
    let mut command = Command::new("assimp");
    command.args(arguments).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut child = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(HOW_TO_GET_IT),
        started => started.context("cannot run assimp")?,
    };
    let began = Instant::now();
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if began.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(5)),
            None => {
                child.kill().and_then(|()| child.wait())?;
                bail!("assimp had not finished after {} s", PATIENCE.as_secs());
            }
        }
    };
    let mut said = Vec::new();
    log.rewind().and_then(|()| log.take(LONGEST_OUTPUT).read_to_end(&mut said))?;
    Ok((status.success(), String::from_utf8_lossy(&said).into_owned()))
}

/// The model as `assimp` writes it in GLB.
pub(super) fn export(path: &Path) -> anyhow::Result<Vec<u8>> {
    // A whole path cannot be taken for an option.
    let (path, folder) = (std::path::absolute(path)?, tempfile::tempdir()?);
    ensure!(path.metadata().context("cannot read the file")?.is_file(), "it is not a file");
    let out = folder.path().join("model.glb");
    let (is_done, said) =
        run(&["export".as_ref(), path.as_ref(), out.as_ref(), "-fglb2".as_ref(), "-tri".as_ref()])?;
    let Some(length) = out.metadata().ok().filter(|_| is_done).map(|it| it.len()) else {
        let cause = said.lines().find_map(|line| Some(line.split_once("ERROR:")?.1.trim()));
        let cause = cause.filter(|cause| !cause.is_empty());
        bail!("assimp could not convert it: {}", printable(cause.unwrap_or("it gave no reason")));
    };
    let megabytes = LARGEST_MODEL >> 20;
    ensure!(length <= LARGEST_MODEL, "it comes to more than the limit of {megabytes} MB");
    Ok(std::fs::read(out)?)
}

/// What the file has and the `document` made from it does not.
pub(super) fn losses(path: &Path, document: &Value) -> Vec<String> {
    let mut header = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(128).read_to_end(&mut header));
    let unread =
        FIRST_FRAME_ONLY.iter().filter(|it| header.starts_with(it.0)).filter_map(|&(_, at)| {
            let count = u32::from_le_bytes(*header.get(at..)?.first_chunk()?);
            (count > 1)
                .then(|| format!("lost: frames of animation after the first ({})", count - 1))
        });
    let mut notes: Vec<_> = unread.collect();

    let path = std::path::absolute(path).unwrap_or_default();
    let (_, facts) = run(&["info".as_ref(), path.as_ref(), "-r".as_ref()]).unwrap_or_default();
    let lights = &document["extensions"]["KHR_lights_punctual"]["lights"];
    for (label, kept) in [
        ("Animations", &document["animations"]),
        ("Cameras", &document["cameras"]),
        ("Lights", lights),
    ] {
        let count =
            |line: &str| line.strip_prefix(label)?.strip_prefix(':')?.trim().parse::<usize>().ok();
        let (had, kept) =
            (facts.lines().find_map(count).unwrap_or(0), kept.as_array().map_or(0, Vec::len));
        if had > kept {
            notes.push(format!("lost: {} ({})", label.to_lowercase(), had - kept));
        }
    }
    notes
}
