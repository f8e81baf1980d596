//! A class's bots, from a folder or from a CSV of names and commands. Each plays a trial, and
//! one that cannot is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::setup::Setup;
use crate::error::{Error, Result, same_name};
use crate::input::files::{DataFile, FILE_LIMIT, Place};
use crate::input::sheet::Sheet;
use crate::input::text;
use crate::registry::spec::Spec;
use crate::run::table::{Keep, Table};
use crate::run::venue::Venue;

const MOST_BOTS: usize = 1000;
const PROTOCOLS: [(&str, &str); 3] = [("json", "json"), ("line", "line"), ("gtp", "gtp")];
const NAME_HEADINGS: [&str; 5] = ["name", "student", "team", "label", "player"];
const COMMAND_HEADINGS: [&str; 5] = ["command", "strategy", "bot", "file", "program"];

/// A bot's name, and the strategy that seats it or what is wrong with its entry.
type Entry = (String, Result<Spec>);

/// The bots of `--roster` that can play at this venue. The others go to `setup.left_out`.
pub(super) fn admit(setup: &mut Setup, venue: &Arc<Venue>) -> Result<Vec<Spec>> {
    let Some(roster) = setup.request.one("roster").cloned() else { return Ok(Vec::new()) };
    let protocol = setup.request.choice("protocol", &PROTOCOLS)?.unwrap_or("json");
    let path = setup.inputs.locate(&roster.value, &roster.place);
    let entries = if path.is_dir() { of_folder(&path, protocol) } else { of_sheet(setup, &path, protocol) };
    let entries = entries.map_err(|error| error.at(&roster.place))?;
    if entries.is_empty() || entries.len() > MOST_BOTS {
        let error = Error::new(format!(
            "{} holds {} bots, and a roster takes 1 to {MOST_BOTS}",
            path.display(),
            entries.len()
        ));
        return Err(error
            .help("a folder holds .lua files, .py files or programs; a CSV has the columns name and command")
            .at(&roster.place));
    }
    let tables: Vec<_> = entries
        .iter()
        .map(|(_, spec)| trial_table(setup, venue, spec.as_ref().map_err(Clone::clone)?))
        .collect();
    let verdicts: Vec<_> = tables.into_par_iter().map(|table| trial(&table?)).collect();
    let mut admitted: Vec<Spec> = Vec::new();
    for ((name, spec), verdict) in entries.into_iter().zip(verdicts) {
        match verdict.and(spec) {
            Ok(_) if admitted.iter().any(|other| other.name() == name) => {
                setup.left_out.push((name, "an earlier bot has this name".into()))
            }
            Ok(spec) => admitted.push(spec),
            Err(error) => setup.left_out.push((name, error.to_string().replace("\n  help:", ";"))),
        }
    }
    if admitted.is_empty() {
        let reasons: String =
            setup.left_out.iter().map(|(name, reason)| format!("\n  {name}: {reason}")).collect();
        return Err(Error::new(format!("no bot of the roster can play:{reasons}")).at(&roster.place));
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

fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .map_err(|error| Error::new(format!("cannot read {}: {}", folder.display(), text::reason(&error))))?;
    let entries =
        entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn of_folder(folder: &Path, protocol: &str) -> Result<Vec<Entry>> {
    let entry = |path: &PathBuf| {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() }
            .unwrap_or_default()
            .to_string_lossy();
        let file = if path.is_dir() { main_file(path) } else { Ok(path.clone()) };
        labelled(&name, file.and_then(|file| of_file(&file.to_string_lossy(), protocol)), &Place::default())
    };
    Ok(visible_entries(folder)?.iter().filter(|path| !is_prose(path)).map(entry).collect())
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_prose(path: &Path) -> bool {
    ["md", "txt", "pdf", "csv", "toml"].contains(&ending(path).as_str())
}

/// The bot in a student's own folder.
fn main_file(folder: &Path) -> Result<PathBuf> {
    let mut files: Vec<_> =
        visible_entries(folder)?.into_iter().filter(|path| path.is_file() && !is_prose(path)).collect();
    if files.len() > 1 {
        files.retain(|file| {
            file.file_stem()
                .is_some_and(|stem| ["bot", "main"].iter().any(|name| stem.eq_ignore_ascii_case(name)))
        });
    }
    match <[_; 1]>::try_from(files) {
        Ok([file]) => Ok(file),
        Err(_) => Err(Error::new("its folder has no single bot")
            .help("call the file bot or main, with its usual ending")),
    }
}

fn of_file(file: &str, protocol: &str) -> Result<String> {
    let word = shell_words::quote(file);
    Ok(match ending(Path::new(file)).as_str() {
        "lua" => format!("lua:{file}"),
        "py" => format!("{protocol}:python3 {word}"),
        _ => format!("{protocol}:{word}"),
    })
}

fn of_sheet(setup: &Setup, path: &Path, protocol: &str) -> Result<Vec<Entry>> {
    let file = DataFile { name: path.display().to_string(), text: text::read(path, FILE_LIMIT)?.into() };
    let is_one_of = |cell: &str, headings: &[&str]| headings.iter().any(|heading| same_name(heading, cell));
    let sheet = Sheet::read(&file, "name,command", |cell| {
        is_one_of(cell, &NAME_HEADINGS) || is_one_of(cell, &COMMAND_HEADINGS)
    })?;
    let column = |headings: &[&str]| {
        let found = headings
            .iter()
            .find_map(|heading| sheet.header.cells.iter().position(|cell| same_name(heading, cell)));
        found.ok_or_else(|| {
            Error::new(format!("there is no column \"{}\"", headings[0]))
                .help("the header is name,command")
                .at(sheet.row_place(&sheet.header))
        })
    };
    let (names, commands) = (column(&NAME_HEADINGS)?, column(&COMMAND_HEADINGS)?);
    let offers = setup.game.offers();
    let is_strategy = |text: &str| {
        offers.iter().any(|offer| {
            same_name(
                offer.name.split(':').next().unwrap_or_default(),
                text.split(':').next().unwrap_or_default(),
            )
        })
    };
    let entry = |row: &crate::input::sheet::Row| {
        let (command, place) = (row.cell(commands), Place::line(path, row.line));
        let body = match command {
            "" => Err(Error::new("it has no command").at(&place)),
            _ if is_strategy(command) => Ok(command.into()),
            _ if setup.inputs.locate(command, &place).is_file() => of_file(command, protocol),
            _ => Ok(format!("{protocol}:{command}")),
        };
        labelled(if row.cell(names).is_empty() { command } else { row.cell(names) }, body, &place)
    };
    Ok(sheet.rows.iter().map(entry).collect())
}

fn labelled(name: &str, body: Result<String>, place: &Place) -> Entry {
    // These would end the label when the strategy is read back from `run.toml`.
    let name = name.replace(['=', ':'], "_").replace(char::is_control, " ").trim().to_string();
    let spec = body.and_then(|body| Spec::parse(&format!("{name}={body}"), place));
    (name, spec)
}
