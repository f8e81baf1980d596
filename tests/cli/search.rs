//! `mcts`, the search that every game offers.

use crate::common::Sandbox;
use crate::yardsticks::wins_at_least;

const UNO: &str = "uno --set target=0";

#[test]
fn at_its_default_budget_it_beats_random() {
    assert!(wins_at_least(UNO, "mcts,random", 200) > 0.5);
    assert!(wins_at_least("splendor", "mcts,random", 16) > 0.5);
    assert!(wins_at_least("quoridor", "mcts,random", 16) > 0.5);
}

#[test]
fn more_playouts_win_more() {
    assert!(wins_at_least(UNO, "mcts:playouts=100,mcts:playouts=10", 300) > 0.5);
    assert!(wins_at_least("splendor", "mcts:playouts=300,mcts:playouts=30", 40) > 0.5);
    assert!(wins_at_least("quoridor", "mcts:playouts=500,mcts:playouts=50", 20) > 0.5);
}

#[test]
fn its_games_are_the_same_at_any_thread_count() {
    for game in [UNO, "splendor --rules full", "quoridor --set size=5"] {
        let run = format!("{game} --strategies mcts:playouts=20,random --games 24 --seed 3 --quiet");
        let [one, three] = [1, 3].map(|threads| {
            let sandbox = Sandbox::new();
            sandbox.ok(&format!("{run} --threads {threads} --games-csv games.csv"));
            sandbox.read("games.csv")
        });
        assert_eq!(one, three, "{game}");
    }
}
