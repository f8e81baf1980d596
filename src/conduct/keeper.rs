//! Looks after a run while it plays: checkpoints, the rows of `--games-csv`, the progress bar
//! and early warnings.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::interrupt;
use super::options::Options;
use crate::error::{Error, Result};
use crate::experiments::course::Course;
use crate::experiments::{Extent, Plan};
use crate::output::game_rows::{GameRows, SHEET_ROWS};
use crate::output::progress::Progress;
use crate::output::words::count;
use crate::run::engine::{Host, RowWriter};
use crate::run::stage::{Stage, Standing};
use crate::store::checkpoint::{Checkpoint, RowsMark};
use crate::store::folder::RunFolder;
use crate::store::rows_file::RowsFile;
use crate::store::{CHECKPOINT_FILE, SHARD_ROWS_FILE};

const LEAST_PAUSE: Duration = Duration::from_secs(2);
/// The pause after a save is at least this many times what the save took.
const PAUSE_PER_SAVE: u32 = 200;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// How long a signal that has killed a bot may take to reach `sim` as well.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);
/// So many forfeits out of as many games are no accident.
const EARLY_GAMES: u64 = 3;

pub(super) struct Keeper<'a> {
    options: &'a Options,
    folder: &'a RunFolder,
    /// All but the standings and the length of the rows.
    checkpoint: Checkpoint,
    stage: Stage,
    next_save: Instant,
    /// The games in the checkpoint on disk.
    pub(super) saved_games: u64,
    /// The forfeits in this stage that are known not to come from a signal.
    true_forfeits: u64,
    rows: Option<(RowsFile, RowWriter)>,
    progress: Progress,
    warned: BTreeSet<String>,
}

impl<'a> Keeper<'a> {
    pub(super) fn new(
        plan: &Plan,
        options: &'a Options,
        folder: &'a RunFolder,
        build: &str,
        course: &Course,
        mark: Option<RowsMark>,
    ) -> Result<Self> {
        let rows = match options.games_csv.as_ref().zip(mark.as_ref()) {
            Some((path, mark)) => {
                let (mut file, rows) = (
                    RowsFile::open(path, mark.extent.bytes)?,
                    GameRows::new(&course.stage, options.style, options.layout),
                );
                if mark.extent.bytes == 0 {
                    file.write(&rows.header())?;
                }
                Some((file, rows.writer()))
            }
            None => None,
        };
        let total = match plan.extent() {
            Extent::Fixed(_) => Some(course.stage.games()),
            Extent::Staged(games) => Some(games),
            Extent::Until(_) => None,
        };
        let mark = mark.filter(|_| !options.games_csv.as_deref().is_some_and(RowsFile::is_stream));
        let mut keeper = Self {
            options,
            folder,
            checkpoint: Checkpoint {
                build: build.into(),
                id: plan.resolved.id(Some(course.seed)),
                shard: options.shard,
                rows: mark,
                ..Checkpoint::default()
            },
            stage: Stage::default(),
            next_save: Instant::now() + options.checkpoint_every.unwrap_or(LEAST_PAUSE),
            saved_games: course.games(),
            true_forfeits: 0,
            rows,
            progress: Progress::new(total, options.quiet),
            warned: BTreeSet::new(),
        };
        keeper.enter_stage(course);
        keeper.progress.resume_at(course.games());
        if total.is_some() {
            keeper.warn_of_rows(course.stage.jobs.iter().map(|job| job.games.end - job.games.start));
        }
        Ok(keeper)
    }

    pub(super) fn enter_stage(&mut self, course: &Course) {
        self.stage = course.stage.clone();
        self.true_forfeits = self.forfeits_of_programs(&course.standings);
        (self.checkpoint.journal, self.checkpoint.earlier_games) =
            (course.journal.clone(), course.earlier_games);
    }

    fn snapshot(&mut self, standings: &[Standing]) -> Result<Checkpoint> {
        let begun = standings.iter().cloned().enumerate().filter(|(_, standing)| standing.tally.games > 0);
        let mut checkpoint = Checkpoint { standings: begun.collect(), ..self.checkpoint.clone() };
        if let Some((mark, (file, _))) = checkpoint.rows.as_mut().zip(self.rows.as_mut()) {
            mark.extent = file.secure()?;
        }
        Ok(checkpoint)
    }

    pub(super) fn has_saved(&self) -> bool {
        self.folder.file(CHECKPOINT_FILE).exists()
    }

    fn save(&mut self, standings: &[Standing]) -> Result<()> {
        if !self.has_saved() {
            self.folder.secure();
        }
        let started = Instant::now();
        let checkpoint = self.snapshot(standings)?;
        checkpoint.write(&self.folder.file(CHECKPOINT_FILE))?;
        self.saved_games = checkpoint.games();
        let usual_pause = (started.elapsed() * PAUSE_PER_SAVE).clamp(LEAST_PAUSE, LONGEST_PAUSE);
        self.next_save = Instant::now() + self.options.checkpoint_every.unwrap_or(usual_pause);
        Ok(())
    }

