//! One game from deal to outcome: asks the seats, tests each move, and deals with forfeits.

use std::hash::Hash;

use rustc_hash::FxHasher;

use super::record::{Departure, MOST_MOVES, Remark, Script};
use super::table::Table;
use crate::game::{Deal, Exit, Log, Outcome, PLACES, Params};
use crate::seats::{Leaving, Maker, Player, Reply};
use crate::{Game, Rng, SeatView};

/// Events that pile up beyond this are handed out, so that a long game needs no more memory.
const MOST_EVENTS: usize = 1024;

/// A player, and its part in the present game.
struct Chair<G: Game> {
    player: Box<dyn Player<G>>,
    rng: Rng,
    /// How many of the log's events it has heard.
    heard: usize,
    moves: i64,
    has_left: bool,
    /// Whether it need only be asked for its move: it has not left, and neither events nor moves are kept.
    is_plain: bool,
    seat_params: Option<Params>,
}

/// A seat's forfeit of the latest game.
pub(super) struct Foul {
    pub(super) seat: usize,
    pub(super) reason: String,
    pub(super) output: String,
}

pub(super) struct Referee<G: Game> {
    game: G,
    log: Log<G::Event>,
    chairs: Vec<Chair<G>>,
    /// The chair in each seat.
    seats: [u8; PLACES],
    players: usize,
    opening: u64,
    is_live: bool,
    /// The seats that left and that random moves stand in for, a bit each.
    barred: u16,
    pub(super) outcome: Outcome,
    pub(super) fouls: Vec<Foul>,
    /// Sums up the moves, if they are to be told from other games'.
    pub(super) fingerprint: Option<FxHasher>,
    /// Takes down the game, if that is wanted.
    pub(super) script: Option<Script<G::Move>>,
}

impl<G: Game> Referee<G> {
    pub(super) fn new(rules: &G::Rules, table: &Table) -> Self {
        let venue = &table.venue;
        let chair = |&entrant: &usize| {
            let entrant = &table.entrants[entrant];
            let maker: &Maker<G> = entrant.maker.downcast_ref().expect("an entrant is made for its venue");
            let seat_params =
                (!venue.info.seat_params.is_empty()).then(|| entrant.params.only(&venue.info.seat_params));
            Chair {
                player: maker(),
                rng: Rng::from_key(1),
                heard: 0,
                moves: 0,
                has_left: false,
                is_plain: false,
                seat_params,
            }
        };
        let chairs: Vec<_> = table.seating.chairs.iter().map(chair).collect();
        Self {
            game: G::new(rules),
            log: if chairs.iter().any(|chair| chair.player.observes()) { Log::on() } else { Log::off() },
            is_live: chairs.iter().any(|chair| chair.player.is_live()),
            chairs,
            seats: [0; PLACES],
            players: venue.players,
            opening: venue.opening(),
            barred: 0,
            outcome: Outcome::new(&venue.layout, venue.players, table.keep.details),
            fouls: Vec::new(),
            fingerprint: None,
            script: None,
        }
    }

    #[inline]
    fn chair(&mut self, seat: usize) -> &mut Chair<G> {
        &mut self.chairs[usize::from(self.seats[seat])]
    }

    /// Puts a chair in a seat for the next game.
    #[inline]
    pub(super) fn seat(&mut self, seat: usize, chair: u8, rng: Rng) {
        self.seats[seat] = chair;
        let chair = &mut self.chairs[usize::from(chair)];
        (chair.rng, chair.heard, chair.moves, chair.has_left) = (rng, 0, 0, false);
        chair.is_plain = !self.log.is_kept() && self.script.is_none();
        if let Some(params) = &chair.seat_params {
            self.game.take_seat(seat, params);
        }
    }

    /// Plays a game with the seats as they are, and leaves its result in `outcome`.
    #[inline]
    pub(super) fn play(&mut self, deal: Deal) {
        self.start(deal);
        let is_watched = self.is_live || self.fingerprint.is_some() || self.script.is_some();
        let most_events = if self.is_live { 0 } else { MOST_EVENTS };
        while let Some(seat) = self.game.to_move() {
            let chair = &mut self.chairs[usize::from(self.seats[seat % PLACES])];
            let reply = if chair.is_plain {
                chair.player.choose(&[], &self.game.view(), &mut chair.rng)
            } else if self.log.events.len() > most_events
                || self.script.as_ref().is_some_and(Script::has_enough)
            {
                self.hand_out_events();
                if self.is_called_off() {
                    return;
                }
                continue;
            } else if chair.has_left {
                Ok(stand_in::<G>(&self.game, &mut chair.rng))
            } else {
                let news = &self.log.events[chair.heard..];
                chair.heard = self.log.events.len();
                chair.player.choose(news, &self.game.view(), &mut chair.rng)
            };
            match reply {
                Ok(mv) if self.game.is_legal(mv) => {
                    chair.moves += 1;
                    if is_watched {
                        self.note(seat, mv);
                    }
                    self.game.play(mv, &mut self.log);
                }
                reply => {
                    self.refuse(seat, reply);
                    if self.is_called_off() {
                        return;
                    }
                }
            }
        }
        self.finish();
    }

