//! The rules of play.

use std::sync::Arc;

use super::cards::{Decks, MOST_PER_CELL};
use super::ledger::{self, Purchase};
use super::moves::Spot;
use super::view::{Phase, View};
use super::{Card, Event, Gem, Gems, Move, Place, Rules, draw, rules};
use crate::game::{Deal, Field, Info, Layout, Log, Metric, Outcome, Params};
use crate::{Error, Game};

/// The tokens that a seat may keep.
pub(crate) const MOST_TOKENS: u32 = 10;

/// A game of Splendor.
#[derive(Debug, Clone)]
pub struct Splendor {
    /// Each table has a copy of its own, so that threads do not fight over the count.
    pub(super) rules: Arc<Rules>,
    pub(super) decks: Decks,
    /// The face-up cards, tier by tier.
    pub(super) table: [Card; 12],
    /// The nobles still shown, and then empty places.
    pub(super) nobles: [Card; 5],
    pub(super) bank: Gems,
    pub(super) seats: [Seat; 4],
    pub(super) seat: usize,
    pub(super) phase: Phase,
    pub(super) round: u32,
    pub(super) end: Option<End>,
    pub(super) purchases: Vec<Purchase>,
    /// Whether a seat has reached the target.
    pub(super) is_last_round: bool,
    /// The turns in a row that were passes and gained no noble.
    idle_turns: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Won,
    Deadlock,
    Capped,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Seat {
    pub(super) tokens: Gems,
    /// Counted only as far as the greatest cost.
    pub(super) bonuses: Gems,
    /// The reserved cards, oldest first, and then empty places.
    pub(super) hand: [Card; 3],
    /// Which of them came from a deck.
    pub(super) is_hidden: [bool; 3],
    pub(super) points: u32,
    pub(super) cards: u32,
    pub(super) nobles: u32,
    passes: u32,
    reserves: u32,
    discards: u32,
}

impl Seat {
    const NEW: Self = Self {
        tokens: Gems(0),
        bonuses: Gems(0),
        hand: [Card::NONE; 3],
        is_hidden: [false; 3],
        points: 0,
        cards: 0,
        nobles: 0,
        passes: 0,
        reserves: 0,
        discards: 0,
    };

    /// What it lacks for a card, before gold.
    #[inline]
    pub(super) fn lack(&self, card: Card) -> Gems {
        card.cost().beyond(self.tokens + self.bonuses)
    }

    #[inline]
    pub(super) fn can_pay(&self, card: Card) -> bool {
        self.lack(card).total() <= self.tokens.get(Gem::Gold)
    }
}

impl Game for Splendor {
    type Rules = Rules;
    type Move = Move;
    type Event = Event;
    type View<'a> = View<'a>;

    fn info() -> Info {
        rules::info()
    }

    fn rules(options: &Params, players: usize) -> Result<Rules, Error> {
        Rules::new(options, players)
    }

    fn layout(rules: &Rules) -> Layout {
        let by_seat = ["turns", "cards", "passes", "reserves", "discards", "nobles"].map(Metric::seat);
        let flags = ["tied", "deadlock"].map(|name| Metric::game(name).flag());
        Layout::new([Metric::game("rounds")].into_iter().chain(by_seat).chain(flags))
            .ledger(ledger::of(rules))
    }

    fn new(rules: &Rules) -> Self {
        Self {
            rules: Arc::new(rules.clone()),
            decks: Decks::new(&rules.set),
            table: [Card::NONE; 12],
            nobles: [Card::NONE; 5],
            bank: Gems::default(),
            seats: [Seat::NEW; 4],
            seat: 0,
            phase: Phase::Action,
            round: 0,
            end: Some(End::Capped),
            purchases: Vec::new(),
            is_last_round: false,
            idle_turns: 0,
        }
    }

    fn start(&mut self, deal: Deal, _log: &mut Log<Event>) {
        let rules = &*self.rules;
        self.decks.restart(&rules.set, deal);
        self.table = std::array::from_fn(|index| self.decks.draw(index / 4 + 1));
        let nobles = if rules.nobles { rules.players + 1 } else { 0 };
        self.nobles =
            std::array::from_fn(|index| if index < nobles { self.decks.draw(0) } else { Card::NONE });
        let gold = if rules.reserve { 5 } else { 0 };
        self.bank = Gems::each_color([4, 5, 7][rules.players - 2]) + Gems::of(Gem::Gold, gold);
        self.seats = [Seat::NEW; 4];
        self.purchases.clear();
        (self.seat, self.phase, self.round, self.end) = (0, Phase::Action, 1, None);
        (self.is_last_round, self.idle_turns) = (false, 0);
    }

