//! One thread's side of a table. The game's type is erased here, once a chunk of games.

use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::record::{self, MOST_MOVES, Record, Script};
use super::referee::Referee;
use super::seating::Dealer;
use super::table::Table;
use super::tally::{Counter, Fault, Tally};
use crate::Game;
use crate::game::{Deal, Outcome};

/// A game that has just ended.
pub(crate) struct Played<'a> {
    /// Its number at its table.
    pub(crate) game: u64,
    /// The chair in each seat.
    pub(crate) chairs: &'a [u8],
    pub(crate) outcome: &'a Outcome,
}

/// Hears of each game, in order.
pub(crate) type Listener<'a> = Option<&'a mut dyn FnMut(&Played)>;

pub(crate) trait Worker {
    /// Plays games from the start of a block on. Once `cancel` is set it stops at the end of a
    /// block, with fewer.
    fn play(&mut self, games: Range<u64>, listener: Listener, cancel: &AtomicBool) -> Tally;

    /// Plays one game and writes it down, with what its bots printed. `None` if it is longer
    /// than [`MOST_MOVES`].
    fn record(&mut self, game: u64) -> Option<Record> {
        self.record_start(game, usize::MAX)
    }

    /// The same, but a game is left unfinished soon after so many `moves`.
    fn record_start(&mut self, game: u64, moves: usize) -> Option<Record>;
}

pub(super) fn new<G: Game>(rules: &G::Rules, table: &Arc<Table>, seed: u64) -> Box<dyn Worker> {
    let (dealer, counter) = (Dealer::new(&table.seating, seed), Counter::new(table));
    Box::new(Typed::<G> { referee: Referee::new(rules, table), dealer, counter, table: Arc::clone(table) })
}

struct Typed<G: Game> {
    table: Arc<Table>,
    dealer: Dealer,
    referee: Referee<G>,
    counter: Counter,
}

impl<G: Game> Typed<G> {
    /// Plays the game that has this turn in the dealer's present block.
    #[inline(never)]
    fn play_one(&mut self, game: u64, turn: usize) -> Deal {
        for seat in 0..self.table.seating.players {
            let rng = self.dealer.generator(game, seat);
            self.referee.seat(seat, self.dealer.chairs(turn)[seat], rng);
        }
        let deal = self.dealer.deal(game);
        self.referee.play(deal);
        deal
    }

    /// Notes the forfeits of the latest game, and stores its moves if they are to be kept.
    #[cold]
    fn file_papers(&mut self, game: u64, turn: usize, deal: Deal) {
        let (table, tally) = (&self.table, &mut self.counter.tally);
        let room = table.keep.faults.saturating_sub(tally.faults.len());
        let is_explained = room > 0 && !self.referee.fouls.is_empty();
        for foul in self.referee.fouls.drain(..).take(room) {
            let entrant = table.seating.chairs[usize::from(self.dealer.chairs(turn)[foul.seat])];
            tally.faults.push(Fault {
                game,
                seat: foul.seat,
                entrant,
                reason: foul.reason,
                output: foul.output,
            });
        }
        if (game < table.keep.games || is_explained)
            && let Some(record) = self.write_down(game, turn, deal)
        {
            self.counter.tally.records.push(record);
        }
    }

    fn write_down(&mut self, game: u64, turn: usize, deal: Deal) -> Option<Record> {
        let script = self.referee.script.take().filter(|script| script.moves.len() <= MOST_MOVES)?;
        let (table, venue, outcome) = (&self.table, &self.table.venue, &self.referee.outcome);
        let entrants = self
            .dealer
            .chairs(turn)
            .iter()
            .map(|&chair| &table.entrants[table.seating.chairs[usize::from(chair)]]);
        let seats = entrants.clone().map(|entrant| entrant.params.only(&venue.info.seat_params).to_json());
        Some(Record {
            version: record::VERSION,
            game: venue.info.name.into(),
            rules: venue.preset.into(),
            players: venue.players,
            set: venue.changes.iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
            number: Some(game),
            seats: seats.filter(|params| !params.is_empty()).collect(),
            strategies: entrants.map(|entrant| entrant.name.clone()).collect(),
            deal: venue.info.has_chance.then(|| format!("{:032x}", deal.0)),
            moves: script.moves.iter().map(ToString::to_string).collect(),
            legal: None,
            times: script.times,
            exits: script.exits,
            remarks: script.remarks,
            winners: self.referee.is_over().then(|| outcome.winning_seats().collect()),
            scores: self.referee.is_over().then(|| venue.layout.shown_scores(outcome)),
        })
    }
}

impl<G: Game> Worker for Typed<G> {
    fn play(&mut self, games: Range<u64>, mut listener: Listener, cancel: &AtomicBool) -> Tally {
        let size = self.table.seating.block;
        let (is_scripted, has_chance) = (!self.table.repeats(), self.table.venue.info.has_chance);
        let (mut game, mut block) = (games.start, games.start / size);
        self.counter.first_block = block;
        while game < games.end && !cancel.load(Ordering::Relaxed) {
            self.dealer.start_block(block);
            let turns = size.min(games.end - game);
            for turn in 0..turns as usize {
                if !has_chance {
                    self.referee.fingerprint =
                        self.counter.tally.distinct.is_counting().then(Default::default);
                }
                if is_scripted {
                    self.referee.script = Some(Script::new(false));
                }
                let deal = self.play_one(game, turn);
                let played =
                    Played { game, chairs: self.dealer.chairs(turn), outcome: &self.referee.outcome };
                self.counter.add_game(&played);
                if let Some(listener) = &mut listener {
                    listener(&played);
                }
                if let Some(hasher) = &self.referee.fingerprint {
                    self.counter.tally.distinct.add(hasher.finish());
                }
                if is_scripted || !self.referee.fouls.is_empty() {
                    self.file_papers(game, turn, deal);
                }
                game += 1;
            }
            self.counter.end_block(turns, &mut self.referee.outcome.ledger);
            block += 1;
        }
        self.counter.take()
    }

    fn record_start(&mut self, game: u64, moves: usize) -> Option<Record> {
        let size = self.table.seating.block;
        let turn = (game % size) as usize;
        self.dealer.start_block(game / size);
        self.referee.script = Some(Script { enough: moves, ..Script::new(true) });
        let deal = self.play_one(game, turn);
        self.referee.outcome.ledger.fill(0);
        self.write_down(game, turn, deal)
    }
}
