//! The rules of play.

use arrayvec::ArrayVec;

use super::melds::{Openings, is_meld, meldable, partners, points};
use super::rules::MOST_PLAYERS;
use super::{Event, Move, Rules, View, draw, rules, view};
use crate::game::{Deal, Field, Info, Layout, Log, Metric, Outcome, Params};
use crate::games::cards::{Card, Cards, Pile};
use crate::{Error, Game, Rng};

/// A match of Rummy.
#[derive(Debug, Clone)]
pub struct Rummy {
    pub(super) rules: Rules,
    pub(super) deal: Deal,
    /// Shuffles the present stock.
    pub(super) chance: Rng,
    pub(super) hands: [Cards; MOST_PLAYERS],
    pub(super) stock: Pile,
    /// In the order discarded, the top card last.
    pub(super) discards: Pile,
    pub(super) melds: ArrayVec<Cards, { 52 / 3 }>,
    pub(super) openings: Openings,
    /// The cards that have been face up since the present stock was made, and so are not in it.
    pub(super) exposed: Cards,
    /// The cards that the present stock was made from.
    pub(super) recycled: Cards,
    pub(super) seat: usize,
    pub(super) has_drawn: bool,
    /// The card taken from the discard pile in this turn, if any.
    pub(super) taken: Cards,
    /// For each seat, the turn of this round in which it first put something down.
    first_down: [u32; MOST_PLAYERS],
    pub(super) round_turns: u32,
    pub(super) round_reshuffles: u32,
    /// Who won the latest round that ended, unless it was drawn.
    round_winner: Option<usize>,
    pub(super) totals: [u32; MOST_PLAYERS],
    pub(super) rounds: u32,
    over: bool,
    capped: bool,
    counts: Counts,
}

#[derive(Debug, Clone, Default)]
struct Counts {
    turns: [i64; MOST_PLAYERS],
    drawn_rounds: u32,
    rummies: [u32; MOST_PLAYERS],
    melds: [u32; MOST_PLAYERS],
    lay_offs: [u32; MOST_PLAYERS],
    reshuffles: i64,
}

impl Game for Rummy {
    type Rules = Rules;
    type Move = Move;
    type Event = Event;
    type View<'a> = View<'a>;

    fn info() -> Info {
        rules::info()
    }

    fn rules(options: &Params, players: usize) -> Result<Rules, Error> {
        Ok(Rules::new(options, players))
    }

