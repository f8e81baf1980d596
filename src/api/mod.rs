//! The library's front door: add strategies and games, then run them or hand over to the
//! command line.

mod report;
mod run;

use std::process::ExitCode;

use crate::conduct::options::Options;
use crate::error::{Error, Result};
use crate::experiments::Plan;
use crate::game::{Param, Params};
use crate::registry::{Catalog, Entry, Registry};
use crate::run::engine::Engine;
use crate::{Game, Strategy, cli};
pub use report::{Report, StrategyReport};
pub use run::Run;

/// The games and strategies that can be played: the built-in ones, and any that you add.
pub struct Sim {
    registry: Registry,
}

impl Default for Sim {
    fn default() -> Self {
        Self::new()
    }
}

impl Sim {
    /// With the built-in games and strategies.
    pub fn new() -> Self {
        Self { registry: Registry::builtin() }
    }

    /// Adds a game. It gets every command, the strategies `random` and `mcts`, and Lua and
    /// JSON bots. Fails if its name is taken or is not a plain word.
    pub fn add_game<G: Game>(&mut self) -> Result<(), Error> {
        let name = G::info().name;
        check_name(name, cli::is_verb(name) || self.registry.find(name).is_ok())?;
        self.registry.add(Catalog::<G>::new());
        self.registry.is_extended = true;
        Ok(())
    }

    /// Adds a strategy, in place of any of the same name. Fails if the name is not a plain
    /// word, or if the game has not been added.
    pub fn add_strategy<G: Game>(
        &mut self,
        name: &str,
        about: &str,
        strategy: impl Strategy<G>,
    ) -> Result<(), Error> {
        self.add_entry(Entry::plain(name, about, strategy))
    }

    /// Adds a strategy with parameters, which users set as `NAME:KEY=VALUE` and which `sweep`
    /// and `tune` can vary. `build` runs once for each table.
    pub fn add_strategy_with<G: Game, S: Strategy<G>>(
        &mut self,
        name: &str,
        about: &str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(&Params, &G::Rules) -> Result<S, Error> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.add_entry(Entry::new(name, about, params, build))
    }

    fn add_entry<G: Game>(&mut self, entry: Entry<G>) -> Result<()> {
        let unknown = || {
            Error::new(format!("the game {} has not been added", G::info().name)).help("call add_game first")
        };
        let catalog = self.registry.catalog_mut::<G>().ok_or_else(unknown)?;
        check_name(&entry.name, catalog.protocols.iter().any(|protocol| protocol.prefix == entry.name))?;
        catalog.add(entry);
        self.registry.is_extended = true;
        Ok(())
    }

    /// Plays the games on all cores. It prints nothing and writes no file.
    pub fn run(&self, run: &Run) -> Result<Report, Error> {
        let request = run.request()?;
        let options = Options::read(&request)?;
        let plan = Plan::new(&self.registry, request)?;
        let mut course = plan.course(options.seed.unwrap_or_else(crate::rng::fresh_seed), Vec::new())?;
        let _finished = Engine::new(options.threads)?.play(&course.stage, &mut course.standings, &mut ())?;
        Ok(Report::new(&course, plan.findings(&course)))
    }

    /// Acts as the `sim` program on this process's arguments, with all that has been added.
    /// It takes over Ctrl-C and the process's children, so call it last.
    pub fn main(&self) -> ExitCode {
        cli::main(&self.registry, std::env::args_os().collect())
    }
}

fn check_name(name: &str, is_taken: bool) -> Result<()> {
    let is_word = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    match (is_word, is_taken) {
        (true, false) => Ok(()),
        (true, true) => Err(Error::new(format!("the name \"{name}\" is taken")).help("choose another")),
        (false, _) => {
            Err(Error::new(format!("\"{name}\" cannot be a name")).help("use letters, digits, - and _"))
        }
    }
}
