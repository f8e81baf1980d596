//! A hand of cards and its total.

use std::hint::select_unpredictable;

use crate::games::casino::Card;

/// More cards than any hand can take.
const MOST_CARDS: usize = 24;

/// What some cards add up to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Total {
    /// With every ace as 1.
    least: u8,
    has_ace: bool,
}

impl Total {
    /// With one more card, whose value is 2 to 11.
    #[inline]
    pub(crate) fn plus(self, value: u8) -> Self {
        let is_ace = value == 11;
        Self { least: self.least + select_unpredictable(is_ace, 1, value), has_ace: self.has_ace | is_ace }
    }

    #[inline]
    pub(crate) fn is_soft(self) -> bool {
        self.has_ace & (self.least <= 11)
    }

    #[inline]
    pub(crate) fn points(self) -> u8 {
        self.least + 10 * u8::from(self.is_soft())
    }

    /// The dealer's rule.
    #[inline]
    pub(crate) fn dealer_hits(self, h17: bool) -> bool {
        self.points() < 17 + u8::from(h17 & self.is_soft())
    }
}

/// What sets a hand apart when it is paid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mark {
    #[default]
    Plain,
    Doubled,
    Natural,
    Surrendered,
}

/// The cards of one hand.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hand {
    cards: [Card; MOST_CARDS],
    len: u8,
    pub(crate) total: Total,
    pub(super) mark: Mark,
}

impl Hand {
    /// Its cards, in the order dealt.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }

    /// Its total, with an ace as 11 if that makes no more than 21.
    #[inline]
    pub fn total(&self) -> u8 {
        self.total.points()
    }

    /// Whether an ace counts 11 in it.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.total.is_soft()
    }

    /// Makes it the two cards first dealt.
    #[inline]
    pub(super) fn deal(&mut self, first: Card, second: Card) {
        (self.cards[0], self.cards[1], self.len) = (first, second, 2);
        self.total = Total::default().plus(first.value()).plus(second.value());
        let is_natural = first.value() + second.value() == 21;
        self.mark = if is_natural { Mark::Natural } else { Mark::Plain };
    }

    /// One half of a split pair.
    pub(super) fn of(card: Card) -> Self {
        let mut hand = Self::default();
        hand.add(card);
        hand
    }

    #[inline]
    pub(super) fn add(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
        self.total = self.total.plus(card.value());
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(crate) fn first(&self) -> Card {
        self.cards[0]
    }

    #[inline]
    pub(super) fn second(&self) -> Card {
        self.cards[1]
    }

    #[inline]
    pub(super) fn is_pair(&self) -> bool {
        (self.len == 2) & (self.first().value() == self.second().value())
    }

    #[inline]
    pub(super) fn is_natural(&self) -> bool {
        self.mark == Mark::Natural
    }

    #[inline]
    pub(super) fn is_bust(&self) -> bool {
        self.total.least > 21
    }

    /// Whether its result depends on what the dealer draws.
    #[inline]
    pub(super) fn is_live(&self) -> bool {
        !self.is_bust() & matches!(self.mark, Mark::Plain | Mark::Doubled)
    }
}
