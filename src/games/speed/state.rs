//! The rules of play, and the clock.

use super::rules::{Reaction, neighbours};
use super::{Event, Move, Rules, View, draw, rules, view};
use crate::game::{Deal, Field, Info, Layout, Log, Metric, Outcome, Params};
use crate::games::cards::{Card, Cards, Pile, Suit};
use crate::{Error, Game, Rng};

const FACE_UP: usize = 4;

/// Seat 0 has the red cards and seat 1 the black.
pub(super) const HALVES: [Pile; 2] = [
    Pile::of(Cards::of_suit(Suit::Diamonds).union(Cards::of_suit(Suit::Hearts))),
    Pile::of(Cards::of_suit(Suit::Clubs).union(Cards::of_suit(Suit::Spades))),
];

/// A game of Speed.
#[derive(Debug, Clone)]
pub struct Speed {
    pub(super) rules: Rules,
    pub(super) deal: Deal,
    pub(super) sides: [Side; 2],
    pub(super) tops: [Card; 2],
    /// All cards in the two piles.
    pub(super) played: Cards,
    /// Orders moves that land in the same millisecond.
    pub(super) coin: Rng,
    /// Milliseconds since the round began.
    pub(super) clock: u64,
    pub(super) is_stalled: bool,
    pub(super) seat: usize,
    /// The time that a person took over the next move.
    measured: Option<u32>,
    pub(super) rounds: u32,
    over: bool,
    counts: Counts,
}

/// What belongs to one seat.
#[derive(Debug, Clone)]
pub(super) struct Side {
    pub(super) hand: Cards,
    pub(super) stock: Pile,
    pub(super) shuffle: Rng,
    pub(super) timing: Rng,
    pub(super) reaction: Reaction,
    /// The move that it has chosen and that has not landed.
    pub(super) under_way: Option<Move>,
    pub(super) lands_at: u64,
    pub(super) wins: u32,
}

#[derive(Debug, Clone, Default)]
struct Counts {
    tied_rounds: u32,
    played: [u32; 2],
    misses: [u32; 2],
    stalls: u32,
    millis: u64,
}

impl Game for Speed {
    type Rules = Rules;
    type Move = Move;
    type Event = Event;
    type View<'a> = View<'a>;

    fn info() -> Info {
        rules::info()
    }

    fn rules(options: &Params, _players: usize) -> Result<Rules, Error> {
        Ok(Rules { wins: options.int("wins") as u32 })
    }

    fn layout(_rules: &Rules) -> Layout {
        Layout::new([
            Metric::game("rounds"),
            Metric::game("tied-rounds"),
            Metric::seat("cards-played"),
            Metric::seat("misses"),
            Metric::game("stalls"),
            Metric::game("seconds").divisor(1000),
        ])
    }

    fn fields() -> Vec<Field<Self>> {
        view::fields()
    }

    fn draw(&self, viewer: Option<usize>) -> String {
        draw::table(self, viewer)
    }

    fn why_illegal(&self, mv: Move) -> String {
        draw::why_illegal(self.view(), mv)
    }

    fn new(rules: &Rules) -> Self {
        let unused = Deal::default().stream(0, 0);
        let side = Side {
            hand: Cards::NONE,
            stock: Pile::EMPTY,
            shuffle: unused.clone(),
            timing: unused.clone(),
            reaction: Reaction { least: 1, most: 1 },
            under_way: None,
            lands_at: 0,
            wins: 0,
        };
        Self {
            rules: *rules,
            deal: Deal::default(),
            sides: [side.clone(), side],
            tops: HALVES.map(|half| half.top()),
            played: Cards::NONE,
            coin: unused,
            clock: 0,
            is_stalled: false,
            seat: 0,
            measured: None,
            rounds: 0,
            over: true,
            counts: Counts::default(),
        }
    }

    #[inline]
    fn take_seat(&mut self, seat: usize, params: &Params) {
        self.sides[seat].reaction = Reaction::new(params);
    }

    fn start(&mut self, deal: Deal, log: &mut Log<Event>) {
        (self.deal, self.counts, self.measured) = (deal, Counts::default(), None);
        (self.rounds, self.over, self.sides[0].wins, self.sides[1].wins) = (0, false, 0, 0);
        self.deal_round(log);
        self.advance(log);
    }

    #[inline]
    fn to_move(&self) -> Option<usize> {
        (!self.over).then_some(self.seat)
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.sides[self.seat].hand.contains(mv.card())
            && match mv {
                Move::Play(card, pile) => {
                    self.tops.get(usize::from(pile)).is_some_and(|&top| neighbours(top).contains(card))
                }
                Move::Flip(_) => self.is_stalled,
            }
    }

    fn time_move(&mut self, millis: u32) -> bool {
        self.measured = Some(millis.max(1));
        true
    }

    #[inline]
    fn play(&mut self, mv: Move, log: &mut Log<Event>) {
        let side = &mut self.sides[self.seat];
        let delay = self.measured.take().unwrap_or_else(|| side.reaction.delay(&mut side.timing));
        (side.under_way, side.lands_at) = (Some(mv), self.clock + u64::from(delay));
        self.advance(log);
    }

