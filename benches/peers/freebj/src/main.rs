//! Plays so many rounds with `freebj` on one thread, under the rules of `sim`'s `shoe` preset,
//! and prints the rounds played and the mean result.

use std::collections::VecDeque;

use freebj::basic_strategy::BasicStrategy;
use freebj::betting::FixedBet;
use freebj::game_rules::{DoublePolicy, GameRules, GameType, Soft17, SurrenderPolicy};
use freebj::round_factory::RoundFactory;
use freebj::shoe::standard_shoe::StandardShoe;
use freebj::simulator::Simulator;

fn main() {
    let rounds = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let rounds = rounds.expect("usage: freebj-peer ROUNDS");
    let rules = GameRules {
        game_type: GameType::Ahc,
        soft17: Soft17::S17,
        das: true,
        bj_pays: 1.5,
        double_down: DoublePolicy::AnyTwo,
        surrender: SurrenderPolicy::NoSurrender,
        play_ace_pairs: false,
        max_splits: 4,
        decks: 6,
        penetration_cards: 234,
    };
    let (strategy, bet) = (BasicStrategy::new(false), FixedBet(1.0));
    let table =
        RoundFactory::new(&rules, &strategy, &bet, 1, false, None, None, VecDeque::new(), VecDeque::new());
    let shoe = Box::new(StandardShoe::shuffled(rules.decks, rules.penetration_cards));
    let winnings = Simulator::new(rounds, shoe, &table, None, None, false, false).run().winnings;
    println!("{} {}", winnings.count(), winnings.mean());
}
