//! Who sits down for `sim play`, and with how much credit.

use crate::error::{Error, Result, same_name};
use crate::experiments::setup::Setup;
use crate::input::files::Place;
use crate::param::Setting;
use crate::registry::spec::Spec;
use crate::run::venue::Venue;
use crate::seats::human;
use crate::settings::keys::key;

/// The rounds after which a visit to the house ends, unless told otherwise.
const USUAL_ROUNDS: u64 = 10_000;
/// The credit to start with, in minimum bets, unless told otherwise.
const USUAL_CREDIT: i64 = 100;
const MOST_CREDIT: i64 = 1_000_000_000_000;

pub(super) fn is_person(spec: &Spec) -> bool {
    same_name(spec.head().0, human::NAME)
}

/// A strategy for each seat. A person takes seat 0 unless the list says where, and the last
/// strategy fills the seats that are left.
pub(super) fn seats(setup: &Setup) -> Result<Vec<Spec>> {
    let (info, place) = (setup.game.info(), setup.request.place("strategies"));
    let mut specs = setup.request.specs("strategies")?;
    if let Some(spec) = specs.iter().find(|spec| is_person(spec) && spec.body.contains(':')) {
        let error = Error::new(format!("\"{}\" has a parameter, and a person takes none", spec.body));
        return Err(error.help("write human, or NAME=human").at(&place));
    }
    let named = specs.len();
    if !specs.iter().any(is_person) {
        specs.insert(0, Spec::parse(human::NAME, &place)?);
    }
    let players =
        setup.players()?.unwrap_or(if named > 1 { specs.len() } else { info.usual_players.max(specs.len()) });
    let help = "name one for each seat, with human for a person; without a human, one is added";
    info.check_players(players).map_err(|error| error.help(help).at(&place))?;
    if specs.len() > players {
        let error = Error::new(format!("{} players do not fit a table of {players}", specs.len()));
        return Err(error.help(help).at(&place));
    }
    let filler = if named == 0 { Spec::parse("normal", &place)? } else { specs[specs.len() - 1].clone() };
    specs.resize(players, filler);
    Ok(specs)
}

/// Turns a game against the house, which is one round on unlimited credit, into a long visit
/// with a bankroll. What the user has set stays.
pub(super) fn give_credit(setup: &mut Setup, venue: &Venue, rounds: Option<u64>) -> Result<()> {
    let credit = (USUAL_CREDIT * venue.options.int("min-bet")).min(MOST_CREDIT);
    let usual = [("rounds", rounds.unwrap_or(USUAL_ROUNDS).to_string()), ("bankroll", credit.to_string())];
    let is_set = |name: &str| setup.request.all("set").iter().any(|setting| same_name(&setting.key, name));
    let unset = usual.iter().filter(|(name, _)| !is_set(name));
    let settings = unset.map(|(name, value)| Setting::new(name, value, &Place::flag("games"))).collect();
    setup.request.put(key("set"), settings)
}
