//! Strategies for Quoridor.

mod alphabeta;
mod duel;
mod judge;
mod runner;
mod uniform;

use crate::games::quoridor::Quoridor;
use crate::registry::{Catalog, Entry};

pub(crate) fn catalog() -> Catalog<Quoridor> {
    Catalog::new()
        .with(Entry::plain("uniform", "any legal move, each as likely", uniform::Uniform))
        .with(Entry::plain("runner", "takes a shortest path, and keeps its walls", runner::Runner))
        .with(alphabeta::entry())
        .levels("runner", "alphabeta:depth=2", "alphabeta")
        .lineup(&["runner", "random", "uniform"])
}