    #[inline]
    fn to_move(&self) -> Option<usize> {
        self.end.is_none().then_some(self.seat)
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let view = self.view();
        match (self.phase, mv) {
            (Phase::Action, Move::Take(colors)) => view.may_take(colors),
            (Phase::Action, Move::TakeTwo(gem)) => view.pairs().0 >> gem as u8 & 1 == 1,
            (Phase::Action, Move::Buy(place)) => self.mover().can_pay(self.card_at(place)),
            (Phase::Action, Move::Reserve(place)) => view.reservable().contains(place),
            (Phase::Action, Move::Pass) => view.choices().len() == 0,
            (Phase::Discard, Move::Discard(gem)) => self.mover().tokens.get(gem) > 0,
            (Phase::Noble, Move::Noble(number @ 1..=5)) => self.visitors() >> (number - 1) & 1 == 1,
            _ => false,
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, log: &mut Log<Event>) {
        let played = Event::Played { seat: self.seat as u8, mv };
        self.idle_turns = if mv == Move::Pass { self.idle_turns + 1 } else { 0 };
        match mv {
            Move::Take(_) | Move::TakeTwo(_) => {
                log.push(played);
                self.take(mv.tokens());
            }
            Move::Buy(place) => self.buy(place, log),
            Move::Reserve(place) => self.reserve(place, log),
            Move::Discard(gem) => {
                log.push(played);
                self.give_back(Gems::of(gem, 1));
                self.mover_mut().discards += 1;
            }
            Move::Noble(number) => {
                self.receive(usize::from(number) - 1, log);
                return self.end_turn(log);
            }
            Move::Pass => {
                log.push(played);
                self.mover_mut().passes += 1;
            }
        }
        self.after_action(log);
    }

    fn outcome(&self, outcome: &mut Outcome) {
        let seats = &self.seats[..self.rules.players];
        seats.iter().enumerate().for_each(|(index, seat)| outcome.score(index, seat.points.into()));
        self.winners().for_each(|seat| outcome.win(seat));
        if self.end != Some(End::Won) {
            outcome.unfinished();
        }
        outcome.metric(self.round);
        outcome.seat_metric(|seat| self.round - u32::from(seat > self.seat));
        outcome.seat_metric(|seat| seats[seat].cards);
        outcome.seat_metric(|seat| seats[seat].passes);
        outcome.seat_metric(|seat| seats[seat].reserves);
        outcome.seat_metric(|seat| seats[seat].discards);
        outcome.seat_metric(|seat| seats[seat].nobles);
        outcome.metric(outcome.winners.count_ones() > 1);
        outcome.metric(self.end == Some(End::Deadlock));
        if outcome.keeps_ledger() {
            ledger::count(self, outcome);
        }
    }

    fn fields() -> Vec<Field<Self>> {
        super::fields::fields()
    }

    fn draw(&self, viewer: Option<usize>) -> String {
        draw::table(self, viewer)
    }

    fn why_illegal(&self, mv: Move) -> String {
        draw::why_illegal(self.view(), mv)
    }

    /// Random play soon squanders any lead, so a playout stops after six rounds. Points then
    /// multiply a seat's odds, and so do cards and tokens while there is time to use them.
    fn appraise(&self, root: &Self, _moves: u32, worth: &mut [f64]) -> bool {
        if self.round < root.round + 6 || self.seat != root.seat || self.is_last_round {
            return false;
        }
        // Taken from the root, so that no playout devalues a seat's cards by scoring.
        let leader = root.seats.iter().map(|seat| seat.points).fold(0, u32::max);
        let time_left = 1.0 - f64::from(leader) / f64::from(self.rules.target);
        let odds = |seat: &Seat| {
            let means = 0.7 * f64::from(seat.cards.min(100)) + 0.1 * f64::from(seat.tokens.total());
            libm::exp(0.6 * (f64::from(seat.points) + time_left * means))
        };
        let worth = &mut worth[..self.rules.players];
        worth.iter_mut().zip(&self.seats).for_each(|(worth, seat)| *worth = odds(seat));
        let total: f64 = worth.iter().sum();
        worth.iter_mut().for_each(|worth| *worth /= total);
        true
    }
}

impl Splendor {
    #[inline]
    pub(super) fn mover(&self) -> &Seat {
        &self.seats[self.seat % 4]
    }

    #[inline]
    fn mover_mut(&mut self) -> &mut Seat {
        &mut self.seats[self.seat % 4]
    }

    /// The card that the seat to move sees in a place, or [`Card::NONE`].
    #[inline]
    pub(super) fn card_at(&self, place: Place) -> Card {
        match place.spot() {
            Spot::Table(index) => self.table[index],
            Spot::Hand(index) => self.mover().hand[index],
            Spot::Deck(_) => Card::NONE,
        }
    }

    /// A bit for each noble that the seat to move has the bonuses for.
    #[inline]
    pub(super) fn visitors(&self) -> u8 {
        let bonuses = self.mover().bonuses;
        self.nobles.iter().rfold(0, |bits, noble| bits << 1 | u8::from(bonuses.covers(noble.cost())))
    }

