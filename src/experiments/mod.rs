//! The questions that `sim` answers. Each turns settings into games to play, and their tallies
//! into findings; none touches a thread, a terminal or the run folder.

mod compare;
pub(crate) mod course;
mod plain;
mod roster;
pub(crate) mod setup;
mod sweep;
mod tell;
#[cfg(test)]
mod tests;
mod tournament;
mod tune;

use crate::analysis::reading::Reading;
use crate::error::{Error, Result};
use crate::output::findings::Findings;
use crate::registry::Registry;
use crate::run::stage::{MOST_GAMES, Stage};
use crate::settings::keys::Kind;
use crate::settings::request::Request;
use crate::settings::resolved::Resolved;
use course::Course;
use setup::Setup;

/// The games of a plain run, of a pair or of a combination, unless `--games` is given.
const USUAL_GAMES: u64 = 10_000;

/// How many games an experiment plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Known beforehand, and all independent of one another, so they can be shared out.
    Fixed(u64),
    /// Known beforehand, but each stage depends on the one before.
    Staged(u64),
    /// It stops when it knows enough, or at this cap.
    Until(Option<u64>),
}

trait Experiment {
    fn extent(&self) -> Extent;

    /// The games that follow the stages in `journal`. The same arguments give the same games.
    fn stage(&self, setup: &Setup, seed: u64, journal: &[Vec<f64>]) -> Result<Stage>;

    /// What the finished stage measured, if another follows it.
    fn judge(&self, _course: &Course) -> Option<Vec<f64>> {
        None
    }

    /// It must cope with a course that is not finished.
    fn findings(&self, course: &Course) -> Findings;

    /// The games that it will probably need, going by a sample of them.
    fn forecast(&self, _sample: Reading) -> Option<u64> {
        None
    }
}

/// An experiment whose settings have all been checked.
pub(crate) struct Plan {
    pub(crate) setup: Setup,
    pub(crate) resolved: Resolved,
    experiment: Box<dyn Experiment>,
}

impl Plan {
    pub(crate) fn new(registry: &Registry, request: Request) -> Result<Self> {
        let mut setup = Setup::new(registry, request)?;
        let mut resolved = Resolved::new(setup.request.kind, setup.game.info().name);
        let experiment: Box<dyn Experiment> = match setup.request.kind {
            Kind::Run => Box::new(plain::Plain::new(&mut setup, &mut resolved)?),
            Kind::Compare => Box::new(compare::Compare::new(&setup, &mut resolved)?),
            Kind::Tournament => Box::new(tournament::Tournament::new(&mut setup, &mut resolved)?),
            Kind::Sweep => Box::new(sweep::Sweep::new(&setup, &mut resolved)?),
            Kind::Tune => Box::new(tune::Tune::new(&setup, &mut resolved)?),
        };
        resolved.files = setup.inputs.used();
        Ok(Self { setup, resolved, experiment })
    }

    pub(crate) fn extent(&self) -> Extent {
        self.experiment.extent()
    }

    /// The stage after those in `journal`, with none of its games played.
    pub(crate) fn course(&self, seed: u64, journal: Vec<Vec<f64>>) -> Result<Course> {
        Ok(Course::new(seed, self.experiment.stage(&self.setup, seed, &journal)?, journal))
    }

    /// Goes on from a finished stage to the next, if there is one.
    pub(crate) fn advance(&self, course: &mut Course) -> Result<bool> {
        let Some(entry) = self.experiment.judge(course) else { return Ok(false) };
        let earlier_games = course.games();
        *course = self.course(course.seed, [&course.journal[..], &[entry]].concat())?;
        course.earlier_games = earlier_games;
        Ok(true)
    }

    pub(crate) fn findings(&self, course: &Course) -> Findings {
        let mut findings = self.experiment.findings(course);
        findings.tables.extend(tell::bankrolls::table(course, &self.setup.inputs));
        tell::trouble::add(course, &mut findings);
        findings
    }

    pub(crate) fn forecast(&self, sample: Reading) -> Option<u64> {
        self.experiment.forecast(sample)
    }
}

/// The games at so many tables together.
fn total_of(games: u64, tables: u64) -> Result<u64> {
    games.checked_mul(tables).filter(|&total| total <= MOST_GAMES).ok_or_else(|| {
        Error::new(format!(
            "{games} games at each of {tables} tables are more than the limit of {MOST_GAMES} in all"
        ))
        .help("ask for fewer --games")
    })
}
