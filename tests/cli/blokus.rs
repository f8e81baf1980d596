//! Blokus's results.

use crate::common::{Sandbox, repo};
use crate::yardsticks::{known_values_hold, perft, wins_at_least};

#[test]
fn known_values() {
    known_values_hold("blokus");
}

#[test]
fn the_reference_games_agree_at_every_move() {
    let sandbox = Sandbox::new();
    let games = std::fs::read_to_string(repo("tests/data/blokus/games.jsonl")).unwrap();
    sandbox.write("games.jsonl", &games);
    assert!(sandbox.ok("check games.jsonl").contains("101"));
    sandbox.write("wrong.jsonl", games.replacen("[280,280,552,", "[280,280,553,", 1));
    sandbox.sim("check wrong.jsonl").code(1);
}

#[test]
fn move_sequences_are_counted_exactly() {
    perft("blokus --players 2", &[280, 78_400, 28_201_700], 1);
    perft("blokus --players 2 --rules standard", &[414, 171_396, 89_204_762], 1);
    perft("blokus --players 4", &[42, 1764, 74_088, 3_111_696], 1);
    perft("blokus --players 4 --rules standard", &[58, 3364, 195_112, 11_316_496], 1);
}

#[test]
#[ignore = "slow: two billion sequences"]
fn sequences_of_five_moves_are_counted_exactly() {
    perft("blokus --players 4", &[351_992_088], 5);
    perft("blokus --players 4 --rules standard", &[1_898_244_648], 5);
}

const STANDARD: &str = "blokus --rules standard";

#[test]
fn each_level_beats_the_one_before() {
    assert!(wins_at_least(STANDARD, "easy,random", 200) > 0.5);
    assert!(wins_at_least(STANDARD, "normal,easy", 100) > 0.5);
    assert!(wins_at_least(STANDARD, "hard:nodes=10000,normal", 40) > 0.5);
    assert!(wins_at_least(STANDARD, "normal,easy,easy,easy", 40) > 0.25);
}

#[test]
#[ignore = "slow: hundreds of searched games"]
fn hard_meets_its_targets() {
    assert!(wins_at_least(STANDARD, "hard,largest", 400) > 0.97);
    assert!(wins_at_least(STANDARD, "hard,mcts", 100) > 0.5);
    assert!(wins_at_least(STANDARD, "hard,normal,normal,normal", 200) > 0.25);
}

#[test]
fn three_players_are_refused() {
    Sandbox::new().refused("blokus --players 3", &["2 or 4"]);
}
