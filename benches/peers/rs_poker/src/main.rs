//! Plays so many six-seat hands in the arena of `rs_poker` on one thread, under the rules of
//! `sim`'s `cash` preset, and prints the hands played and the mean pot.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rs_poker::arena::action::AgentAction;
use rs_poker::arena::{Agent, GameState, GameStateBuilder, HoldemSimulationBuilder};

const SEATS: usize = 6;

/// Bets as `sim`'s `random` does: any kind of move, and then any amount.
struct Random(SmallRng);

#[async_trait::async_trait]
impl Agent for Random {
    async fn act(&mut self, _id: u128, game: &GameState) -> AgentAction {
        let round = &game.round_data;
        let all_in = round.current_player_bet() + game.stacks[round.to_act_idx];
        let (may_fold, may_raise) = (round.bet > round.current_player_bet(), all_in > round.bet);
        match self.0.random_range(u32::from(!may_fold)..=1 + u32::from(may_raise)) {
            0 => AgentAction::Fold,
            1 => AgentAction::Call,
            _ => {
                let least = (round.bet + round.min_raise).min(all_in);
                AgentAction::Bet(self.0.random_range(least as u32..=all_in as u32) as f32)
            }
        }
    }

    fn name(&self) -> &str {
        "random"
    }
}

async fn play(hands: u32) -> f64 {
    let (mut rng, mut pots) = (SmallRng::seed_from_u64(1), 0.0);
    for _ in 0..hands {
        let table = GameStateBuilder::new().num_players_with_stack(SEATS, 200.0).blinds(2.0, 1.0);
        let agents = (0..SEATS).map(|_| Box::new(Random(SmallRng::from_rng(&mut rng))) as Box<dyn Agent>);
        let mut hand = HoldemSimulationBuilder::default()
            .game_state(table.max_raises_per_round(None).build().expect("the table is valid"))
            .agents(agents.collect())
            .build_with_rng(SmallRng::from_rng(&mut rng))
            .expect("every seat has an agent");
        hand.run().await;
        pots += f64::from(hand.game_state.total_pot);
    }
    pots / f64::from(hands)
}

fn main() {
    let hands = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let hands = hands.expect("usage: rs_poker-peer HANDS");
    let runtime = tokio::runtime::Builder::new_current_thread().build().expect("a runtime starts");
    println!("{hands} {}", runtime.block_on(play(hands)));
}
