//! A game of any type that is moved on by text, for the commands that work from records.

use rayon::prelude::*;

use super::venue::Venue;
use crate::error::{Error, Result};
use crate::game::{Deal, Exit, Layout, Log, Outcome, Params};
use crate::{Game, SeatView};

pub(crate) trait Position {
    fn to_move(&self) -> Option<usize>;

    /// How many moves are legal; 0 once the game is over.
    fn count_moves(&self) -> usize;

    /// Makes a move, or says why it cannot be made. `millis` is the time that a person took.
    fn play(&mut self, text: &str, millis: Option<u32>) -> Result<()>;

    /// A seat forfeits or resigns.
    fn dismiss(&mut self, seat: usize, exit: Exit);

    /// The public events since the last call, in words.
    fn take_events(&mut self) -> Vec<String>;

    /// The table with all hands open, in colour.
    fn draw(&self) -> String;

    /// The winners and scores of a game that is over.
    fn outcome(&self) -> Outcome;

    /// The number of move sequences of this length, counted on all of rayon's threads.
    fn perft(&self, depth: usize) -> u128;
}

pub(super) fn new<G: Game>(
    rules: &G::Rules,
    venue: &Venue,
    deal: Deal,
    seats: &[Params],
) -> Box<dyn Position> {
    let (mut game, mut log) = (G::new(rules), Log::on());
    for (seat, params) in seats.iter().enumerate() {
        game.take_seat(seat, params);
    }
    game.start(deal, &mut log);
    Box::new(Typed { game, log, layout: venue.layout.clone(), players: venue.players, barred: 0 })
}

struct Typed<G: Game> {
    game: G,
    log: Log<G::Event>,
    layout: Layout,
    players: usize,
    barred: u16,
}

impl<G: Game> Position for Typed<G> {
    fn to_move(&self) -> Option<usize> {
        self.game.to_move()
    }

    fn count_moves(&self) -> usize {
        self.to_move().map_or(0, |_| self.game.view().count_moves(&mut Vec::new()))
    }

    fn play(&mut self, text: &str, millis: Option<u32>) -> Result<()> {
        let mv: G::Move = text.parse()?;
        let Some(seat) = self.to_move() else { return Err(Error::new("the game is over already")) };
        if !self.game.is_legal(mv) {
            return Err(Error::new(format!("illegal for seat {seat}: {}", self.game.why_illegal(mv))));
        }
        if let Some(millis) = millis {
            self.game.time_move(millis);
        }
        self.game.play(mv, &mut self.log);
        Ok(())
    }

    fn dismiss(&mut self, seat: usize, exit: Exit) {
        if !self.game.withdraw(seat, exit, &mut self.log) {
            self.barred |= 1 << seat;
        }
    }

    fn take_events(&mut self) -> Vec<String> {
        self.log.events.drain(..).map(|event| event.to_string()).collect()
    }

    fn draw(&self) -> String {
        self.game.draw(None)
    }

    fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::new(&self.layout, self.players, false);
        self.game.outcome(&mut outcome);
        outcome.disqualify(self.barred);
        outcome
    }

    fn perft(&self, depth: usize) -> u128 {
        if depth < 2 || self.to_move().is_none() {
            return sequences(&self.game, &mut vec![Vec::new(); depth]);
        }
        let (game, mut moves) = (&self.game, Vec::new());
        game.view().list_moves(&mut moves);
        moves.par_iter().map(|&mv| sequences(&after(game, mv), &mut vec![Vec::new(); depth - 1])).sum()
    }
}

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut game = game.clone();
    game.play(mv, &mut Log::off());
    game
}

/// `lists` holds room for the moves at each depth that is left.
fn sequences<G: Game>(game: &G, lists: &mut [Vec<G::Move>]) -> u128 {
    match lists {
        [] => 1,
        _ if game.to_move().is_none() => 0,
        [last] => game.view().count_moves(last) as u128,
        [moves, deeper @ ..] => {
            moves.clear();
            game.view().list_moves(moves);
            moves.iter().map(|&mv| sequences(&after(game, mv), deeper)).sum()
        }
    }
}
