//! A class's bots, from a folder or from a CSV of names and commands. Each plays a trial, and
//! one that cannot is left out.

mod folder;
mod sheet;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::input::files::Place;
use crate::registry::spec::Spec;
use crate::run::engine::Engine;
use crate::run::table::{Keep, Table};
use crate::run::venue::Venue;
use crate::seats::starter::PYTHON;

/// As many as a tournament takes.
const MOST_BOTS: usize = 200;
const PROTOCOLS: [(&str, &str); 3] = [("json", "json"), ("line", "line"), ("gtp", "gtp")];
/// What runs a file with each ending.
const INTERPRETERS: [(&str, &str); 8] = [
    ("py", PYTHON),
    ("js", "node"),
    ("mjs", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("sh", "sh"),
    ("java", "java"),
    ("jar", "java -jar"),
];

/// A bot's name, and the strategy that seats it or what is wrong with its entry.
type Entry = (String, Result<Spec>);

/// The bots of `--roster` that can play at this venue. The others go to `setup.left_out`.
pub(super) fn admit(setup: &mut Setup, venue: &Arc<Venue>) -> Result<Vec<Spec>> {
    let Some(roster) = setup.request.one("roster").cloned() else { return Ok(Vec::new()) };
    let protocol = setup.request.choice("protocol", &PROTOCOLS)?.unwrap_or("json");
    let guests = [setup.request.specs("strategies")?, setup.request.specs("against")?].concat();
    let path = setup.inputs.locate(&roster.value, &roster.place);
    let entries = if path.is_dir() {
        folder::read(&path, protocol, &guests)
    } else {
        sheet::read(setup, &path, protocol)
    };
    let entries = entries.map_err(|error| error.at(&roster.place))?;
    if !(1..=MOST_BOTS).contains(&entries.len()) {
        let (path, bots) = (path.display(), entries.len());
        return Err(Error::new(format!("{path} holds {bots} bots, and a roster takes 1 to {MOST_BOTS}"))
            .help("a folder holds .lua files, .py files or programs; a CSV has the columns name and command")
            .at(&roster.place));
    }
    let tables: Vec<_> = entries.iter().map(|(_, spec)| trial_table(setup, venue, &spec.clone()?)).collect();
    let threads = setup.request.whole("threads", 1..=u64::MAX)?.map(|threads| threads as usize);
    let verdicts: Vec<_> =
        Engine::new(threads)?.pool.install(|| tables.into_par_iter().map(|table| trial(&table?)).collect());
    let mut admitted: Vec<Spec> = Vec::new();
    for ((name, spec), verdict) in entries.into_iter().zip(verdicts) {
        let is_rival = |guest: &Spec, spec: &Spec| guest.name() == name && guest.body != spec.body;
        let reason = match verdict.and(spec) {
            Ok(_) if admitted.iter().any(|other| other.name() == name) => {
                "an earlier bot has this name".into()
            }
            Ok(spec) if guests.iter().any(|guest| is_rival(guest, &spec)) => {
                "another strategy of this run has this name".into()
            }
            Ok(spec) => {
                admitted.push(spec);
                continue;
            }
            Err(error) => error.to_string().replace("\n  help:", ";"),
        };
        setup.left_out.push((name, reason));
    }
    if admitted.is_empty() {
        let reasons: String =
            setup.left_out.iter().map(|(name, reason)| format!("\n  {name}: {reason}")).collect();
        return Err(Error::new(format!("no bot of the roster can play:{reasons}"))
            .help(format!("its programs were taken to speak {protocol}:; --protocol names another"))
            .at(&roster.place));
    }
    Ok(admitted)
}

fn trial_table(setup: &Setup, venue: &Arc<Venue>, spec: &Spec) -> Result<Arc<Table>> {
    let mut entrants = vec![setup.entrant(venue, spec, &[])?];
    if venue.players > 1 {
        entrants.push(setup.entrant(venue, &Spec::parse("random", &Place::default())?, &[])?);
    }
    let chairs = (0..venue.players).map(|chair| chair.min(1)).collect();
    Ok(setup.table(venue, entrants, chairs, Keep { faults: 1, ..Keep::default() }))
}

/// A bot is broken if it forfeits two games out of two against `random`.
fn trial(table: &Arc<Table>) -> Result<()> {
    let mut reason = String::new();
    for seed in 0..2 {
        let tally = table.worker(seed).play(0..1, None, &AtomicBool::new(false));
        let Some(fault) = tally.faults.first() else { return Ok(()) };
        let last_words = fault.output.lines().next_back().map(|line| format!(" (its last output: {line})"));
        reason = format!("it forfeited both trial games: {}{}", fault.reason, last_words.unwrap_or_default());
    }
    Err(Error::new(reason))
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_script(path: &Path) -> bool {
    let ending = ending(path);
    ending == "lua" || INTERPRETERS.iter().any(|&(known, _)| known == ending)
}

/// The strategy that seats the bot in a file.
fn of_file(file: &str, protocol: &str) -> String {
    let ending = ending(Path::new(file));
    match INTERPRETERS.iter().find(|&&(known, _)| known == ending) {
        _ if ending == "lua" => format!("lua:{file}"),
        Some((_, interpreter)) => format!("{protocol}:{interpreter} {}", shell_words::quote(file)),
        None if file.contains(std::path::is_separator) => format!("{protocol}:{}", shell_words::quote(file)),
        // A bare name would be looked for on the PATH.
        None => format!("{protocol}:./{}", shell_words::quote(file)),
    }
}

fn labelled(name: &str, body: Result<String>, place: &Place) -> Entry {
    // These would end the label when the strategy is read back from `run.toml`.
    let name = name.replace(['=', ':'], "_").replace(char::is_control, " ").trim().to_string();
    let spec = body.and_then(|body| Spec::parse(&format!("{name}={body}"), place));
    (name, spec)
}
