//! `sim tune`: generations of candidates, each on common deals, and then the start and the best
//! on deals that the search never saw.

mod space;

use std::sync::Arc;

use super::course::Course;
use super::setup::Setup;
use super::tell::{self, summary};
use super::{Experiment, Extent};
use crate::Rng;
use crate::analysis::optimiser::{Optimiser, POPULATION, Point};
use crate::error::{Error, Result};
use crate::output::findings::Findings;
use crate::output::grid::{Grid, Row};
use crate::output::words::{self, count};
use crate::registry::spec::{Spec, join_list};
use crate::run::stage::{Stage, seed_of_part};
use crate::run::table::{Entrant, Keep, Table};
use crate::run::venue::Venue;
use crate::settings::resolved::Resolved;
use space::Space;

const USUAL_BUDGET: u64 = 1_000_000;
const GENERATIONS: std::ops::RangeInclusive<u64> = 5..=30;
/// With a larger budget there are more generations before there are more games than this for
/// each candidate.
const GAMES_A_CANDIDATE: u64 = 1000;

pub(super) struct Tune {
    spec: Spec,
    space: Space,
    venue: Arc<Venue>,
    start: Arc<Entrant>,
    field: Arc<Entrant>,
    generations: usize,
    /// For each candidate, and for each of the two that are measured at the end.
    search_games: u64,
    final_games: u64,
}

/// A generation's entry in the journal: each candidate's measure, then these two counts.
const FORFEITS: usize = POPULATION;
const UNFINISHED: usize = POPULATION + 1;

impl Tune {
    pub(super) fn new(setup: &Setup, resolved: &mut Resolved) -> Result<Self> {
        let (specs, field_spec) = (setup.request.specs("strategies")?, setup.field()?);
        let [spec] = &specs[..] else {
            let error = Error::new(format!("tune takes one strategy, not {}", specs.len()));
            return Err(error
                .help("write `sim tune GAME STRATEGY`, and name its opponent with --field")
                .at(setup.request.place("strategies")));
        };
        let venue = setup.measuring_venue()?;
        let (start, field) = (setup.entrant(&venue, spec, &[])?, setup.entrant(&venue, &field_spec, &[])?);
        let space = Space::new(spec, &start, setup.request.all("only"))?;

        // A fifth of the budget is kept for the unseen deals.
        let (budget, block, population) =
            (setup.games()?.unwrap_or(USUAL_BUDGET), venue.players as u64, POPULATION as u64);
        let generations =
            (budget * 4 / 5 / population / GAMES_A_CANDIDATE).clamp(*GENERATIONS.start(), *GENERATIONS.end());
        let search_games = budget * 4 / 5 / (generations * population * block) * block;
        if search_games == 0 {
            let error =
                Error::new(format!("a budget of {} is too small to tune with", count(budget, "game")));
            return Err(error
                .help(format!("give at least {}", generations * population * block * 5 / 4))
                .at(setup.request.place("games")));
        }
        let final_games = (budget - search_games * generations * population) / 2;
        let tune = Self {
            spec: spec.clone(),
            space,
            venue,
            start,
            field,
            generations: generations as usize,
            search_games,
            final_games,
        };

        resolved.put_specs("strategies", &specs);
        resolved.put("field", field_spec.to_string());
        if let only @ [_, ..] = setup.request.all("only") {
            resolved.put("only", only.iter().map(|name| name.value.clone()).collect::<Vec<_>>());
        }
        resolved.put("games", budget as i64);
        setup.resolve(resolved, &[tune.table(setup, Arc::clone(&tune.start), Keep::default())], &[]);
        Ok(tune)
    }

    fn table(&self, setup: &Setup, candidate: Arc<Entrant>, keep: Keep) -> Arc<Table> {
        let entrants = [candidate, Arc::clone(&self.field)].into_iter().take(self.venue.players).collect();
        setup.table(&self.venue, entrants, (0..self.venue.players).map(|chair| chair.min(1)).collect(), keep)
    }

    /// The starting point stands in for parameters that the strategy refuses in combination.
    fn candidate(&self, setup: &Setup, point: &Point) -> Arc<Entrant> {
        let body = self.space.strategy(point);
        let spec = Spec { label: Some(join_list([&body])), body, place: self.spec.place.clone() };
        setup.entrant(&self.venue, &spec, &[]).unwrap_or_else(|_| Arc::clone(&self.start))
    }

    /// The optimiser once it has learnt from the journal, and its next candidates.
    fn search(&self, seed: u64, journal: &[Vec<f64>]) -> (Optimiser, Vec<Point>) {
        let (mut optimiser, mut rng) = (Optimiser::new(self.space.start.clone()), Rng::new(seed));
        let mut points = optimiser.propose(&mut rng);
        for entry in journal {
            optimiser.learn(&points, &entry[..POPULATION]);
            points = optimiser.propose(&mut rng);
        }
        (optimiser, points)
    }

