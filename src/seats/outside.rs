//! Bots that are not compiled in: a strategy such as `json:COMMAND` names one.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::process::{self, Channel, Program};
use super::{Maker, Player, json, lua};
use crate::error::Result;
use crate::game::Params;
use crate::input::files::{Inputs, Place};
use crate::registry::Entry;
use crate::{Game, Rng, SeatView};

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

impl<G: Game> Context<'_, G> {
    /// The entry of a bot that runs as a child process. `seat` makes a player of the line to it.
    pub(super) fn program<P: Player<G> + 'static>(
        &self,
        command: &str,
        seat: impl Fn(Channel) -> P + Send + Sync + 'static,
    ) -> Result<Entry<G>> {
        let (program, timeout) = (Program::find(command, self.inputs, self.place)?, self.move_timeout);
        let maker: Maker<G> = Arc::new(move || Box::new(seat(Channel::new(&program, timeout))));
        Ok(Entry::of_player(command, "an outside program", [], move |_, _| Ok(Arc::clone(&maker)))
            .unrepeatable())
    }
}

/// Why a move is illegal, if it is. The runner tests it too, but only the player can put the
/// bot's own words on record, or restart a process that has made the move on its own board.
pub(super) fn objection<G: Game>(view: &G::View<'_>, mv: G::Move, rng: &Rng) -> Option<String> {
    let game = view.sample(&mut rng.clone());
    (!game.is_legal(mv)).then(|| format!("illegal move {mv}: {}", game.why_illegal(mv)))
}

/// The protocols that serve every game.
pub(crate) fn protocols<G: Game>() -> Vec<Protocol<G>> {
    vec![lua::protocol(), json::protocol()]
}

/// Whether the system can run this file without an interpreter before it.
pub(crate) fn is_program(path: &Path) -> bool {
    process::executable(path).is_some_and(|program| program == path)
}

/// Lets [`stop_all`] find even the processes that a bot has detached from itself. It changes
/// how the whole process treats its children, so it is for the command line alone.
pub(crate) fn adopt_orphans() {
    process::adopt_orphans();
}

/// Ends every child process, before `sim` exits. No bot can be started afterwards, and those
/// that are in a game forfeit it.
pub(crate) fn stop_all() {
    process::stop_all();
}
