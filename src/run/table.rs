//! Who plays whom, at what, and what is kept of their games.

use std::any::Any;
use std::sync::Arc;

use super::seating::Seating;
use super::venue::Venue;
use super::worker::Worker;
use crate::game::{Param, Params};

/// A strategy that is ready to play at one venue.
#[derive(Clone)]
pub(crate) struct Entrant {
    /// Its label, or else the strategy string as typed.
    pub(crate) name: String,
    /// Its parameters, the game's seat parameters included.
    pub(crate) declared: Vec<Param>,
    pub(crate) params: Params,
    /// The size of a loss that may be too rare to have come up, as users see scores.
    pub(crate) rare_loss: f64,
    pub(crate) repeats: bool,
    /// A [`Maker`](crate::seats::Maker) for the venue's game.
    pub(crate) maker: Arc<dyn Any + Send + Sync>,
}

impl Entrant {
    /// Whether rare losses of any size rule its mean score, which then gets no interval.
    pub(crate) fn has_wild_scores(&self) -> bool {
        self.rare_loss.is_infinite()
    }
}

pub(crate) struct Table {
    pub(crate) venue: Arc<Venue>,
    pub(crate) entrants: Vec<Arc<Entrant>>,
    pub(crate) seating: Seating,
    pub(crate) keep: Keep,
}

/// What is kept beyond the sums.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Keep {
    /// Histograms, and the game's ledger.
    pub(crate) details: bool,
    /// The measure in batches, to set against another table's on the same deals.
    pub(crate) batches: bool,
    /// How many of the first games have their moves stored, if some entrant may not repeat itself.
    pub(crate) games: u64,
    /// How many of the first forfeits are explained.
    pub(crate) faults: usize,
}

impl Table {
    pub(crate) fn worker(self: &Arc<Self>, seed: u64) -> Box<dyn Worker> {
        self.venue.rules.worker(self, seed)
    }

    /// Whether the seed alone is enough to play a game again.
    pub(crate) fn repeats(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.repeats)
    }
}
