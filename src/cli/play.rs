//! `sim play`: seats people at the terminal.

use clap::{Arg, ArgMatches, Command};

use super::{examples, flags, show_flags};
use crate::error::Result;
use crate::experiments::setup::Setup;
use crate::input::files::Place;
use crate::registry::Registry;
use crate::registry::spec::Spec;
use crate::settings::keys::Kind;
use crate::show;
use crate::show::sitting::Sitting;

pub(super) fn command() -> Command {
    let hint = Arg::new("hint").long("hint").value_name("STRATEGY").default_value("hard");
    Command::new("play")
        .about("Seats you at the table, against bots or other people")
        .arg(flags::game())
        .args(flags::named(show_flags::TABLE))
        .mut_arg("games", |arg| {
            arg.help("Games to play; for money, rounds [default: 1; for money, until you leave]")
        })
        .mut_arg("strategies", |arg| {
            arg.help(
                "Your opponents; or every seat in order, with [NAME=]human for each person [default: normal]",
            )
        })
        .arg(hint.help("The strategy that gives hints"))
        .arg(show_flags::delay("300", "Milliseconds between the things that happen, on a terminal"))
        .arg(show_flags::record("Saves the games, for `sim check` and `sim replay`"))
        .after_help(examples(&[
            "sim play uno",
            "sim play quoridor --strategies hard",
            "sim play rummy --strategies ann=human,ben=human,easy",
            "sim play blackjack --set bankroll=50",
        ]))
}

pub(super) fn run(registry: &Registry, matches: &ArgMatches) -> Result<()> {
    show::as_in_a_run(|| {
        let setup = Setup::new(registry, flags::request(Kind::Run, matches)?)?;
        let adviser = matches.get_one::<String>("hint").expect("the hint has a default");
        let adviser = Spec::parse(adviser, &Place::flag("hint"))?;
        Sitting::new(registry, setup, adviser, show_flags::screen(matches)?)?
            .play(show_flags::record_path(matches)?)
    })
}
