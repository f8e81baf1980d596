//! What the games are held to: known values, counts of moves, and levels that rise.

use std::fs;

use crate::common::{Sandbox, number, parse, repo, row_with};

/// The low end of the interval of the first strategy's win rate, in a run without forfeits.
#[track_caller]
pub fn wins_at_least(command: &str, strategies: &str, games: u32) -> f64 {
    let rows = Sandbox::new().table(&format!("{command} --strategies {strategies} --games {games} --seed 7"));
    assert!(rows.iter().all(|row| row["forfeits"] == "0"));
    let first = strategies.split(',').next().unwrap();
    number(row_with(&rows, "strategy", first), "win_rate_low")
}

/// Checks the counts of move sequences of a game, for each depth from the given one on.
#[track_caller]
pub fn perft(game: &str, counts: &[u64], from_depth: usize) {
    for (depth, count) in (from_depth..).zip(counts) {
        let printed = Sandbox::new().ok(&format!("perft {game} --depth {depth}"));
        assert_eq!(printed.split_whitespace().last(), Some(&*count.to_string()), "{game}, depth {depth}");
    }
}

/// Checks every row of `tests/data/known/NAME.csv`. Its tolerances are for independent games.
pub fn known_values_hold(name: &str) {
    let rows = parse(&fs::read_to_string(repo(&format!("tests/data/known/{name}.csv"))).unwrap());
    assert!(!rows.is_empty());
    let mut misses = Vec::new();
    for rows in rows.chunk_by(|a, b| (&a["command"], &a["games"]) == (&b["command"], &b["games"])) {
        let (sandbox, command, games) = (Sandbox::new(), &rows[0]["command"], &rows[0]["games"]);
        sandbox.ok(&format!("{command} --games {games} --seed 20261225 --deals fresh --quiet --out run"));
        for row in rows {
            let (table, key, column) = (&row["table"], &row["key"], &row["column"]);
            let key_column = if table == "summary" { "strategy" } else { table.trim_end_matches('s') };
            let cells = sandbox.rows(&format!("run/{table}.csv"));
            let found = number(cells.iter().find(|cells| cells[key_column] == *key).expect(key), column);
            if (found - number(row, "expected")).abs() > number(row, "tolerance") {
                misses.push(format!(
                    "sim {command}: {table} {key} {column} is {found}, not {}",
                    row["expected"]
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// Checks by `sim compare` that `hard` beats `normal` and `normal` beats `easy`.
#[track_caller]
pub fn levels_win_comparisons(table: &str) {
    for pair in ["normal easy", "hard normal"] {
        let (game, flags) = table.split_once(' ').unwrap_or((table, ""));
        let rows = Sandbox::new().table(&format!("compare {game} {pair} {flags} --games 200000 --seed 1"));
        assert_eq!(rows[0]["verdict"], "a", "{table}: {pair}");
    }
}

/// A run of one strategy: its mean score, and the mean of each of these metrics.
pub fn means<const N: usize>(command: &str, metrics: [&str; N]) -> (f64, [f64; N]) {
    let sandbox = Sandbox::new();
    let summary = sandbox.table(&format!("{command} --out run"));
    let rows = sandbox.rows("run/metrics.csv");
    let mean = |name| number(row_with(&rows, "metric", name), "mean");
    (number(&summary[0], "mean_score"), metrics.map(mean))
}

/// Checks a house edge in percent over a billion rounds, each from a full shoe.
pub fn billion_rounds_give(command: &str, edge: f64) {
    let (score, []) = means(&format!("{command} --set rounds=1000 --games 1M --seed 9"), []);
    let found = -score / 10.0;
    println!("{command}: {found:.4}, exactly {edge}");
    assert!((found - edge).abs() < 0.015, "sim {command}: the edge is {found}, not {edge}");
}

/// Checks that `easy`, `normal` and `hard` each beat the one before, beyond doubt.
pub fn levels_rise(command: &str) {
    let rows = Sandbox::new().table(&format!("{command} --strategies easy,normal,hard --seed 3"));
    let bound = |name: &str, column| number(row_with(&rows, "strategy", name), column);
    assert!(bound("easy", "mean_score_high") < bound("normal", "mean_score_low"));
    assert!(bound("normal", "mean_score_high") < bound("hard", "mean_score_low"));
}
