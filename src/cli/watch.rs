//! `sim watch`: shows fresh games one after another, with the running score.

use clap::{ArgMatches, Command};

use super::{examples, flags, show_flags};
use crate::error::Result;
use crate::experiments::Plan;
use crate::input::files::Place;
use crate::output::terminal;
use crate::param::Setting;
use crate::records::reenactment::Reenactment;
use crate::registry::Registry;
use crate::rng::fresh_seed;
use crate::run::stage::MOST_GAMES;
use crate::settings::keys::{Kind, key};
use crate::show::scores::RunningScore;
use crate::show::{self, film};

/// Without a terminal there is nobody to stop it before a file fills the disk.
const UNATTENDED_GAMES: u64 = 100;
/// The pause after a game, in moves.
const INTERVAL: usize = 4;

pub(super) fn command() -> Command {
    Command::new("watch")
        .about("Shows fresh games one after another, with the running score")
        .arg(flags::game())
        .args(flags::named(show_flags::TABLE))
        .mut_arg("games", |arg| arg.help("Games to show [default: until Ctrl-C; 100 without a terminal]"))
        .arg(show_flags::delay("500", "Milliseconds between moves, on a terminal"))
        .after_help(examples(&[
            "sim watch uno",
            "sim watch quoridor --strategies hard,normal --games 3 --delay 200",
        ]))
}

pub(super) fn run(registry: &Registry, matches: &ArgMatches) -> Result<()> {
    show::as_in_a_run(|| watch(registry, matches))
}

fn watch(registry: &Registry, matches: &ArgMatches) -> Result<()> {
    let (mut request, mut screen) = (flags::request(Kind::Run, matches)?, show_flags::screen(matches)?);
    request.put(key("deals"), vec![Setting::new("deals", "fresh", &Place::default())])?;
    let (seed, asked) = (request.seed()?.unwrap_or_else(fresh_seed), request.whole("games", 1..=MOST_GAMES)?);
    let plan = Plan::new(registry, request)?;
    let table = &plan.course(seed, Vec::new())?.stage.jobs[0].table;
    let (mut worker, mut score) = (table.worker(seed), RunningScore::default());
    let games = asked.unwrap_or(if screen.is_terminal() { MOST_GAMES } else { UNATTENDED_GAMES });
    for number in 0..games {
        if number > 0 {
            (0..INTERVAL).for_each(|_| screen.pause());
            screen.print("\n")?;
        }
        let record = show::take_down(worker.as_mut(), number)?;
        let mut game = Reenactment::new(registry, &record, &Place::default(), &plan.setup.inputs)?;
        let lead = format!("Game {number} of seed {seed}");
        let Some(outcome) = film::show(&mut screen, &lead, &mut game)? else { return Ok(()) };
        // One strategy in every seat has only the seats to compare.
        let names = match table.entrants.len() == 1 && record.players > 1 {
            true => (0..record.players).map(|seat| format!("seat {seat}")).collect(),
            false => record.strategies.clone(),
        };
        score.add(&names, &outcome);
        screen.print(&score.table(&table.venue.layout))?;
        if screen.is_closed() {
            return Ok(());
        }
    }
    if asked.is_none() {
        terminal::tell(&format!("Stopped after {games} games; --games asks for more."));
    }
    Ok(())
}