    /// The seats with most points and, among those, fewest cards; none unless the game was won.
    pub(crate) fn winners(&self) -> impl Iterator<Item = usize> {
        let rank = |seat: usize| (self.seats[seat].points, !self.seats[seat].cards);
        let best = (0..self.rules.players).map(rank).max().filter(|_| self.end == Some(End::Won));
        (0..self.rules.players).filter(move |&seat| Some(rank(seat)) == best)
    }

    #[inline]
    fn take(&mut self, tokens: Gems) {
        self.bank -= tokens;
        self.mover_mut().tokens += tokens;
    }

    #[inline]
    fn give_back(&mut self, tokens: Gems) {
        self.bank += tokens;
        self.mover_mut().tokens -= tokens;
    }

    #[inline(always)]
    fn buy(&mut self, place: Place, log: &mut Log<Event>) {
        let card = self.card_at(place);
        log.push(Event::Bought { seat: self.seat as u8, place, card });
        self.vacate(place, log);
        let seat = self.mover_mut();
        let (due, lack) = (card.cost().beyond(seat.bonuses), seat.lack(card));
        seat.bonuses += Gems::of(card.color(), u32::from(seat.bonuses.get(card.color()) < MOST_PER_CELL));
        seat.cards += 1;
        self.give_back(due - lack + Gems::of(Gem::Gold, lack.total()));
        self.score(card);
    }

    #[inline(never)]
    fn reserve(&mut self, place: Place, log: &mut Log<Event>) {
        let seat = self.seat as u8;
        let card = if let Spot::Deck(tier) = place.spot() {
            log.push(Event::Played { seat, mv: Move::Reserve(place) });
            self.decks.draw(tier)
        } else {
            let card = self.card_at(place);
            log.push(Event::Reserved { seat, place, card });
            self.vacate(place, log);
            card
        };
        self.take(Gems::of(Gem::Gold, self.bank.get(Gem::Gold).min(1)));
        let seat = self.mover_mut();
        let held = seat.hand.iter().filter(|&&card| card != Card::NONE).count();
        (seat.hand[held], seat.is_hidden[held]) = (card, !place.is_on_table());
        seat.reserves += 1;
    }

    /// Refills a slot of the table, or closes the gap in the hand.
    #[inline(always)]
    fn vacate(&mut self, place: Place, log: &mut Log<Event>) {
        match place.spot() {
            Spot::Table(index) => {
                self.table[index] = self.decks.draw(index / 4 + 1);
                if let Some(card) = self.table[index].if_any() {
                    log.push(Event::Revealed { place, card });
                }
            }
            Spot::Hand(index) => {
                let seat = self.mover_mut();
                close_gap(&mut seat.hand, index, Card::NONE);
                close_gap(&mut seat.is_hidden, index, false);
            }
            Spot::Deck(_) => {}
        }
    }

    #[inline]
    fn score(&mut self, card: Card) {
        self.purchases.push(Purchase { card: card.id() as u16, seat: self.seat as u8, round: self.round });
        self.mover_mut().points += card.points();
        self.is_last_round |= self.mover().points >= self.rules.target;
    }

    #[inline(never)]
    fn receive(&mut self, index: usize, log: &mut Log<Event>) {
        let noble = self.nobles[index];
        log.push(Event::Visited { seat: self.seat as u8, noble });
        close_gap(&mut self.nobles, index, Card::NONE);
        self.score(noble);
        self.mover_mut().nobles += 1;
        self.idle_turns = 0;
    }

    /// Discards come first, and then a noble.
    #[inline(always)]
    fn after_action(&mut self, log: &mut Log<Event>) {
        if self.mover().tokens.total() > MOST_TOKENS {
            self.phase = Phase::Discard;
            return;
        }
        let visitors = if self.nobles[0] == Card::NONE { 0 } else { self.visitors() };
        if visitors.count_ones() > 1 {
            self.phase = Phase::Noble;
            return;
        }
        if visitors != 0 {
            self.receive(visitors.trailing_zeros() as usize, log);
        }
        self.end_turn(log);
    }

    /// A game that ends keeps the seat and the round of its last turn.
    #[inline(always)]
    fn end_turn(&mut self, log: &mut Log<Event>) {
        let ends_round = self.seat + 1 == self.rules.players;
        self.phase = Phase::Action;
        if self.is_last_round && (ends_round || !self.rules.finish_round) {
            self.end = Some(End::Won);
        } else if self.idle_turns == self.rules.players {
            log.push(Event::Deadlocked);
            self.end = Some(End::Deadlock);
        } else if self.round == self.rules.max_rounds && ends_round {
            self.end = Some(End::Capped);
        } else {
            self.round += u32::from(ends_round);
            self.seat = if ends_round { 0 } else { self.seat + 1 };
        }
    }
}

fn close_gap<T: Copy>(items: &mut [T], index: usize, empty: T) {
    items.copy_within(index + 1.., index);
    items[items.len() - 1] = empty;
}
