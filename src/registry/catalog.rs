//! The strategies that one game offers.

use std::sync::Arc;

use crate::error::{Result, same_name};
use crate::game::{Param, Params};
use crate::seats::outside::{self, Protocol};
use crate::seats::{Maker, native};
use crate::strategies::{random::Random, search};
use crate::{Game, Strategy};

type Build<G> = Arc<dyn Fn(&Params, &<G as Game>::Rules) -> Result<Maker<G>> + Send + Sync>;

/// A strategy's name, its parameters, and how to make it from their values.
#[derive(Clone)]
pub(crate) struct Entry<G: Game> {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
    pub(crate) build: Build<G>,
    pub(crate) rare_loss: fn(&Params, &G::Rules) -> f64,
    /// Whether the same seed gives the same moves.
    pub(crate) repeats: bool,
}

impl<G: Game> Entry<G> {
    /// A strategy without parameters.
    pub(crate) fn plain(name: &str, about: &str, strategy: impl Strategy<G>) -> Self {
        Self::new(name, about, [], move |_, _| Ok(strategy.clone()))
    }

    /// `build` runs once for each table, so it may do slow work; share the result in an `Arc`.
    pub(crate) fn new<S: Strategy<G>>(
        name: &str,
        about: &str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(&Params, &G::Rules) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        Self::of_player(name, about, params, move |params, rules| build(params, rules).map(native::maker))
    }

    /// Something other than a Rust strategy.
    pub(crate) fn of_player(
        name: &str,
        about: &str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(&Params, &G::Rules) -> Result<Maker<G>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            params: params.into_iter().collect(),
            build: Arc::new(build),
            rare_loss: |_, _| 0.0,
            repeats: true,
        }
    }

    /// Gives the size of a loss that a run may be too short to meet, which intervals allow for.
    /// If it is infinite, the mean score gets no interval.
    pub(crate) fn risking(mut self, loss: fn(&Params, &G::Rules) -> f64) -> Self {
        self.rare_loss = loss;
        self
    }

    /// Marks a program that may not repeat itself, so that the moves of its games are stored.
    pub(crate) fn unrepeatable(mut self) -> Self {
        self.repeats = false;
        self
    }
}

/// A game's strategies, and the other names that they go by.
pub(crate) struct Catalog<G: Game> {
    pub(crate) entries: Vec<Entry<G>>,
    pub(crate) protocols: Vec<Protocol<G>>,
    /// `easy`, `normal` and `hard`, each with the strategy string that it stands for.
    pub(crate) levels: [(&'static str, &'static str); 3],
    /// The strategies of the bare command, repeated or cut to fill the table.
    pub(crate) lineup: &'static [&'static str],
}

impl<G: Game> Catalog<G> {
    /// What every game offers.
    pub(crate) fn new() -> Self {
        Self {
            entries: vec![Entry::plain("random", "moves at random", Random), search::mcts::entry()],
            protocols: outside::protocols(),
            levels: [("easy", "random"), ("normal", "mcts:playouts=30"), ("hard", "mcts")],
            lineup: &["normal", "random"],
        }
    }

    /// Adds a strategy, in place of any of the same name.
    pub(crate) fn with(mut self, entry: Entry<G>) -> Self {
        self.add(entry);
        self
    }

    pub(crate) fn add(&mut self, entry: Entry<G>) {
        match self.entries.iter_mut().find(|known| same_name(&known.name, &entry.name)) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
    }

    /// Adds a protocol that only this game has.
    pub(crate) fn protocol(mut self, protocol: Protocol<G>) -> Self {
        self.protocols.push(protocol);
        self
    }

    /// Each is a strategy string, which may set parameters.
    pub(crate) fn levels(mut self, easy: &'static str, normal: &'static str, hard: &'static str) -> Self {
        self.levels = [("easy", easy), ("normal", normal), ("hard", hard)];
        self
    }

    pub(crate) fn lineup(mut self, lineup: &'static [&'static str]) -> Self {
        self.lineup = lineup;
        self
    }
}
