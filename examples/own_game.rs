//! A whole game from another crate: two cards and one decision.
//!
//! Each seat is dealt a card. Seat 0 sees its own, and keeps it or swaps it for the other. The
//! higher card wins. The game gets every command of `sim`:
//!
//! ```text
//! cargo run --release --example own_game -- high-card --games 1M
//! cargo run --release --example own_game -- sweep high-card --vary picky.below=0..13
//! ```

use std::fmt;
use std::process::ExitCode;
use std::str::FromStr;

use sim::game::{Deal, Field, Info, Layout, Log, Metric, Outcome, Param, Params};
use sim::{Error, Game, Rng, SeatView, Sim, Strategy};

#[derive(Clone)]
struct HighCard {
    ranks: usize,
    cards: [usize; 2],
    decision: Option<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Move {
    Keep,
    Swap,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Keep { "keep" } else { "swap" })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "keep" => Ok(Self::Keep),
            "swap" => Ok(Self::Swap),
            _ => Err(Error::new(format!("\"{text}\" is no move")).help("write keep or swap")),
        }
    }
}

/// It holds nothing of the other card, so no strategy can peek.
#[derive(Clone, Copy)]
struct View {
    ranks: usize,
    card: usize,
}

impl SeatView<HighCard> for View {
    fn seat(&self) -> usize {
        0
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.extend([Move::Keep, Move::Swap]);
    }

    fn random_move(&self, rng: &mut Rng) -> Move {
        if rng.coin() { Move::Keep } else { Move::Swap }
    }

    fn sample(&self, rng: &mut Rng) -> HighCard {
        HighCard { ranks: self.ranks, cards: [self.card, rng.below(self.ranks)], decision: None }
    }
}

impl Game for HighCard {
    /// The number of ranks.
    type Rules = usize;
    type Move = Move;
    /// The table sees the decision.
    type Event = Move;
    type View<'a> = View;

    fn info() -> Info {
        Info::new("high-card", "Keep your card or swap it; the higher card wins").option(Param::int(
            "ranks",
            2..=100,
            13,
            "ranks in the endless deck",
        ))
    }

    fn rules(options: &Params, _players: usize) -> Result<usize, Error> {
        Ok(options.int("ranks") as usize)
    }

    fn layout(_ranks: &usize) -> Layout {
        Layout::new([Metric::game("swapped").flag()])
    }

    fn new(ranks: &usize) -> Self {
        Self { ranks: *ranks, cards: [0; 2], decision: None }
    }

    fn start(&mut self, deal: Deal, _log: &mut Log<Move>) {
        let mut deck = deal.stream(0, 0);
        self.cards = [deck.below(self.ranks), deck.below(self.ranks)];
        self.decision = None;
    }

    fn to_move(&self) -> Option<usize> {
        self.decision.is_none().then_some(0)
    }

    fn view(&self) -> View {
        View { ranks: self.ranks, card: self.cards[0] }
    }

    fn is_legal(&self, _mv: Move) -> bool {
        true
    }

    fn play(&mut self, mv: Move, log: &mut Log<Move>) {
        self.cards.swap(0, usize::from(mv == Move::Swap));
        self.decision = Some(mv);
        log.push(mv);
    }

    fn outcome(&self, outcome: &mut Outcome) {
        for seat in 0..2 {
            outcome.score(seat, self.cards[seat] as i64);
            if self.cards[seat] >= self.cards[1 - seat] {
                outcome.win(seat);
            }
        }
        outcome.metric(self.decision == Some(Move::Swap));
    }

    fn fields() -> Vec<Field<Self>> {
        vec![Field::new("card", "your card's rank, from 0", |view| view.card.into())]
    }

    fn draw(&self, viewer: Option<usize>) -> String {
        let other = viewer.map_or(self.cards[1].to_string(), |_| "?".into());
        format!("seat 0 holds {}, seat 1 holds {other}\n", self.cards[0])
    }
}

/// Swaps a low card.
#[derive(Clone)]
struct Picky {
    below: usize,
}

impl Strategy<HighCard> for Picky {
    fn choose(&mut self, view: &View, _rng: &mut Rng) -> Move {
        if view.card < self.below { Move::Swap } else { Move::Keep }
    }
}

fn with_high_card() -> Result<Sim, Error> {
    let mut sim = Sim::new();
    sim.add_game::<HighCard>()?;
    let below = Param::int("below", 0..=100, 6, "swaps a card below this rank");
    sim.add_strategy_with("picky", "swaps a low card", [below], |params, _| {
        Ok(Picky { below: params.int("below") as usize })
    })?;
    Ok(sim)
}

fn main() -> Result<ExitCode, Error> {
    Ok(with_high_card()?.main())
}

#[test]
fn the_first_seat_wins_as_often_as_the_odds_say() -> Result<(), Error> {
    let report =
        with_high_card()?.run(&sim::Run::new("high-card").strategies(["picky"]).games(1_000_000).seed(1))?;
    let chance = |card: i32| (f64::from(card.max(12 - card)) + 0.5) / 13.0;
    let exact = (0..13).map(chance).sum::<f64>() / 13.0;
    assert!((report.seats[0].value - exact).abs() < 0.002, "{report}");
    Ok(())
}