    fn generations_table(&self, course: &Course) -> Grid {
        let row = |(index, entry): (usize, &Vec<f64>)| {
            let scores = &entry[..POPULATION];
            Row::default()
                .put("generation", index + 1)
                .put("games", (index as u64 + 1) * POPULATION as u64 * self.search_games)
                .put("mean", scores.iter().sum::<f64>() / POPULATION as f64)
                .put("min", scores.iter().copied().fold(f64::INFINITY, f64::min))
                .put("max", scores.iter().copied().fold(f64::NEG_INFINITY, f64::max))
                .put("forfeits", entry[FORFEITS])
                .put("unfinished", entry[UNFINISHED])
                .put(
                    "strategy",
                    self.space.strategy(&self.search(course.seed, &course.journal[..=index]).0.best()),
                )
        };
        Grid::new("generations", course.journal.iter().enumerate().map(row))
    }

    fn answer(&self, course: &Course) -> String {
        let [start, best] = [0, 1].map(|job| course.reading(job));
        let gain = best.gain_over(start, 0);
        let (name, size) = (&best.table.entrants[0].name, words::gap(&self.venue.layout, gain));
        match gain.is_surely_above(0.0) {
            true => format!("On unseen deals, {name} beats the starting point by {size}."),
            false => format!(
                "The search found nothing surely better than {}: on unseen deals its best gains {size}.",
                self.start.name
            ),
        }
    }
}

impl Experiment for Tune {
    fn extent(&self) -> Extent {
        Extent::Staged((self.generations * POPULATION) as u64 * self.search_games + 2 * self.final_games)
    }

    fn stage(&self, setup: &Setup, seed: u64, journal: &[Vec<f64>]) -> Result<Stage> {
        let (optimiser, points) = self.search(seed, journal);
        let (entrants, games, keep): (Vec<_>, _, _) = match journal.len() < self.generations {
            true => (
                points.iter().map(|point| self.candidate(setup, point)).collect(),
                self.search_games,
                Keep::default(),
            ),
            false => (
                vec![Arc::clone(&self.start), self.candidate(setup, &optimiser.best())],
                self.final_games,
                Keep { batches: true, ..setup.keep(2, false) },
            ),
        };
        let mut stage = Stage::default();
        for entrant in entrants {
            stage.add(&self.table(setup, entrant, keep), seed_of_part(seed, journal.len() as u64), games);
        }
        Ok(stage)
    }

    fn judge(&self, course: &Course) -> Option<Vec<f64>> {
        let forfeits: u64 = course
            .readings()
            .flat_map(|reading| &reading.tally.entrants)
            .map(|entrant| entrant.forfeits)
            .sum();
        let unfinished: u64 = course.readings().map(|reading| reading.tally.unfinished()).sum();
        let scores = course.readings().map(|reading| reading.measure(0).value);
        (course.journal.len() < self.generations)
            .then(|| scores.chain([forfeits as f64, unfinished as f64]).collect())
    }

    fn findings(&self, course: &Course) -> Findings {
        let what = format!("{} of tuning", count(course.games(), "game"));
        let mut findings = Findings {
            heading: tell::heading(&course.stage.jobs[0].table, &what, course.seed),
            ..Findings::default()
        };
        let in_search = |column: usize| course.journal.iter().map(|entry| entry[column] as u64).sum::<u64>();
        if let forfeits @ 1.. = in_search(FORFEITS) {
            findings
                .warnings
                .push(format!("the search had {}, which generations.csv counts", count(forfeits, "forfeit")));
        }
        if course.journal.len() < self.generations {
            let best = self.space.strategy(&self.search(course.seed, &course.journal).0.best());
            findings.answer = format!(
                "After {} of {} generations the best guess, not yet measured, is {best}",
                course.journal.len(),
                self.generations
            );
            return findings;
        }
        let rows = [0, 1].map(|job| (course.reading(job), 0));
        findings.shown.push(summary::shown(&rows).relabel(["start", "best"]).0);
        findings.answer = self.answer(course);
        findings.notes.push(format!(
            "The best that it found, to paste into --strategies: {}",
            rows[1].0.table.entrants[0].name
        ));
        let opponents =
            if self.venue.players > 1 { format!(" against {}", self.field.name) } else { String::new() };
        findings.notes.push(format!("Each was measured in {}{opponents}.", count(self.final_games, "game")));
        if let unfinished @ 1.. = in_search(UNFINISHED) {
            findings.notes.push(format!("The search had {}.", count(unfinished, "unfinished game")));
        }
        findings.tables = vec![summary::table("tune", &rows, course.seed), self.generations_table(course)];
        findings
    }
}
