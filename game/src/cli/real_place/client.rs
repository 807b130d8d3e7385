//! Asks public services politely: by name, one request at a time, and never twice for one thing.

use std::hash::Hasher;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use chicane_content::paths;
use chicane_data::printable;
use chicane_system::{console, files, sleep};
use fnv::FnvHasher;

const IDENTITY: &str =
    concat!("Chicane/", env!("CARGO_PKG_VERSION"), " (racing game; track import)");
/// The least time between requests to a service that rations them.
const PACE: Duration = Duration::from_millis(1100);
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
/// The seconds before each further try, unless the service names its own, and the most that it may.
const BACK_OFF: [u64; 3] = [5, 15, 45];
const LONGEST_WAIT: u64 = 120;
/// Longer than Overpass is given for a query.
const TIMEOUT: Duration = Duration::from_secs(150);
/// In bytes.
const LARGEST: u64 = 64 << 20;

pub(super) struct Request<'r> {
    /// For messages.
    pub(super) service: &'r str,
    pub(super) url: &'r str,
    pub(super) query: &'r [(&'r str, &'r str)],
    pub(super) is_rationed: bool,
}

pub(super) struct Client {
    agent: ureq::Agent,
    cache: Option<PathBuf>,
    has_asked: bool,
}

fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

impl Client {
    pub(super) fn new() -> Self {
        let config = crate::web_client::agent_config()
            .user_agent(IDENTITY)
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(TIMEOUT));
        let cache = paths::user_data("downloads").filter(|it| files().make_folder(it).is_ok());
        Self { agent: config.build().into(), cache, has_asked: false }
    }

    /// What `read` makes of the answer. Only an answer that it accepts is kept.
    pub(super) fn get<T>(
        &mut self,
        request: &Request,
        read: impl Fn(&[u8]) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{} {:?}", request.url, request.query).as_bytes());
        let path = self.cache.as_ref().map(|it| it.join(format!("{:016x}", hasher.finish())));
        let fresh = path.as_ref().filter(|path| age(path).is_some_and(|age| age < KEPT_FOR));
        if let Some(answer) = fresh.and_then(|path| read(&files().read(path).ok()?).ok()) {
            return Ok(answer);
        }
        let bytes =
            self.fetch(request).with_context(|| format!("cannot use {}", request.service))?;
        let answer = read(&bytes)?;
        // A full disk only costs the next import a download.
        let _ = path.map(|path| files().replace(&path, &bytes));
        Ok(answer)
    }

    /// Waits its turn first. A file's age carries the pace over from one run to the next.
    fn paced<T>(&mut self, ask: impl FnOnce(&ureq::Agent) -> T) -> T {
        let stamp = self.cache.as_ref().map(|folder| folder.join("last-request"));
        let unstamped = if self.has_asked { Duration::ZERO } else { PACE };
        sleep(PACE.saturating_sub(stamp.as_deref().and_then(age).unwrap_or(unstamped)));
        let answer = ask(&self.agent);
        let _ = stamp.map(|stamp| files().replace(&stamp, b""));
        self.has_asked = true;
        answer
    }

    fn fetch(&mut self, request: &Request) -> anyhow::Result<Vec<u8>> {
        let (url, mut waits) = (printable(request.url), BACK_OFF.into_iter());
        loop {
            let ask = |agent: &ureq::Agent| {
                agent.get(request.url).query_pairs(request.query.iter().copied()).call()
            };
            let call = if request.is_rationed { self.paced(ask) } else { ask(&self.agent) };
            let mut response = call.map_err(|error| anyhow!("{url} cannot be reached: {error}"))?;
            let status = response.status();
            if status.is_success() {
                let mut bytes = Vec::new();
                let read =
                    response.body_mut().as_reader().take(LARGEST + 1).read_to_end(&mut bytes);
                if read.with_context(|| format!("the answer of {url} broke off"))? as u64 > LARGEST
                {
                    bail!("the answer of {url} is over the limit of {} MB", LARGEST >> 20);
                }
                return Ok(bytes);
            }
            let is_busy = matches!(status.as_u16(), 429 | 500 | 502 | 503 | 504);
            let asked = response
                .headers()
                .get("retry-after")
                .and_then(|it| it.to_str().ok()?.trim().parse().ok());
            let wait = waits.next().map(|usual| asked.unwrap_or(usual));
            match wait.filter(|&wait| is_busy && wait <= LONGEST_WAIT) {
                Some(wait) => {
                    console::note(format_args!(
                        "{} is busy ({status}); trying again in {wait} s",
                        request.service
                    ));
                    sleep(Duration::from_secs(wait));
                }
                None if is_busy => bail!("{url} is still busy ({status}); try again later"),
                None => bail!("{url} answered {status}"),
            }
        }
    }
}
