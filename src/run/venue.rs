//! A game under chosen rules. Above this point nothing knows the game's type.

use std::any::Any;
use std::sync::Arc;

use super::position::{self, Position};
use super::table::{Entrant, Table};
use super::worker::{self, Worker};
use crate::Game;
use crate::game::{Deal, Info, Layout, Params};
use crate::param::Value;
use crate::seats::human::{self, SharedDesk};

pub(crate) struct Venue {
    pub(crate) info: Arc<Info>,
    pub(crate) preset: &'static str,
    pub(crate) options: Params,
    /// The options that differ from what the preset gives.
    pub(crate) changes: Vec<(String, Value)>,
    pub(crate) players: usize,
    /// With the metrics that every game has.
    pub(crate) layout: Layout,
    pub(crate) rules: Box<dyn AnyRules>,
}

impl Venue {
    /// How many moves at the start of a game are random.
    pub(crate) fn opening(&self) -> u64 {
        if self.info.has_chance { 0 } else { self.options.int(Info::OPENING) as u64 }
    }

    /// The changes to the preset, as in `hand=5 target=0`.
    pub(crate) fn changes_text(&self) -> String {
        self.changes.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
    }

    /// The preset, what was changed in it, and the other options in force.
    pub(crate) fn rules_in_words(&self) -> String {
        let is_unchanged = |key: &str| self.changes.iter().all(|change| change.0 != key);
        let others =
            self.options.iter().filter(|(key, value)| is_unchanged(key) && !value.to_string().is_empty());
        let others = others.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ");
        let changes =
            if self.changes.is_empty() { String::new() } else { format!(" with {}", self.changes_text()) };
        format!("{}{changes}{}", self.preset, if others.is_empty() { others } else { format!(" ({others})") })
    }

    pub(crate) fn typed_rules<G: Game>(&self) -> &G::Rules {
        let rules: &dyn Any = self.rules.as_ref();
        &rules.downcast_ref::<TypedRules<G>>().expect("a venue is asked by its own game").0
    }
}

/// What needs the game's type.
pub(crate) trait AnyRules: Any + Send + Sync {
    fn worker(&self, table: &Arc<Table>, seed: u64) -> Box<dyn Worker>;

    /// A game that has just been dealt, given each seat's seat parameters.
    fn position(&self, venue: &Venue, deal: Deal, seats: &[Params]) -> Box<dyn Position>;

    /// A person at this desk, who gets hints from `adviser`.
    fn person(&self, name: &str, desk: &SharedDesk, adviser: &Entrant) -> Entrant;
}

pub(crate) struct TypedRules<G: Game>(pub(crate) G::Rules);

impl<G: Game> AnyRules for TypedRules<G> {
    fn worker(&self, table: &Arc<Table>, seed: u64) -> Box<dyn Worker> {
        worker::new::<G>(&self.0, table, seed)
    }

    fn position(&self, venue: &Venue, deal: Deal, seats: &[Params]) -> Box<dyn Position> {
        position::new::<G>(&self.0, venue, deal, seats)
    }

    fn person(&self, name: &str, desk: &SharedDesk, adviser: &Entrant) -> Entrant {
        human::entrant::<G>(name, desk, adviser)
    }
}
