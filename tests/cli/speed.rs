//! Speed's results.

use crate::common::{Sandbox, number};
use crate::yardsticks::{known_values_hold, levels_win_comparisons};

#[test]
fn known_values() {
    known_values_hold("speed");
}

#[test]
fn each_level_beats_the_one_below() {
    levels_win_comparisons("speed");
}

#[test]
fn a_sweep_shows_that_the_faster_seat_wins() {
    let line = "sweep speed --strategies greedy,random --vary greedy.reaction=2,2.4,3 --games 4000 --seed 1";
    let rows = Sandbox::new().table(line);
    let rows = rows.iter().filter(|row| row["strategy"].starts_with("greedy"));
    let rates: Vec<f64> = rows.map(|row| number(row, "win_rate")).collect();
    assert!(rates[0] > 0.6 && (rates[1] - 0.5).abs() < 0.04 && rates[2] < 0.4, "{rates:?}");
}

#[test]
fn a_reaction_of_no_time_is_refused() {
    Sandbox::new().refused("speed --strategies greedy:reaction=0,random", &["reaction cannot be \"0\""]);
}
