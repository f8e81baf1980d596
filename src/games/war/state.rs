//! The rules of play.

use std::cmp::Ordering;

use super::view::{self, Phase, View};
use super::{Event, Move, Rules, draw, rules};
use crate::game::{Deal, Exit, Field, Info, Layout, Log, Outcome, Params};
use crate::games::casino::{Card, Casino, Money, Purse, Shoe, Wallet};
use crate::{Error, Game, Rng};

/// A visit to a table of Casino War.
#[derive(Debug, Clone)]
pub struct War {
    pub(super) rules: Rules,
    pub(super) shoe: Shoe,
    pub(super) chance: Rng,
    pub(super) purse: Purse,
    /// The seat's card and the house's, in the latest round that was dealt.
    pub(super) first_cards: Option<[Card; 2]>,
    pub(super) war_cards: Option<[Card; 2]>,
    pub(super) phase: Phase,
    over: bool,
    ties: i64,
    wars: i64,
}

impl Game for War {
    type Rules = Rules;
    type Move = Move;
    type Event = Event;
    type View<'a> = View<'a>;

    fn info() -> Info {
        rules::info()
    }

    fn rules(options: &Params, _players: usize) -> Result<Rules, Error> {
        Rules::new(options)
    }

    fn layout(_rules: &Rules) -> Layout {
        Money::layout(&["ties", "wars"])
    }

    fn fields() -> Vec<Field<Self>> {
        view::fields()
    }

    fn draw(&self, _viewer: Option<usize>) -> String {
        draw::table(self)
    }

    fn why_illegal(&self, mv: Move) -> String {
        draw::why_illegal(self.view(), mv)
    }

    fn new(rules: &Rules) -> Self {
        let mut shoe = Shoe::new(rules.decks, 0.0);
        Self {
            rules: rules.clone(),
            chance: shoe.stream(),
            shoe,
            purse: Purse::default(),
            first_cards: None,
            war_cards: None,
            phase: Phase::Bet,
            over: true,
            ties: 0,
            wars: 0,
        }
    }

    #[inline]
    fn start(&mut self, deal: Deal, _log: &mut Log<Event>) {
        self.shoe.start(deal);
        self.chance = self.shoe.stream();
        self.purse = Purse::default();
        (self.first_cards, self.war_cards) = (None, None);
        (self.phase, self.over, self.ties, self.wars) = (Phase::Bet, false, 0, 0);
    }

    #[inline]
    fn to_move(&self) -> Option<usize> {
        (!self.over).then_some(0)
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        match (self.phase, mv) {
            (Phase::Bet, Move::Bet(amount)) => self.view().wallet().may_bet(amount),
            (Phase::Tie, Move::War) => self.view().wallet().may_stake_again(),
            (Phase::Tie, Move::Surrender) => true,
            _ => false,
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, log: &mut Log<Event>) {
        log.push(Event::Moved { mv });
        let tenths_of_bet = match mv {
            Move::Bet(amount) => {
                self.purse.open(amount);
                let [card, house] = self.deal_cards(log);
                (self.first_cards, self.war_cards) = (Some([card, house]), None);
                if card == house {
                    self.ties += 1;
                    self.phase = Phase::Tie;
                    return;
                }
                std::hint::select_unpredictable(card > house, 10, -10)
            }
            Move::War => self.go_to_war(log),
            Move::Surrender => -5,
        };
        self.end_round(tenths_of_bet, log);
    }

    #[inline]
    fn outcome(&self, outcome: &mut Outcome) {
        Purse::report(outcome, 1, |_| self.view().wallet());
        outcome.seat_metric(|_| self.ties);
        outcome.seat_metric(|_| self.wars);
    }

    fn withdraw(&mut self, _seat: usize, exit: Exit, log: &mut Log<Event>) -> bool {
        if !self.over {
            log.push(Event::Left { net: self.purse.abandon(exit, &self.rules.money) });
            (self.phase, self.over) = (Phase::Bet, true);
        }
        true
    }

    /// A search plays for the present round: later ones add only noise.
    fn appraise(&self, _root: &Self, _moves: u32, worth: &mut [f64]) -> bool {
        worth[0] = self.view().wallet().net().tenths() as f64;
        self.phase == Phase::Bet
    }
}

impl Casino for War {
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

impl War {
    #[inline]
    fn deal_cards(&mut self, log: &mut Log<Event>) -> [Card; 2] {
        let (card, house) = (self.shoe.draw(&mut self.chance), self.shoe.draw(&mut self.chance));
        log.push(Event::Dealt { card, house });
        [card, house]
    }

    /// Gives the result in tenths of the opening bet.
    fn go_to_war(&mut self, log: &mut Log<Event>) -> i64 {
        self.wars += 1;
        let [card, house] = self.deal_cards(log);
        self.war_cards = Some([card, house]);
        match card.cmp(&house) {
            Ordering::Less => -20,
            Ordering::Equal if self.rules.tie_bonus => 20,
            _ => 10,
        }
    }

    #[inline]
    fn end_round(&mut self, tenths_of_bet: i64, log: &mut Log<Event>) {
        log.push(Event::Settled { net: self.purse.settle(tenths_of_bet) });
        self.phase = Phase::Bet;
        let wallet = self.view().wallet();
        if wallet.is_ruined() {
            log.push(Event::Ruined);
            self.over = true;
        } else if wallet.rounds_played() == self.rules.money.rounds {
            self.over = true;
        } else {
            self.shoe.next_round();
            self.chance = self.shoe.stream();
        }
    }
}
