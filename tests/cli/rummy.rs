//! Rummy's results.

use crate::common::{Sandbox, number, row_with};
use crate::yardsticks::{known_values_hold, levels_win_comparisons};

#[test]
fn known_values() {
    known_values_hold("rummy");
}

#[test]
fn each_level_beats_the_one_below() {
    levels_win_comparisons("rummy");
}

#[test]
fn hard_beats_every_other_strategy_heads_up_and_at_a_full_table() {
    for (other, games) in [("random", 200), ("greedy", 400), ("mcts:playouts=30", 60)] {
        for players in [2, 4] {
            let others = vec![other; players - 1].join(",");
            let line = format!("rummy --strategies hard,{others} --games {games} --seed 1");
            let rows = Sandbox::new().table(&line);
            let hard = row_with(&rows, "strategy", "hard");
            assert!(number(hard, "win_rate_low") > number(hard, "fair_share"), "{line}: {hard:?}");
        }
    }
}

#[test]
fn planner_moves_legally_and_ends_its_games_under_any_rules() {
    let strategies =
        "planner,planner:alarm=10:take=100:caution=100,planner:alarm=0:horizon=0:partners=0,random";
    for rules in ["hand=3", "hand=10", "reshuffles=0", "reshuffles=20"] {
        let line = format!("rummy --strategies {strategies} --set {rules} --games 200 --seed 1");
        for row in Sandbox::new().table(&line) {
            assert_eq!((number(&row, "forfeits"), number(&row, "unfinished")), (0.0, 0.0), "{line}");
        }
    }
}

#[test]
fn a_round_that_reaches_its_cap_is_counted_as_unfinished() {
    let sandbox = Sandbox::new();
    let rows = sandbox.table("rummy --strategies random --set max-turns=3 --games 100 --seed 1 --out run");
    let metrics = sandbox.rows("run/metrics.csv");
    let unfinished = row_with(&metrics, "metric", "unfinished");
    assert_eq!((number(&rows[0], "wins"), number(unfinished, "mean")), (0.0, 1.0));
}
