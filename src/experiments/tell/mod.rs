//! The tables and sentences that experiments share.

pub(super) mod bankrolls;
mod details;
pub(super) mod summary;
pub(super) mod table;
pub(super) mod trouble;

use crate::analysis::estimate::Estimate;
use crate::output::words::count;
use crate::run::seating::Deals;
use crate::run::table::Table;

/// What was played and by which rules. `what` is the amount, such as `100 games`.
pub(super) fn heading(table: &Table, what: &str, seed: u64) -> Vec<String> {
    let venue = &table.venue;
    let seats = if table.seating.is_alone() {
        "each strategy alone".into()
    } else {
        count(venue.players as u64, "player")
    };
    let deals = match table.seating.deals {
        _ if !venue.info.has_chance => "",
        Deals::Duplicate => ", duplicate deals",
        Deals::Fresh => ", fresh deals",
    };
    vec![
        format!("{}: {what}, {seats}{deals}, seed {seed}", venue.info.name),
        format!("Rules: {}", venue.rules_in_words()),
    ]
}

/// Says whether the leader is really ahead. `other` is the rival that it is least surely ahead
/// of, and `size` is the lead in words.
pub(super) fn leader(best: &str, other: &str, lead: Estimate, size: &str) -> String {
    match lead.interval {
        _ if lead.value == 0.0 => format!("Nobody is ahead: {best} and {other} did equally well."),
        Some((low, _)) if low > 0.0 => {
            format!("{best} is really ahead: it leads the next best, {other}, by {size}.")
        }
        Some(_) => format!("{best} is in front, but its lead over {other} may be luck: {size}."),
        None => format!("{best} leads {other} by {size}, but these games cannot say how sure that is."),
    }
}
