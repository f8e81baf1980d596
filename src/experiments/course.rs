//! An experiment under way: its present stage, and what has been played of it.

use crate::analysis::reading::Reading;
use crate::run::record::Record;
use crate::run::stage::{Job, Stage, Standing};
use crate::run::tally::Tally;

pub(crate) struct Course {
    pub(crate) seed: u64,
    /// What each earlier stage measured.
    pub(crate) journal: Vec<Vec<f64>>,
    /// The games of those stages.
    pub(crate) earlier_games: u64,
    pub(crate) stage: Stage,
    /// One for each of the stage's jobs.
    pub(crate) standings: Vec<Standing>,
}

impl Course {
    pub(crate) fn new(seed: u64, stage: Stage, journal: Vec<Vec<f64>>) -> Self {
        let standing = |job: &Job| Standing { tally: Tally::empty(&job.table), ..Standing::default() };
        Self { seed, journal, earlier_games: 0, standings: stage.jobs.iter().map(standing).collect(), stage }
    }

    /// All that have been played.
    pub(crate) fn games(&self) -> u64 {
        self.earlier_games + self.standings.iter().map(|standing| standing.tally.games).sum::<u64>()
    }

    pub(crate) fn reading(&self, job: usize) -> Reading<'_> {
        Reading { table: &self.stage.jobs[job].table, tally: &self.standings[job].tally }
    }

    pub(crate) fn readings(&self) -> impl Iterator<Item = Reading<'_>> + Clone {
        (0..self.standings.len()).map(|job| self.reading(job))
    }

    /// The games whose moves were stored, with their numbers in the run.
    pub(crate) fn records(&self) -> impl Iterator<Item = Record> {
        self.stage.jobs.iter().zip(&self.standings).flat_map(|(job, standing)| {
            let renumber = |record: &Record| Record {
                number: record.number.map(|game| job.offset + game),
                ..record.clone()
            };
            standing.tally.records.iter().map(renumber)
        })
    }
}
