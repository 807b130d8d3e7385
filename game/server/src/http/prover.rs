//! The one thread that simulates laps and stores them, and the queue for it.

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use chicane_net::boards::Posted;
use chicane_system::catch_panic;
use tokio::sync::oneshot;

use crate::Database;
use crate::database::Outcome;
use crate::judge::Claim;
use crate::rejection::Rejection;

/// So many laps may wait for their proofs.
const QUEUE: usize = 16;

/// The lap and whether it is new, or why not; and how long that took to find out.
type Verdict = (Result<(Posted, bool), Rejection>, Duration);

pub(super) struct Prover(SyncSender<(Claim, oneshot::Sender<Verdict>)>);

impl Prover {
    pub(super) fn start(mut database: Database) -> std::io::Result<Self> {
        let (prover, queue) = mpsc::sync_channel::<(_, oneshot::Sender<_>)>(QUEUE);
        std::thread::Builder::new().name("prover".to_owned()).spawn(move || {
            // Nobody waits for the lap of one who has hung up.
            for (claim, answer) in queue.iter().filter(|job| !job.1.is_closed()) {
                let began = Instant::now();
                _ = answer.send((prove_and_store(claim, &mut database), began.elapsed()));
            }
        })?;
        Ok(Self(prover))
    }

    pub(super) async fn judge(&self, claim: Claim) -> Result<Verdict, Rejection> {
        let (answer, verdict) = oneshot::channel();
        self.0.try_send((claim, answer)).map_err(|_| Rejection::busy())?;
        verdict.await.map_err(Rejection::fault)
    }
}

fn prove_and_store(claim: Claim, database: &mut Database) -> Result<(Posted, bool), Rejection> {
    let lap =
        catch_panic(|| claim.prove()).ok_or_else(|| Rejection::fault("a proof panicked"))??;
    let (id, is_new) = match database.store(&lap)? {
        Outcome::Stored(id) => (id, true),
        Outcome::Known(id) => (id, false),
    };
    let (mut posted, [car, _]) = (Posted::default(), lap.car);
    (posted.track, posted.car, posted.lap) = (lap.track.content.name, car, database.lap(id)?);
    Ok((posted, is_new))
}
