//! Finding games and strategies by name.

mod any_game;
mod builtin;
mod catalog;
pub(crate) mod spec;

use std::any::Any;
use std::sync::Arc;

use crate::Game;
use crate::error::{Error, Result, same_name};
use crate::game::Info;
use any_game::Listed;
pub(crate) use any_game::{AnyGame, Surroundings};
pub(crate) use catalog::{Catalog, Entry};

pub(crate) struct Registry {
    pub(crate) games: Vec<Arc<dyn AnyGame>>,
    /// Whether another crate has added to it.
    pub(crate) is_extended: bool,
}

impl Registry {
    pub(crate) fn builtin() -> Self {
        let mut registry = Self { games: Vec::new(), is_extended: false };
        builtin::add_all(&mut registry);
        registry
    }

    /// Adds a game, in place of any of the same name.
    pub(crate) fn add<G: Game>(&mut self, catalog: Catalog<G>) {
        let info = Arc::new(Info::of::<G>());
        self.games.retain(|game| !same_name(game.info().name, info.name));
        self.games.push(Arc::new(Listed { info, catalog }));
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Arc<dyn AnyGame>> {
        self.games.iter().find(|game| same_name(game.info().name, name)).ok_or_else(|| {
            Error::new(format!("there is no game \"{name}\""))
                .suggest(name, self.games.iter().map(|game| game.info().name))
        })
    }

    pub(crate) fn catalog_mut<G: Game>(&mut self) -> Option<&mut Catalog<G>> {
        self.games.iter_mut().find_map(|game| {
            let game: &mut dyn Any = Arc::get_mut(game)?;
            game.downcast_mut::<Listed<G>>().map(|listed| &mut listed.catalog)
        })
    }

    /// Names this build. Another crate's strategies are known only by the program's file.
    pub(crate) fn build(&self) -> String {
        let own = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SIM_SOURCE"));
        let program =
            self.is_extended.then(|| std::env::current_exe().and_then(std::fs::read).ok()).flatten();
        program.map_or(own.into(), |bytes| format!("{own}.{}", &crate::input::files::sha256(&bytes)[..16]))
    }
}
