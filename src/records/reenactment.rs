//! Plays a record again, and holds it against the rules move by move.
//!
//! A disagreement is an error of the kind `Failed`; a record that cannot be set up is bad input.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::game::{Deal, Outcome, Params};
use crate::input::files::{Inputs, Place};
use crate::output::words::count;
use crate::param::Setting;
use crate::registry::Registry;
use crate::run::position::Position;
use crate::run::record::{MOST_MOVES, Record};
use crate::run::venue::Venue;

pub(crate) struct Reenactment<'a> {
    pub(crate) record: &'a Record,
    pub(crate) venue: Arc<Venue>,
    pub(crate) position: Box<dyn Position>,
    /// How many of the record's moves have been made.
    pub(crate) made: usize,
}

impl<'a> Reenactment<'a> {
    /// The game as it was dealt. `place` is where the record stands.
    pub(crate) fn new(
        registry: &Registry,
        record: &'a Record,
        place: &Place,
        inputs: &Inputs,
    ) -> Result<Self> {
        let (game, rules) = (registry.find(&record.game)?, Setting::new("rules", &record.rules, place));
        let venue = game.venue(Some(&rules), &settings(&record.set, place), record.players, inputs)?;
        Self::at(venue, record, place, inputs)
    }

    /// The same where the record's rules are at hand already.
    pub(crate) fn at(venue: Arc<Venue>, record: &'a Record, place: &Place, inputs: &Inputs) -> Result<Self> {
        let deal = match record.deal.as_deref().map(|digits| u128::from_str_radix(digits, 16)) {
            Some(Ok(key)) => Deal(key),
            None if !venue.info.has_chance => Deal(0),
            _ => {
                return Err(Error::new("a game of chance needs its deal: 32 hexadecimal digits")
                    .help("`sim replay --record` writes such records"));
            }
        };
        check_references(record)?;
        let seat = |seat: usize| {
            let given = record.seats.get(seat).map(|values| settings(values, place)).unwrap_or_default();
            Params::resolve(
                &venue.info.seat_params,
                &given,
                record.players,
                "a seat has no parameter",
                inputs,
            )
        };
        let seats = if venue.info.seat_params.is_empty() {
            Vec::new()
        } else {
            (0..record.players).map(seat).collect::<Result<_>>()?
        };
        let position = venue.rules.position(&venue, deal, &seats);
        let mut reenactment = Self { record, venue, position, made: 0 };
        reenactment.dismiss_leavers();
        Ok(reenactment)
    }

    fn dismiss_leavers(&mut self) {
        for departure in self.record.exits.iter().filter(|departure| departure.before == self.made) {
            self.position.dismiss(departure.seat, departure.exit);
        }
    }

    /// Makes the next move, and says whether there was one.
    pub(crate) fn step(&mut self) -> Result<bool> {
        let Some(text) = self.record.moves.get(self.made) else { return Ok(false) };
        let shown: String = text.escape_debug().take(60).collect();
        let disagree = |fault: &str| Error::failed(format!("move {} ({shown}): {fault}", self.made + 1));
        if let Some(&recorded) = self.record.legal.as_ref().and_then(|counts| counts.get(self.made)) {
            let found = self.position.count_moves();
            if found != recorded {
                return Err(disagree(&format!(
                    "{found} moves are legal before it, but the record says {recorded}"
                )));
            }
        }
        self.position
            .play(text, self.record.times.get(&self.made).copied())
            .map_err(|error| disagree(error.message()))?;
        self.made += 1;
        self.dismiss_leavers();
        Ok(true)
    }

    /// The record, once it has been found right. A game without chance gets its counts of legal
    /// moves, to hold other engines against.
    pub(crate) fn with_counts(mut self) -> Result<Record> {
        let mut counts = Vec::new();
        while !self.venue.info.has_chance && self.made < self.record.moves.len() {
            counts.push(self.position.count_moves());
            self.step()?;
        }
        self.finish()?;
        let legal = if self.venue.info.has_chance { self.record.legal.clone() } else { Some(counts) };
        Ok(Record { legal, ..self.record.clone() })
    }

    /// Makes the remaining moves and checks the result. There is none if the record stops
    /// before the game's end, which it may do if it claims no result.
    pub(crate) fn finish(&mut self) -> Result<Option<Outcome>> {
        while self.step()? {}
        let Record { winners, scores, legal, .. } = self.record;
        let disagree = |fault: String| Err(Error::failed(format!("after move {}: {fault}", self.made)));
        if let Some(counts) = legal.as_ref().filter(|counts| counts.len() != self.made) {
            return disagree(format!(
                "the record has {} counts of legal moves for {} moves",
                counts.len(),
                self.made
            ));
        }
        if let Some(seat) = self.position.to_move() {
            let claims_a_result =
                scores.is_some() || winners.as_ref().is_some_and(|winners| !winners.is_empty());
            return if claims_a_result {
                disagree(format!("the record gives a result, but seat {seat} is still to move"))
            } else {
                Ok(None)
            };
        }
        let outcome = self.position.outcome();
        let (won, scored): (Vec<_>, _) =
            (outcome.winning_seats().collect(), self.venue.layout.shown_scores(&outcome));
        if let Some(winners) = winners
            .as_ref()
            .filter(|winners| winners.len() != won.len() || !won.iter().all(|seat| winners.contains(seat)))
        {
            return disagree(format!("the winners are {won:?}, but the record says {winners:?}"));
        }
        let agrees = |scores: &[f64]| {
            scores.len() == scored.len() && scores.iter().zip(&scored).all(|(a, b)| (a - b).abs() < 1e-6)
        };
        match scores {
            Some(scores) if !agrees(scores) => {
                disagree(format!("the scores are {scored:?}, but the record says {scores:?}"))
            }
            _ => Ok(Some(outcome)),
        }
    }
}

/// Refuses a record that speaks of seats or moves which it does not have.
fn check_references(record: &Record) -> Result<()> {
    let Record { players, moves, exits, remarks, times, .. } = record;
    let marks = exits.iter().map(|exit| (exit.seat, exit.before));
    let mut marks = marks.chain(remarks.iter().map(|remark| (remark.seat, remark.before)));
    let leaves_twice = |seat| exits.iter().filter(|exit| exit.seat == seat).count() > 1;
    let fault = if moves.len() > MOST_MOVES {
        format!("it has more than the limit of {}", count(MOST_MOVES as u64, "move"))
    } else if record.seats.len().max(record.strategies.len()) > *players
        || marks.clone().any(|(seat, _)| seat >= *players)
    {
        format!("it names a seat that a table of {players} does not have")
    } else if marks.any(|(_, before)| before > moves.len()) || times.range(moves.len()..).next().is_some() {
        format!("its exits, remarks or times go beyond its {}", count(moves.len() as u64, "move"))
    } else if let Some(seat) = (0..*players).find(|&seat| leaves_twice(seat)) {
        format!("seat {seat} leaves twice")
    } else {
        return Ok(());
    };
    Err(Error::new(fault))
}

fn settings(values: &Map<String, Value>, place: &Place) -> Vec<Setting> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    values.iter().map(|(key, value)| Setting::new(key, &text(value), place)).collect()
}
