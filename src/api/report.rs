//! The results of a run, for programs.

use std::fmt;

use crate::Estimate;
use crate::experiments::course::Course;
use crate::output::findings::Findings;
use crate::output::terminal;

/// What a run found. It prints as the table that `sim GAME` shows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// The seed that repeats the run.
    pub seed: u64,
    /// The games that each strategy played.
    pub games: u64,
    /// The games that deadlocked or reached their cap.
    pub unfinished: u64,
    /// One for each distinct strategy, in the order in which they were named.
    pub strategies: Vec<StrategyReport>,
    /// The win rate of each seat, whoever held it.
    pub seats: Vec<Estimate>,
    findings: Findings,
}

/// One strategy's results, for each seat that it held.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StrategyReport {
    /// Its label, or else the strategy as it was named.
    pub name: String,
    /// Its share of the games won, where tied winners split a win.
    pub win_rate: Estimate,
    /// Its score in the average game.
    pub mean_score: Estimate,
    /// The games in which it moved illegally, crashed or ran out of time.
    pub forfeits: u64,
}

impl Report {
    pub(super) fn new(course: &Course, findings: Findings) -> Self {
        let reading = course.reading(0);
        let strategy = |entrant: usize| StrategyReport {
            name: reading.table.entrants[entrant].name.clone(),
            win_rate: reading.win_rate(entrant),
            mean_score: reading.mean_score(entrant),
            forfeits: reading.tally.entrants[entrant].forfeits,
        };
        Self {
            seed: course.seed,
            games: reading.games(),
            unfinished: reading.tally.unfinished(),
            strategies: (0..reading.table.entrants.len()).map(strategy).collect(),
            seats: (0..reading.table.venue.players).map(|seat| reading.seat_win_rate(seat)).collect(),
            findings,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&console::strip_ansi_codes(&terminal::render(&self.findings)))?;
        self.findings.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))
    }
}