    fn forfeits_of_programs(&self, standings: &[Standing]) -> u64 {
        let tables = self.stage.jobs.iter().zip(standings).filter(|(job, _)| !job.table.repeats());
        tables.flat_map(|(_, standing)| &standing.tally.entrants).map(|entrant| entrant.forfeits).sum()
    }

    /// Saves if that is due, unless the run is to stop.
    ///
    /// A scheduler or a shutdown signals every process, so outside bots die with `sim` or just
    /// before it. Their forfeits count only once it is clear that no signal has come.
    pub(super) fn pause(&mut self, standings: &[Standing]) -> Result<ControlFlow<()>> {
        let forfeits = self.forfeits_of_programs(standings);
        if forfeits > self.true_forfeits {
            std::thread::sleep(SIGNAL_DELAY);
        }
        if interrupt::is_asked() {
            return Ok(ControlFlow::Break(()));
        }
        self.true_forfeits = forfeits;
        if Instant::now() >= self.next_save {
            self.save(standings)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Saves an interrupted run, unless the signal may have cost a bot some of its games.
    pub(super) fn break_off(&mut self, standings: &[Standing]) -> Result<()> {
        if self.forfeits_of_programs(standings) > self.true_forfeits { Ok(()) } else { self.save(standings) }
    }

    /// Closes the rows, and gives a shard's games as a checkpoint. A run that was long enough to
    /// be saved is saved once more, in case its results cannot be written.
    pub(super) fn finish(&mut self, standings: &[Standing]) -> Result<Option<Checkpoint>> {
        if self.has_saved() {
            self.save(standings)?;
        }
        self.warn_of_rows(standings.iter().map(|standing| standing.tally.games));
        let shard = self.options.shard.map(|_| self.snapshot(standings)).transpose()?;
        if let Some((file, _)) = self.rows.take() {
            if shard.as_ref().is_some_and(|shard| shard.rows.is_some()) {
                file.duplicate(&self.folder.file(SHARD_ROWS_FILE))?;
            }
            file.finish()?;
        }
        Ok(shard)
    }

    /// Adds to an error that the run need not start again.
    pub(super) fn explain(&self, error: Error) -> Error {
        if self.has_saved() {
            error.help("put that right; the same command then resumes from the last checkpoint")
        } else {
            error
        }
    }

    fn warn_once(&mut self, topic: &str, message: impl FnOnce() -> String) {
        if !self.warned.contains(topic) {
            self.warned.insert(topic.into());
            self.progress.warn(&message());
        }
    }

    fn warn_of_rows(&mut self, games: impl Iterator<Item = u64>) {
        let rows: u64 = self
            .stage
            .jobs
            .iter()
            .zip(games)
            .map(|(job, games)| self.options.layout.rows_of(job, games))
            .sum();
        if self.rows.is_some() && rows >= SHEET_ROWS {
            self.warn_once("", || {
                format!(
                    "--games-csv gets {}, but a sheet of Excel holds only {}",
                    count(rows + 1, "row"),
                    count(SHEET_ROWS, "row")
                )
            });
        }
    }

    fn warn_of_forfeits(&mut self, standings: &[Standing]) {
        for (job, Standing { tally, .. }) in
            standings.iter().enumerate().filter(|(_, standing)| !standing.tally.faults.is_empty())
        {
            let table = std::sync::Arc::clone(&self.stage.jobs[job].table);
            let games = tally.games / table.seating.repeats();
            for (index, entrant) in table.entrants.iter().enumerate() {
                if let Some(fault) = tally
                    .faults
                    .iter()
                    .find(|fault| fault.entrant == index)
                    .filter(|_| games >= EARLY_GAMES && tally.entrants[index].forfeits >= games)
                {
                    self.warn_once(&entrant.name, || {
                        format!("{} HAS FORFEITED EVERY GAME SO FAR: {}", entrant.name, fault.reason)
                    });
                }
            }
        }
    }
}

impl Host for Keeper<'_> {
    fn row_writer(&self) -> Option<RowWriter> {
        self.rows.as_ref().map(|(_, writer)| writer.clone())
    }

    fn take_rows(&mut self, rows: &[u8]) -> Result<()> {
        self.rows.as_mut().map_or(Ok(()), |(file, _)| file.write(rows))
    }

    fn tick(&mut self, standings: &[Standing]) -> Result<ControlFlow<()>> {
        if interrupt::is_asked() {
            return Ok(ControlFlow::Break(()));
        }
        let games = self.checkpoint.earlier_games
            + standings.iter().map(|standing| standing.tally.games).sum::<u64>();
        let look = standings[0]
            .looks
            .last()
            .map(|look| format!("(the difference is from {:.4} to {:.4})", look.low, look.high));
        self.progress.show(games, look.unwrap_or_default());
        self.warn_of_forfeits(standings);
        if Instant::now() >= self.next_save { self.pause(standings) } else { Ok(ControlFlow::Continue(())) }
    }
}
