//! A strategy's results at a table, as a row of `summary.csv` and as a row to read.

use crate::analysis::estimate::Estimate;
use crate::analysis::reading::Reading;
use crate::game::Measure;
use crate::output::grid::{Grid, Row};
use crate::output::words::{Digits, Shown};

/// A table's reading, and one of its entrants.
pub(in crate::experiments) type Line<'a> = (Reading<'a>, usize);

pub(in crate::experiments) fn table(name: &str, lines: &[Line], seed: u64) -> Grid {
    Grid::new(
        name,
        lines.iter().map(|&(reading, entrant)| {
            fixed_columns(reading, entrant, seed).then(added_columns(reading, entrant))
        }),
    )
}

pub(in crate::experiments) fn fixed_columns(reading: Reading, entrant: usize, seed: u64) -> Row {
    let (table, own) = (reading.table, &reading.tally.entrants[entrant]);
    Row::default()
        .put("strategy", &*table.entrants[entrant].name)
        .put("seats", table.seating.seats_of(entrant))
        .put("games", reading.games())
        .put("wins", Reading::wins(&own.results))
        .estimate("win_rate", reading.win_rate(entrant))
        .put("fair_share", reading.fair_share())
        .estimate("mean_score", reading.mean_score(entrant))
        .put("unfinished", reading.tally.unfinished())
        .put("forfeits", own.forfeits)
        .put("game", table.venue.info.name)
        .put("rules", table.venue.preset)
        .put("players", table.venue.players)
        .put("seed", seed)
}

/// The columns that come last in any table that holds the summary's.
pub(in crate::experiments) fn added_columns(reading: Reading, entrant: usize) -> Row {
    let row = Row::default().put("set", reading.table.venue.changes_text());
    if !reading.layout().against_house {
        return row;
    }
    row.estimate("house_edge", or_none(reading.house_edge(entrant)))
        .estimate("risk_of_ruin", risk_of_ruin(reading, entrant))
}

pub(in crate::experiments) fn risk_of_ruin(reading: Reading, entrant: usize) -> Estimate {
    or_none(reading.behaviour(entrant, "ruined"))
}

/// Whether credit is limited, so that a strategy can be ruined.
pub(in crate::experiments) fn has_bankroll(reading: Reading) -> bool {
    reading.layout().against_house && reading.table.venue.options.int("bankroll") != 0
}

fn or_none(estimate: Option<Estimate>) -> Estimate {
    estimate.unwrap_or(Estimate::bare(f64::NAN))
}

fn column(lines: &[Line], of: impl Fn(Reading, usize) -> Estimate) -> Vec<Estimate> {
    lines.iter().map(|&(reading, entrant)| of(reading, entrant)).collect()
}

fn names(lines: &[Line]) -> Shown {
    Shown::new(
        "strategy",
        lines.iter().map(|(reading, entrant)| reading.table.entrants[*entrant].name.clone()),
    )
}

pub(in crate::experiments) fn shown(lines: &[Line]) -> Shown {
    let layout = lines[0].0.layout();
    let seats = lines.iter().map(|(reading, entrant)| reading.table.seating.seats_of(*entrant) as u64);
    let mut shown =
        if seats.clone().any(|seats| seats > 1) { names(lines).counts("seats", seats) } else { names(lines) };
    let rates = column(lines, |reading, entrant| reading.win_rate(entrant));
    let scores = column(lines, |reading, entrant| reading.mean_score(entrant));
    if layout.measure == Measure::WinRate {
        let shares = column(lines, |reading, _| or_none(reading.fair_share().map(Estimate::bare)));
        let digits = Digits::percent(&rates);
        shown = shown.estimates("win rate", &rates, digits).values("fair share", &shares, digits).values(
            "mean score",
            &scores,
            Digits::plain(&scores),
        );
    } else {
        if layout.against_house {
            let edges = column(lines, |reading, entrant| or_none(reading.house_edge(entrant)));
            shown = shown.estimates("house edge", &edges, Digits::percent(&edges));
        }
        if let Some(unit) = layout.per_hundred {
            let hundreds: Vec<_> = scores.iter().map(|score| score.times(100.0)).collect();
            shown = shown.estimates(&format!("{unit} per 100 hands"), &hundreds, Digits::plain(&hundreds));
            shown = shown.values("mean score", &scores, Digits::plain(&scores));
        } else {
            shown = shown.estimates("mean score", &scores, Digits::plain(&scores));
        }
        shown = shown.values("win rate", &rates, Digits::percent(&rates));
    }
    shown.counts_if_any(
        "forfeits",
        lines.iter().map(|(reading, entrant)| reading.tally.entrants[*entrant].forfeits),
    )
}

/// How the money fared, against the house. With unlimited credit there is nothing to tell.
pub(super) fn bankrolls(lines: &[Line]) -> Option<Shown> {
    if !has_bankroll(lines[0].0) {
        return None;
    }
    let ruin = column(lines, risk_of_ruin);
    let [rounds, wagered] = ["rounds", "wagered"]
        .map(|name| column(lines, |reading, entrant| or_none(reading.behaviour(entrant, name))));
    let shown = names(lines).estimates("risk of ruin", &ruin, Digits::percent(&ruin));
    Some(shown.estimates("rounds played", &rounds, Digits::plain(&rounds)).values(
        "wagered",
        &wagered,
        Digits::plain(&wagered),
    ))
}