    fn layout(_rules: &Rules) -> Layout {
        Layout::new([
            Metric::game("rounds"),
            Metric::seat("turns"),
            Metric::game("drawn-rounds"),
            Metric::seat("rummies"),
            Metric::seat("melds"),
            Metric::seat("lay-offs"),
            Metric::game("reshuffles"),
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
        Self {
            rules: *rules,
            deal: Deal::default(),
            chance: Deal::default().stream(0, 0),
            hands: Default::default(),
            stock: Pile::EMPTY,
            discards: Pile::EMPTY,
            melds: ArrayVec::new(),
            openings: Openings::default(),
            exposed: Cards::NONE,
            recycled: Cards::DECK,
            seat: 0,
            has_drawn: false,
            taken: Cards::NONE,
            first_down: [u32::MAX; MOST_PLAYERS],
            round_turns: 0,
            round_reshuffles: 0,
            round_winner: None,
            totals: [0; MOST_PLAYERS],
            rounds: 0,
            over: true,
            capped: false,
            counts: Counts::default(),
        }
    }

    fn start(&mut self, deal: Deal, log: &mut Log<Event>) {
        (self.deal, self.totals, self.counts) = (deal, [0; MOST_PLAYERS], Counts::default());
        (self.rounds, self.round_winner, self.over, self.capped) = (0, None, false, false);
        self.deal_round(log);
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
        match mv {
            Move::Stock | Move::Take => !self.has_drawn,
            Move::Discard(card) => self.has_drawn && self.discardable().contains(card),
            Move::Meld(cards) => self.has_drawn && self.hand().contains_all(cards) && is_meld(cards),
            Move::Lay(card, number) => {
                let fits = |&meld| (self.hand() & Openings::of(meld).all()).contains(card);
                self.has_drawn && self.melds.get(usize::from(number)).is_some_and(fits)
            }
        }
    }

    #[inline]
    fn play(&mut self, mv: Move, log: &mut Log<Event>) {
        let seat = self.seat as u8;
        match mv {
            Move::Stock => {
                self.hands[self.seat] |= self.stock.draw(&mut self.chance);
                self.has_drawn = true;
                log.push(Event::Drew { seat });
            }
            Move::Take => {
                let card = self.discards.pop();
                self.hands[self.seat] |= card;
                (self.has_drawn, self.taken) = (true, card.into());
                log.push(Event::Took { seat, card });
            }
            Move::Meld(cards) => {
                self.melds.push(cards);
                self.counts.melds[self.seat] += 1;
                log.push(Event::Melded { seat, cards });
                self.put_down(cards, log);
            }
            Move::Lay(card, meld) => {
                self.melds[usize::from(meld)] |= card;
                self.counts.lay_offs[self.seat] += 1;
                log.push(Event::Laid { seat, card, meld });
                self.put_down(card.into(), log);
            }
            Move::Discard(card) => self.discard(card, log),
        }
    }

    fn outcome(&self, outcome: &mut Outcome) {
        (0..self.rules.players).for_each(|seat| outcome.score(seat, self.totals[seat].into()));
        if self.capped {
            outcome.unfinished();
        } else if let Some(seat) = self.round_winner {
            outcome.win(seat);
        }
        outcome.metric(self.rounds);
        outcome.seat_metric(|seat| self.counts.turns[seat]);
        outcome.metric(self.counts.drawn_rounds);
        outcome.seat_metric(|seat| self.counts.rummies[seat]);
        outcome.seat_metric(|seat| self.counts.melds[seat]);
        outcome.seat_metric(|seat| self.counts.lay_offs[seat]);
        outcome.metric(self.counts.reshuffles);
    }

    /// Random play seldom ends a round, so a search stops when the turn does, and judges each
    /// hand by how much of it has yet to find a place.
    fn appraise(&self, root: &Self, _moves: u32, worth: &mut [f64]) -> bool {
        if self.rounds == root.rounds && self.seat == root.seat {
            return false;
        }
        let worth = &mut worth[..self.rules.players];
        for (seat, worth) in worth.iter_mut().enumerate() {
            *worth = match self.round_winner {
                _ if self.rounds == root.rounds => 1.0 / (1.0 + self.burden(self.hands[seat]) / 16.0),
                Some(winner) => f64::from(seat == winner),
                None => 0.5,
            };
        }
        true
    }
}

impl Rummy {
    #[inline]
    pub(super) fn hand(&self) -> Cards {
        self.hands[self.seat]
    }

    /// The card just taken may be discarded only as the last.
    #[inline]
    pub(super) fn discardable(&self) -> Cards {
        if self.hand() == self.taken { self.taken } else { self.hand() - self.taken }
    }

    /// 1 for each card, 2 more if it has no place yet, and another if it has no partner either.
    fn burden(&self, hand: Cards) -> f64 {
        let loose = hand - meldable(hand) - self.openings.all();
        let lone = loose.filter(|card| (partners(card) & loose).is_empty());
        (hand.len() + 2 * loose.len() + lone.len()) as f64
    }

    fn deal_round(&mut self, log: &mut Log<Event>) {
        (self.chance, self.stock) = (self.deal.stream(self.rounds.into(), 0), Pile::DECK);
        for hand in &mut self.hands[..self.rules.players] {
            *hand = self.stock.deal(self.rules.hand, &mut self.chance);
        }
        let top = self.stock.draw(&mut self.chance);
        self.discards = Pile::EMPTY;
        self.discards.push(top);
        self.melds.clear();
        (self.openings, self.exposed, self.recycled) = (Openings::default(), top.into(), Cards::DECK);
        (self.seat, self.has_drawn, self.taken) =
            (self.rounds as usize % self.rules.players, false, Cards::NONE);
        (self.first_down, self.round_turns, self.round_reshuffles) = ([u32::MAX; MOST_PLAYERS], 0, 0);
        self.rounds += 1;
        log.push(Event::Dealt { top });
    }

    /// Takes cards that have just been added to the table out of the hand.
    fn put_down(&mut self, cards: Cards, log: &mut Log<Event>) {
        self.hands[self.seat] -= cards;
        self.exposed |= cards;
        self.openings = self.melds.iter().copied().fold(Openings::default(), Openings::with);
        self.first_down[self.seat] = self.first_down[self.seat].min(self.round_turns);
        if self.hand().is_empty() {
            self.go_out(log);
        }
    }

    #[inline]
    fn discard(&mut self, card: Card, log: &mut Log<Event>) {
        self.hands[self.seat] -= card;
        self.exposed |= card;
        self.discards.push(card);
        log.push(Event::Discarded { seat: self.seat as u8, card });
        if self.hand().is_empty() {
            return self.go_out(log);
        }
        self.counts.turns[self.seat] += 1;
        self.round_turns += 1;
        self.seat = if self.seat + 1 == self.rules.players { 0 } else { self.seat + 1 };
        (self.has_drawn, self.taken) = (false, Cards::NONE);
        if self.stock.is_empty() {
            if self.round_reshuffles == self.rules.reshuffles {
                self.counts.drawn_rounds += 1;
                log.push(Event::RoundDrawn);
                return self.end_round(None, log);
            }
            self.reshuffle(log);
        }
        if self.round_turns == self.rules.max_turns {
            (self.over, self.capped) = (true, true);
        }
    }

    #[cold]
    fn reshuffle(&mut self, log: &mut Log<Event>) {
        let top = self.discards.pop();
        self.recycled = self.discards.cards();
        self.exposed -= self.recycled;
        (self.stock, self.discards) = (Pile::of(self.recycled), Pile::EMPTY);
        self.discards.push(top);
        self.round_reshuffles += 1;
        self.counts.reshuffles += 1;
        self.chance = self.deal.stream((self.rounds - 1).into(), self.round_reshuffles.into());
        log.push(Event::Reshuffled);
    }

    #[cold]
    fn go_out(&mut self, log: &mut Log<Event>) {
        let (seat, rummy) = (self.seat, self.first_down[self.seat] == self.round_turns);
        let points = self.hands.iter().copied().map(points).sum::<u32>() << u32::from(rummy);
        self.totals[seat] += points;
        self.counts.turns[seat] += 1;
        self.counts.rummies[seat] += u32::from(rummy);
        log.push(Event::RoundWon { seat: seat as u8, points: points as u16, rummy });
        self.end_round(Some(seat), log);
    }

    fn end_round(&mut self, winner: Option<usize>, log: &mut Log<Event>) {
        self.round_winner = winner;
        if self.totals.iter().any(|&total| total >= self.rules.target) {
            self.over = true;
        } else if self.rounds == self.rules.max_rounds {
            (self.over, self.capped) = (true, true);
        } else {
            self.deal_round(log);
        }
    }
}
