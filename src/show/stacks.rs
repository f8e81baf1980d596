//! The chips of a cash game of poker. Each hand is a game of its own, so they are carried here.

use crate::game::Outcome;
use crate::input::files::Place;
use crate::input::number;
use crate::param::Setting;
use crate::run::venue::Venue;

/// The largest stack that the rules take. Chips beyond it stay off the table.
const MOST_IN_PLAY: i64 = 1_000_000_000;

/// By place in the line-up.
pub(super) struct Stacks {
    pub(super) first: Vec<i64>,
    pub(super) now: Vec<i64>,
    pub(super) min_bet: i64,
}

impl Stacks {
    /// `None` unless the game is cash poker.
    pub(super) fn of(venue: &Venue) -> Option<Self> {
        venue.layout.per_hundred?;
        let given =
            venue.options.text("stack").split('/').filter_map(number::whole).map(|chips| chips as i64);
        let first: Vec<_> = given.cycle().take(venue.players).collect();
        let least = if venue.options.get("big-blind").is_some() { "big-blind" } else { "min-bet" };
        Some(Self { now: first.clone(), first, min_bet: venue.options.int(least) })
    }

    /// The option that gives each seat its chips. `order` holds the place of the player in each.
    pub(super) fn setting(&self, order: &[usize]) -> Setting {
        let stacks: Vec<_> =
            order.iter().map(|&place| self.now[place].min(MOST_IN_PLAY).to_string()).collect();
        Setting::new("stack", &stacks.join("/"), &Place::default())
    }

    pub(super) fn settle(&mut self, order: &[usize], outcome: &Outcome) {
        order.iter().zip(outcome.scores).for_each(|(&place, chips)| self.now[place] += chips);
    }

    pub(super) fn is_short(&self, place: usize) -> bool {
        self.now[place] < self.min_bet
    }

    pub(super) fn buy_in(&mut self, place: usize) {
        self.now[place] = self.first[place];
    }
}
