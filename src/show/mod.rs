//! Games for people to see: replayed, watched, or played at the terminal.
//!
//! Replaying and watching both end in a [`Record`], which [`film`] shows move by move.

pub(crate) mod film;
pub(crate) mod lineup;
pub(crate) mod names;
pub(crate) mod past_run;
pub(crate) mod scores;
pub(crate) mod screen;
pub(crate) mod sitting;
mod stacks;

use crate::error::{Error, Result};
use crate::output::words::count;
use crate::run::engine::Engine;
use crate::run::record::{MOST_MOVES, Record};
use crate::run::worker::Worker;
use crate::seats::native;

/// Does the work on a thread like those of a run, so that bots get the same stack and their
/// panics the same treatment.
pub(crate) fn as_in_a_run(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let result = Engine::new(Some(1))?.pool.install(|| native::guarded(work));
    result.unwrap_or_else(|panic| Err(Error::failed(format!("the game {}", panic.reason))))
}

/// Plays a game and writes it down.
pub(crate) fn take_down(worker: &mut dyn Worker, game: u64) -> Result<Record> {
    worker.record(game).ok_or_else(|| {
        Error::new(format!("the game is longer than the limit of {}", count(MOST_MOVES as u64, "move")))
            .help("choose rules that make it shorter")
    })
}
