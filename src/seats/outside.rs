//! Bots that are not compiled in: a strategy such as `json:COMMAND` names one.

use std::time::Duration;

use crate::Game;
use crate::error::Result;
use crate::game::Params;
use crate::input::files::{Inputs, Place};
use crate::registry::Entry;

/// A way to seat such a bot.
pub(crate) struct Protocol<G: Game> {
    /// What stands before the colon.
    pub(crate) prefix: &'static str,
    /// The whole form, such as `json:COMMAND`.
    pub(crate) form: &'static str,
    pub(crate) about: &'static str,
    /// Checks the bot and describes it, given its file or command.
    pub(crate) load: fn(&str, &Context<G>) -> Result<Entry<G>>,
}

/// The table that a bot is to sit at.
pub(crate) struct Context<'a, G: Game> {
    pub(crate) preset: &'static str,
    pub(crate) options: &'a Params,
    pub(crate) rules: &'a G::Rules,
    pub(crate) players: usize,
    pub(crate) move_timeout: Duration,
    /// Reads the bot's files, and makes them part of what identifies the run.
    pub(crate) inputs: &'a Inputs,
    /// Where the bot was named.
    pub(crate) place: &'a Place,
}

/// The protocols that serve every game.
pub(crate) fn protocols<G: Game>() -> Vec<Protocol<G>> {
    Vec::new()
}

/// Ends every child process, before `sim` exits.
pub(crate) fn stop_all() {}
