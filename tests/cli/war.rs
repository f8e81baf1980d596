//! Casino War's results, and the betting systems that it shares with blackjack.

use crate::common::Sandbox;
use crate::yardsticks::{billion_rounds_give, known_values_hold, levels_rise, means};

/// Blackjack's too.
#[test]
fn known_values() {
    known_values_hold("casino");
}

#[test]
fn a_seed_gives_the_same_games_for_good() {
    let command =
        "war --set rounds=50 --set bankroll=60 --strategies random:bet=random --games 1000 --seed 1";
    assert_eq!(means(command, ["wagered", "wars"]), (-5.101, [319.618, 1.052]));
}

#[test]
fn each_level_beats_the_one_before() {
    levels_rise("war --set decks=8 --set rounds=100 --games 10k");
}

#[test]
fn strategies_that_play_alone_get_the_same_cards() {
    let sandbox = Sandbox::new();
    sandbox.ok("war --strategies go-to-war,surrender --set rounds=20 --games 1000 --seed 4 --out run");
    let ties: Vec<_> =
        sandbox.rows("run/behaviour.csv").into_iter().filter(|row| row["metric"] == "ties").collect();
    assert_eq!(ties.len(), 2);
    assert_eq!(ties[0]["mean"], ties[1]["mean"]);
}

#[test]
fn a_martingale_leaves_the_edge_for_each_credit_but_changes_the_risk_of_ruin() {
    let command = "war --set rounds=100 --set max-bet=16 --games 100k --seed 5 --strategies go-to-war";
    let (score, [wagered]) = means(&format!("{command}:bet=martingale"), ["wagered"]);
    assert!(wagered > 250.0 && (-score / wagered - 0.020_648).abs() < 0.002, "{score} of {wagered}");
    let ruin = |bet| means(&format!("{command}:bet={bet} --set bankroll=31"), ["ruined"]).1[0];
    assert!(ruin("flat") < 0.02 && ruin("martingale") > 0.3);
}

#[test]
fn only_a_martingale_without_any_limit_gets_no_interval() {
    let low = |settings| {
        let command = format!("war --set rounds=30 {settings} --strategies hard:bet=martingale --games 1000");
        Sandbox::new().table(&command)[0]["mean_score_low"].clone()
    };
    assert_eq!(low(""), "");
    assert_ne!(low("--set max-bet=8"), "");
    assert_ne!(low("--set bankroll=100"), "");
}

#[test]
fn the_largest_bets_are_counted_exactly() {
    let command = "war --set rounds=1000 --games 100 --seed 6 --strategies go-to-war";
    let (unit, []) = means(command, []);
    let (score, [wagered]) = means(&format!("{command} --set min-bet=1e12"), ["wagered"]);
    assert!((score / unit / 1e12 - 1.0).abs() < 1e-5 && wagered == 1e15, "{score} {unit} {wagered}");
    Sandbox::new().refused(&format!("{command}:bet=martingale --set min-bet=1e12"), &["set max-bet"]);
}

#[test]
#[ignore = "slow: plays nine billion rounds"]
fn a_billion_rounds_give_each_exact_edge() {
    for (decks, edges) in
        [(1, [2.06483, 2.41537, 2.94118]), (6, [2.33006, 2.87713, 3.69775]), (8, [2.33976, 2.89783, 3.73494])]
    {
        for (play, edge) in ["go-to-war", "go-to-war --rules no-bonus", "surrender"].into_iter().zip(edges) {
            billion_rounds_give(&format!("war --set decks={decks} --strategies {play}"), edge);
        }
    }
}
