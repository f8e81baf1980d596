//! The settings of a run, for programs.

use std::fmt::Display;

use crate::error::Result;
use crate::input::files::Place;
use crate::param::Setting;
use crate::settings::keys::{Kind, key};
use crate::settings::request::Request;

/// What [`Sim::run`](crate::Sim::run) is to play. Each method does what the flag of its name
/// does, with the same default; the values are checked when the run starts.
#[derive(Debug, Clone)]
#[must_use]
pub struct Run {
    game: String,
    settings: Vec<(&'static str, Vec<Setting>)>,
}

impl Run {
    /// A run of the game with this name.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), settings: Vec::new() }
    }

    fn put<T: Display>(
        mut self,
        flag: &'static str,
        name: &str,
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        let setting = |value: T| Setting::new(name, &value.to_string(), &Place::default());
        self.settings.push((flag, values.into_iter().map(setting).collect()));
        self
    }

    fn one(self, flag: &'static str, value: impl Display) -> Self {
        self.put(flag, flag, [value])
    }

    /// One strategy for every seat, or one for each.
    pub fn strategies<S: Display>(self, strategies: impl IntoIterator<Item = S>) -> Self {
        self.put("strategies", "strategies", strategies)
    }

    /// How many games to play.
    pub fn games(self, games: u64) -> Self {
        self.one("games", games)
    }

    /// Plays until every interval of the measure is within this distance of its value.
    pub fn precision(self, precision: f64) -> Self {
        self.one("precision", precision)
    }

    /// The same seed gives the same games.
    pub fn seed(self, seed: u64) -> Self {
        self.one("seed", seed)
    }

    /// The seats at the table.
    pub fn players(self, players: usize) -> Self {
        self.one("players", players)
    }

    /// The preset to start from.
    pub fn rules(self, preset: &str) -> Self {
        self.one("rules", preset)
    }

    /// Changes one rule.
    pub fn set(self, option: &str, value: impl Display) -> Self {
        self.put("set", option, [value])
    }

    /// Deals every game anew, as `--deals fresh` does.
    pub fn fresh_deals(self) -> Self {
        self.one("deals", "fresh")
    }

    /// The threads to play on, which do not change the result.
    pub fn threads(self, threads: usize) -> Self {
        self.one("threads", threads)
    }

    pub(super) fn request(&self) -> Result<Request> {
        let mut request = Request::new(Kind::Run, &self.game, &Place::default());
        self.settings.iter().try_for_each(|(flag, settings)| request.put(key(flag), settings.clone()))?;
        Ok(request)
    }
}