    fn outcome(&self, outcome: &mut Outcome) {
        for (seat, side) in self.sides.iter().enumerate() {
            outcome.score(seat, side.wins.into());
            if side.wins == self.rules.wins {
                outcome.win(seat);
            }
        }
        outcome.metric(self.rounds);
        outcome.metric(self.counts.tied_rounds);
        outcome.seat_metric(|seat| self.counts.played[seat]);
        outcome.seat_metric(|seat| self.counts.misses[seat]);
        outcome.metric(self.counts.stalls);
        outcome.metric(self.counts.millis as i64);
    }

    /// A search plays to win the present round: later ones are dealt anew, and add only noise.
    fn appraise(&self, root: &Self, _moves: u32, worth: &mut [f64]) -> bool {
        if self.rounds == root.rounds {
            return false;
        }
        let won = [0, 1].map(|seat| f64::from(self.sides[seat].wins - root.sides[seat].wins));
        worth[..2].copy_from_slice(&won.map(|own| own / (won[0] + won[1])));
        true
    }
}

impl Speed {
    fn deal_round(&mut self, log: &mut Log<Event>) {
        let round = self.rounds.into();
        for (seat, side) in self.sides.iter_mut().enumerate() {
            (side.shuffle, side.timing) =
                (self.deal.stream(round, seat as u64), self.deal.stream(round, 2 + seat as u64));
            (side.stock, side.under_way) = (HALVES[seat], None);
            side.hand = side.stock.deal(FACE_UP, &mut side.shuffle);
            self.tops[seat] = side.stock.draw(&mut side.shuffle);
        }
        (self.coin, self.played) = (self.deal.stream(round, 4), self.tops.into_iter().collect());
        (self.clock, self.is_stalled) = (0, false);
        self.rounds += 1;
        log.push(Event::Dealt { tops: self.tops });
    }

    /// Lets time pass until a seat has to choose, or the game is over.
    #[inline]
    pub(super) fn advance(&mut self, log: &mut Log<Event>) {
        while !self.over {
            let fitting = neighbours(self.tops[0]) | neighbours(self.tops[1]);
            let must_choose = self.sides.each_ref().map(|side| {
                let has_choice = !(side.hand & fitting).is_empty() | self.is_stalled & side.stock.is_empty();
                side.under_way.is_none() & has_choice
            });
            if must_choose[0] | must_choose[1] {
                self.seat = usize::from(!must_choose[0]);
                return;
            }
            if self.is_stalled {
                self.end_stall(log);
            } else if self.sides.iter().all(|side| side.under_way.is_none()) {
                self.is_stalled = true;
            } else {
                self.land_next(log);
            }
            if self.sides.iter().any(|side| side.hand.is_empty()) {
                self.end_round(log);
            }
        }
    }

    #[inline]
    fn land_next(&mut self, log: &mut Log<Event>) {
        let times =
            self.sides.each_ref().map(|side| if side.under_way.is_some() { side.lands_at } else { u64::MAX });
        let seat = usize::from(if times[0] == times[1] { self.coin.coin() } else { times[1] < times[0] });
        let (side, time) = (&mut self.sides[seat], times[seat]);
        let Some(Move::Play(card, pile)) = side.under_way.take() else {
            unreachable!("a flip is under way only in a stall")
        };
        self.clock = time;
        let top = &mut self.tops[usize::from(pile)];
        if !neighbours(*top).contains(card) {
            self.counts.misses[seat] += 1;
            return log.push(Event::Missed { seat: seat as u8, card, pile, time });
        }
        *top = card;
        self.played |= card;
        side.hand -= card;
        if !side.stock.is_empty() {
            side.hand |= side.stock.draw(&mut side.shuffle);
        }
        self.counts.played[seat] += 1;
        log.push(Event::Played { seat: seat as u8, card, pile, time });
    }

    fn end_stall(&mut self, log: &mut Log<Event>) {
        for (side, top) in self.sides.iter_mut().zip(&mut self.tops) {
            *top = side.under_way.take().map_or_else(|| side.stock.draw(&mut side.shuffle), Move::card);
            side.hand -= *top;
            self.played |= *top;
        }
        self.is_stalled = false;
        self.counts.stalls += 1;
        log.push(Event::Stalled { tops: self.tops });
    }

    #[cold]
    fn end_round(&mut self, log: &mut Log<Event>) {
        for (seat, side) in (0..).zip(&mut self.sides).filter(|(_, side)| side.hand.is_empty()) {
            side.wins += 1;
            self.over |= side.wins == self.rules.wins;
            log.push(Event::RoundWon { seat });
        }
        self.counts.tied_rounds += u32::from(self.sides.iter().all(|side| side.hand.is_empty()));
        self.counts.millis += self.clock;
        if !self.over {
            self.deal_round(log);
        }
    }
}