    /// Whether the latest game was played to its end, and so has an outcome.
    pub(super) fn is_over(&self) -> bool {
        self.game.to_move().is_none()
    }

    #[inline(never)]
    fn is_called_off(&self) -> bool {
        self.script.as_ref().is_some_and(Script::has_enough)
            || (self.is_live && !self.is_over() && self.chairs.iter().any(|chair| chair.player.calls_off()))
    }

    #[inline]
    fn start(&mut self, deal: Deal) {
        self.log.events.clear();
        self.outcome.clear();
        self.fouls.clear();
        self.barred = 0;
        self.game.start(deal, &mut self.log);
        for seat in 0..self.players {
            let chair = self.chair(seat);
            if let Err(leaving) = chair.player.begin(seat, &mut chair.rng) {
                self.dismiss(seat, *leaving);
            }
        }
        if self.opening > 0 {
            self.play_opening(deal);
        }
    }

    #[inline(never)]
    fn play_opening(&mut self, deal: Deal) {
        let mut rng = deal.stream(0, 0);
        for _ in 0..self.opening {
            let Some(seat) = self.game.to_move() else { return };
            let mv = self.game.view().random_move(&mut rng);
            self.chair(seat).moves += 1;
            self.note(seat, mv);
            self.game.play(mv, &mut self.log);
        }
    }

    #[inline]
    fn finish(&mut self) {
        while self.is_live && !self.log.events.is_empty() {
            self.hand_out_events();
        }
        self.game.outcome(&mut self.outcome);
        self.outcome.seat_metric(|seat| self.chairs[usize::from(self.seats[seat])].moves);
        self.outcome.metric(self.outcome.unfinished);
        assert_eq!(
            self.outcome.reported,
            self.outcome.totals.len(),
            "a game reports each metric of its layout"
        );
        if self.barred != 0 {
            self.outcome.disqualify(self.barred);
        }
        if self.is_live {
            for &chair in &self.seats[..self.players] {
                self.chairs[usize::from(chair)].player.end(&self.outcome);
            }
        }
    }

    /// Does for a move whatever the plain case has no need of.
    #[inline(never)]
    fn note(&mut self, seat: usize, mv: G::Move) {
        if let Some(hasher) = &mut self.fingerprint {
            mv.hash(hasher);
        }
        let player = &mut self.chairs[usize::from(self.seats[seat])].player;
        let millis =
            if self.is_live { player.took().filter(|&millis| self.game.time_move(millis)) } else { None };
        let Some(script) = self.script.as_mut().filter(|script| script.moves.len() <= MOST_MOVES) else {
            return;
        };
        let before = script.moves.len();
        script.moves.push(mv);
        script.times.extend(millis.map(|millis| (before, millis)));
        if script.with_remarks {
            let text = player.output();
            script.remarks.extend((!text.is_empty()).then_some(Remark { before, seat, text }));
        }
    }

    /// Tells every seat what it has not heard yet, and empties the log.
    #[inline(never)]
    fn hand_out_events(&mut self) {
        let mut leavers = Vec::new();
        let all = self.log.events.len();
        // A live player may fail on hearing an event, and who failed first can decide the game.
        for end in if self.is_live { all.min(1) } else { all }..=all {
            for seat in 0..self.players {
                let chair = &mut self.chairs[usize::from(self.seats[seat])];
                if chair.has_left || chair.heard >= end {
                    continue;
                }
                let news = &self.log.events[std::mem::replace(&mut chair.heard, end)..end];
                if let Err(leaving) = chair.player.hear(news) {
                    chair.has_left = true;
                    leavers.push((seat, *leaving));
                }
            }
        }
        self.chairs.iter_mut().for_each(|chair| chair.heard = 0);
        self.log.events.clear();
        for (seat, leaving) in leavers {
            self.dismiss(seat, leaving);
        }
    }

    #[cold]
    fn refuse(&mut self, seat: usize, reply: Reply<G::Move>) {
        assert!(!self.chair(seat).has_left, "a game's random move is legal");
        let leaving = match reply {
            Ok(mv) => Leaving::forfeit(format!("illegal move {mv}: {}", self.game.why_illegal(mv))),
            Err(leaving) => leaving,
        };
        self.dismiss(seat, *leaving);
    }

    #[cold]
    fn dismiss(&mut self, seat: usize, Leaving { exit, reason }: Leaving) {
        let chair = self.chair(seat);
        (chair.has_left, chair.is_plain) = (true, false);
        if let Some(script) = &mut self.script {
            script.exits.push(Departure { before: script.moves.len(), seat, exit, reason: reason.clone() });
        }
        if exit == Exit::Forfeit {
            self.outcome.forfeits |= 1 << seat;
            let output = self.chair(seat).player.output();
            if let Some(script) = self.script.as_mut().filter(|script| script.with_remarks) {
                let remark = Remark { before: script.moves.len(), seat, text: output.clone() };
                script.remarks.extend((!output.is_empty()).then_some(remark));
            }
            self.fouls.push(Foul { seat, reason, output });
        }
        if !self.game.withdraw(seat, exit, &mut self.log) {
            self.barred |= 1 << seat;
        }
    }
}

#[cold]
fn stand_in<G: Game>(game: &G, rng: &mut Rng) -> G::Move {
    game.view().random_move(rng)
}
