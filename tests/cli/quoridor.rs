//! Quoridor's results.

use predicates::str::contains;

use crate::common::{Sandbox, number, repo};
use crate::yardsticks::{known_values_hold, perft, wins_at_least};

const OPENED: &str = "quoridor --set opening=4";

fn reference_games() -> String {
    std::fs::read_to_string(repo("tests/data/quoridor/games.jsonl")).unwrap()
}

#[test]
fn known_values() {
    known_values_hold("quoridor");
}

#[test]
fn the_reference_games_agree_at_every_move() {
    let sandbox = Sandbox::new();
    sandbox.write("games.jsonl", reference_games());
    assert!(sandbox.ok("check games.jsonl").contains("185 of 185"));
}

#[test]
fn one_wrong_move_count_or_winner_is_named_by_game_and_move() {
    let games = reference_games();
    let good = games.lines().next().unwrap();
    for (right, wrong, place) in [
        (r#""f3","f1h""#, r#""f3","g1h""#, "game 2: move 12 (g1h)"),
        ("[131,131,132", "[131,131,133", "game 2: move 3 (f2)"),
        (r#""winners":[1]"#, r#""winners":[0]"#, "game 2: after move 42"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("games.jsonl", format!("{good}\n{}\n", good.replacen(right, wrong, 1)));
        sandbox.sim("check games.jsonl").code(1).stdout(contains(place));
    }
}

#[test]
fn move_sequences_are_counted_exactly() {
    perft("quoridor", &[131, 16_677, 2_062_264, 247_569_030], 1);
    perft("quoridor --set size=5", &[35, 1109, 31_540, 794_442], 1);
    perft("quoridor --players 4", &[131, 16_677, 2_062_065], 1);
}

#[test]
fn capped_games_are_counted_and_shown() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("quoridor --set max-moves=6 --games 50 --out run");
    assert!(
        printed.lines().any(|line| line.starts_with("Unfinished") && line.contains("50 games")),
        "{printed}"
    );
    for row in sandbox.rows("run/summary.csv") {
        assert_eq!((number(&row, "wins"), number(&row, "unfinished")), (0.0, 50.0));
    }
}

#[test]
fn a_game_that_only_repeats_gets_no_interval_until_the_opening_is_random() {
    let (sandbox, run) = (Sandbox::new(), "--strategies runner --games 500 --seed 1");
    sandbox.sim(&format!("quoridor {run} --out same")).success().stderr(contains("only 1 of the 500"));
    assert_eq!(sandbox.rows("same/seats.csv")[0]["win_rate_low"], "");
    sandbox.ok(&format!("{OPENED} {run} --out varied"));
    assert!(number(&sandbox.rows("varied/seats.csv")[0], "win_rate_low") > 0.2);
}

#[test]
fn each_level_beats_the_one_before() {
    assert!(wins_at_least(OPENED, "easy,random", 200) > 0.9);
    assert!(wins_at_least(OPENED, "normal,easy", 200) > 0.9);
    assert!(wins_at_least(OPENED, "hard,normal", 24) > 0.5);
}

#[test]
fn the_search_does_not_give_up_a_race_against_a_seat_that_keeps_its_walls() {
    assert!(wins_at_least(OPENED, "hard:nodes=3000,runner", 800) > 0.98);
}

#[test]
fn searches_finish_their_games_on_crowded_boards_and_under_every_rule() {
    for (rules, strategies) in [
        ("--set size=5 --set walls=9", "hard:nodes=300,normal,uniform,mcts:playouts=5"),
        ("--set size=5 --set side-step=false --set pawns-block=true", "hard:nodes=300,normal,easy,random"),
        ("--set size=11 --set walls=99", "hard:nodes=300,hard:nodes=1"),
        ("--set size=7 --set walls=0", "hard:nodes=300,normal"),
    ] {
        let run =
            format!("{OPENED} {rules} --set max-moves=3000 --strategies {strategies} --games 40 --seed 1");
        for row in Sandbox::new().table(&run) {
            assert_eq!((number(&row, "forfeits"), number(&row, "unfinished")), (0.0, 0.0), "{run}");
        }
    }
}

#[test]
#[ignore = "slow: a thousand searched games"]
fn hard_meets_its_targets() {
    assert!(wins_at_least("quoridor", "hard,random", 1000) > 0.99);
    assert!(wins_at_least(OPENED, "hard,runner", 400) > 0.95);
    assert!(wins_at_least(OPENED, "hard,mcts", 200) > 0.8);
}

#[test]
fn three_players_and_even_boards_are_refused() {
    Sandbox::new().refused("quoridor --players 3", &["2 or 4 players"]);
    Sandbox::new().refused("quoridor --set size=8", &["size cannot be 8", "5, 7, 9 or 11"]);
}
