//! `sim GAME`: one table, for a number of games or until the intervals are narrow enough.

use std::sync::Arc;

use super::course::Course;
use super::setup::{Setup, need_intervals};
use super::{Experiment, Extent, USUAL_GAMES, roster, tell};
use crate::analysis::reading::Reading;
use crate::error::Result;
use crate::game::Measure;
use crate::output::findings::Findings;
use crate::output::words;
use crate::run::stage::{Look, MOST_GAMES, Stage, StopRule};
use crate::run::table::Table;
use crate::run::tally::Tally;
use crate::settings::resolved::Resolved;

pub(super) struct Plain {
    table: Arc<Table>,
    games: Option<u64>,
    precision: Option<f64>,
}

impl Plain {
    pub(super) fn new(setup: &mut Setup, resolved: &mut Resolved) -> Result<Self> {
        let precision = setup.request.positive("precision")?;
        let games = setup.games()?.or(precision.is_none().then_some(USUAL_GAMES));
        let mut specs = setup.request.specs("strategies")?;
        if setup.request.one("roster").is_some() {
            specs.extend(roster::admit(setup, &setup.measuring_venue()?)?);
        }
        let venue = setup.venue(setup.players_for(&specs)?)?;
        if specs.is_empty() {
            // A single seat is played by each in turn, so that this too is a comparison.
            let count = if venue.players == 1 { setup.game.lineup().len() } else { venue.players };
            specs = setup.usual_specs(count)?;
        }
        let table = setup.seat(&venue, &specs, setup.keep(1, true), |_| Vec::new())?;
        resolved.put_specs("strategies", &specs);
        if let Some(games) = games {
            resolved.put("games", games as i64);
        }
        if let Some(precision) = precision {
            need_intervals(&table, "--precision")?;
            setup.check_size("precision", precision, &venue)?;
            resolved.put("precision", precision);
        }
        setup.resolve(resolved, std::slice::from_ref(&table), &[]);
        Ok(Self { table, games, precision })
    }
}

impl Experiment for Plain {
    fn extent(&self) -> Extent {
        match (self.games.map(|games| games * self.table.seating.repeats()), self.precision) {
            (Some(games), None) => Extent::Fixed(games),
            (cap, _) => Extent::Until(cap),
        }
    }

    fn stage(&self, _setup: &Setup, seed: u64, _journal: &[Vec<f64>]) -> Result<Stage> {
        let measure = self.table.venue.layout.measure;
        let mut stage = Stage {
            rule: self.precision.map(|radius| Arc::new(Narrow { radius, measure }) as _),
            ..Stage::default()
        };
        stage.add(&self.table, seed, self.games.unwrap_or(MOST_GAMES));
        Ok(stage)
    }

    fn findings(&self, course: &Course) -> Findings {
        let reading = course.reading(0);
        let mut findings = tell::table::findings(reading, course.seed);
        if let Some(precision) = self.precision {
            let size = words::size(reading.layout(), precision);
            match widest(reading) {
                Some(radius) if radius <= precision => {
                    findings.notes.insert(0, format!("Every interval is within {size}, as asked."))
                }
                _ => findings.warnings.push(format!("the run ended before every interval was within {size}")),
            }
        }
        findings
    }

    fn forecast(&self, sample: Reading) -> Option<u64> {
        let shrinkage = widest(sample)? / self.precision?;
        Some((sample.tally.games as f64 * shrinkage * shrinkage) as u64)
    }
}

/// The greatest radius among the intervals of the measure, for strategies and for seats.
fn widest(reading: Reading) -> Option<f64> {
    let entrants = (0..reading.table.entrants.len()).map(|entrant| reading.measure(entrant));
    let seats = (0..reading.table.venue.players).map(|seat| reading.seat_measure(seat));
    entrants.chain(seats).try_fold(0.0, |widest, estimate| Some(estimate.radius()?.max(widest)))
}

struct Narrow {
    radius: f64,
    measure: Measure,
}

impl StopRule for Narrow {
    /// A few scores may have missed the rare large ones, and would look more exact than they are.
    fn first_look(&self) -> u64 {
        if self.measure == Measure::WinRate { 32 } else { 1000 }
    }

    fn look(&self, table: &Table, tally: &Tally) -> (bool, Option<Look>) {
        (widest(Reading { table, tally }).is_none_or(|radius| radius <= self.radius), None)
    }
}
