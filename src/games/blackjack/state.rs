//! The table, and how it meets the contract of a game.

use super::rules::{self, MOST_SEATS};
use super::seat::{Counts, Seat};
use super::view::{self, Phase, View};
use super::{Event, Hand, Move, Rules, draw};
use crate::game::{Deal, Exit, Field, Info, Layout, Log, Outcome, Params};
use crate::games::casino::{Casino, Money, Purse, Shoe, Wallet};
use crate::{Error, Game, Rng};

/// A visit to a blackjack table.
#[derive(Debug, Clone)]
pub struct Blackjack {
    pub(super) rules: Rules,
    pub(super) shoe: Shoe,
    /// The generators of the seats' cards and of the dealer's, by [`Side`].
    pub(super) chance: [Rng; 2],
    pub(super) seats: [Seat; MOST_SEATS],
    /// The up card is its first, and the hole card its second.
    pub(super) dealer: Hand,
    /// The shoe's refills when the hole card was dealt.
    pub(super) refills_at_hole: u32,
    /// Counted from 1.
    pub(super) round: u64,
    pub(super) phase: Phase,
    /// A bit for each seat that is neither ruined nor gone.
    pub(super) present: u8,
    /// A bit for each seat that has yet to finish this phase. The lowest is to move, and with
    /// none the game is over.
    pub(super) waiting: u8,
    /// A bit for each seat with a finished hand whose result depends on what the dealer draws.
    pub(super) live: u8,
    /// The [bits](Move::bit) of the legal moves other than bets.
    pub(super) legal: u8,
}

/// Whom a card is for.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Seats = 0,
    Dealer = 1,
}

impl Game for Blackjack {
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

    fn layout(_rules: &Rules) -> Layout {
        Money::layout(&["naturals", "busts", "doubles", "splits", "surrenders"])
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
        let mut shoe = Shoe::new(rules.decks, rules.penetration);
        Self {
            rules: rules.clone(),
            chance: [shoe.stream(), shoe.stream()],
            shoe,
            seats: Default::default(),
            dealer: Hand::default(),
            refills_at_hole: 0,
            round: 0,
            phase: Phase::Bet,
            present: 0,
            waiting: 0,
            live: 0,
            legal: 0,
        }
    }

    #[inline]
    fn start(&mut self, deal: Deal, _log: &mut Log<Event>) {
        self.shoe.start(deal);
        for seat in &mut self.seats[..self.rules.players] {
            (seat.purse, seat.counts) = (Purse::default(), Counts::default());
            (seat.hand_count, seat.declared) = (0, None);
        }
        self.dealer = Hand::default();
        (self.round, self.phase, self.legal) = (0, Phase::Bet, 0);
        self.present = (1 << self.rules.players) - 1;
        self.open_round();
    }

    #[inline]
    fn to_move(&self) -> Option<usize> {
        (self.waiting != 0).then(|| self.mover())
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        match mv {
            Move::Bet(amount) => self.phase == Phase::Bet && self.view().wallet().may_bet(amount),
            _ => self.legal & mv.bit() != 0,
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, log: &mut Log<Event>) {
        match mv {
            Move::Bet(amount) => self.take_bet(amount, log),
            _ if self.phase == Phase::Declare => self.declare(mv, log),
            _ => {
                self.carry_out(mv, log);
                self.find_next_play(log);
            }
        }
    }

    #[inline]
    fn outcome(&self, outcome: &mut Outcome) {
        Purse::report(outcome, self.rules.players, |seat| self.wallet_of(seat));
        outcome.seat_metric(|seat| self.seats[seat].counts.naturals);
        outcome.seat_metric(|seat| self.seats[seat].counts.busts);
        outcome.seat_metric(|seat| self.seats[seat].counts.doubles);
        outcome.seat_metric(|seat| self.seats[seat].counts.splits);
        outcome.seat_metric(|seat| self.seats[seat].counts.surrenders);
    }

    fn withdraw(&mut self, seat: usize, exit: Exit, log: &mut Log<Event>) -> bool {
        if self.waiting != 0 && self.present >> seat & 1 == 1 {
            self.leave(seat, exit, log);
        }
        true
    }

    /// A search plays for the present round: later ones add little but noise.
    fn appraise(&self, root: &Self, _moves: u32, worth: &mut [f64]) -> bool {
        if self.round == root.round {
            return false;
        }
        for (seat, worth) in worth.iter_mut().enumerate().take(self.rules.players) {
            *worth = self.wallet_of(seat).net().tenths() as f64;
        }
        true
    }
}

impl Casino for Blackjack {
    fn money(rules: &Rules) -> &Money {
        &rules.money
    }

    #[inline]
    fn wallet<'a>(view: &Self::View<'a>) -> Wallet<'a> {
        view.wallet()
    }

    #[inline]
    fn is_betting(view: &View) -> bool {
        view.phase() == Phase::Bet
    }

    #[inline]
    fn bet(amount: u64) -> Move {
        Move::Bet(amount)
    }
}

impl Blackjack {
    /// The seat to move, in a game that is not over.
    #[inline]
    pub(super) fn mover(&self) -> usize {
        self.waiting.trailing_zeros() as usize
    }

    #[inline]
    pub(super) fn wallet_of(&self, seat: usize) -> Wallet<'_> {
        self.seats[seat].purse.wallet(&self.rules.money)
    }
}
