//! `sim replay`: shows a game of a run, or the games of a record file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::examples;
use crate::error::{Error, Result};
use crate::input::files::{Inputs, Place};
use crate::input::number;
use crate::param::Setting;
use crate::records::file::{self, Entry};
use crate::records::reenactment::Reenactment;
use crate::registry::Registry;
use crate::run::record::Record;
use crate::show::past_run::{PastRun, find_name};
use crate::show::scores::has_lost;
use crate::show::screen::Screen;
use crate::show::{self, film};
use crate::store::whole_file::{self, real_path};
use crate::store::{RECORDS_FILE, RESULTS_FILE, RUN_FILE};

const LONGEST_DELAY: Duration = Duration::from_secs(60);

pub(super) fn delay_flag(usual: &'static str, help: &'static str) -> Arg {
    Arg::new("delay")
        .long("delay")
        .value_name("MS")
        .allow_negative_numbers(true)
        .default_value(usual)
        .help(help)
}

/// The screen of a command that has the [`delay_flag`].
pub(super) fn screen(matches: &ArgMatches) -> Result<Screen> {
    let text = matches.get_one::<String>("delay").expect("the delay has a default");
    let delay = Setting::new("delay", text, &Place::flag("delay")).parsed(
        "milliseconds from 0 to 60000",
        |text| {
            let millis = number::whole(text).and_then(|millis| millis.try_into().ok());
            millis
                .map(Duration::from_millis)
                .or_else(|| number::duration(text))
                .filter(|&delay| delay <= LONGEST_DELAY)
        },
    )?;
    Ok(Screen::new(delay))
}

pub(super) fn record_flag(help: &'static str) -> Arg {
    Arg::new("record").long("record").value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
}

/// The file of the [`record_flag`], once it is known that it can be written.
pub(super) fn record_path(matches: &ArgMatches) -> Result<Option<&Path>> {
    let Some(path) = matches.get_one::<PathBuf>("record") else { return Ok(None) };
    let is_replaceable = |path: &Path| {
        let is_stored = path.ends_with(RECORDS_FILE) && path.with_file_name(RESULTS_FILE).exists();
        let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
        !is_stored
            && (!path.is_file() || is_empty || file::read(path).is_ok_and(|games| games[0].record().is_ok()))
    };
    let refusal = match () {
        () if path == Path::new("-") => {
            "standard output shows the game, so the record cannot go there".into()
        }
        () if !is_replaceable(path) => {
            format!("{} holds something that a record must not replace", path.display())
        }
        () => return whole_file::check(path).map(|()| Some(path.as_path())),
    };
    Err(Error::new(refusal).help("name a new file, such as game.jsonl").at(Place::flag("record")))
}

pub(super) fn command() -> Command {
    let source = Arg::new("source").value_name("RUN").required(true).value_parser(value_parser!(PathBuf));
    let game = Arg::new("game").long("game").value_name("N").allow_negative_numbers(true);
    let lost_by = Arg::new("lost-by").long("lost-by").value_name("NAME");
    let force = Arg::new("force").long("force").action(ArgAction::SetTrue);
    Command::new("replay")
        .about("Shows a game of a run or a record, move by move, with all hands open")
        .arg(source.help("A run folder, or a file of records (.jsonl)"))
        .arg(game.help("The game's number, as in --games-csv [default: 0, or every game of a file]"))
        .arg(lost_by.help("Shows the first game that this strategy lost, from --game on"))
        .arg(delay_flag("500", "Milliseconds between moves, on a terminal"))
        .arg(record_flag("Saves the game, for `sim check` and `sim replay`"))
        .arg(force.help("Plays the deal again even if sim or a bot has changed since the run"))
        .after_help(examples(&[
            "sim replay results/uno-1a2b3c4d --game 17",
            "sim replay results/uno-1a2b3c4d --lost-by smart --record loss.jsonl",
            "sim replay loss.jsonl --delay 100",
        ]))
}

struct Choice<'a> {
    game: Option<u64>,
    lost_by: Option<&'a str>,
    save: Option<&'a Path>,
}

pub(super) fn run(registry: &Registry, matches: &ArgMatches) -> Result<()> {
    let source = matches.get_one::<PathBuf>("source").expect("the source is required");
    let game = matches.get_one::<String>("game").map(|text| Setting::new("game", text, &Place::flag("game")));
    let choice = Choice {
        game: game.map(|setting| setting.whole(0..=u64::MAX)).transpose()?,
        lost_by: matches.get_one::<String>("lost-by").map(String::as_str),
        save: record_path(matches)?,
    };
    let mut screen = screen(matches)?;
    let folder = if source.ends_with(RUN_FILE) { source.with_file_name(".") } else { source.clone() };
    show::as_in_a_run(|| match folder.is_dir() {
        true => of_run(
            registry,
            &PastRun::open(registry, &folder, matches.get_flag("force"))?,
            &choice,
            &mut screen,
        ),
        false => of_file(registry, source, &choice, &mut screen),
    })
}

fn of_run(registry: &Registry, run: &PastRun, choice: &Choice, screen: &mut Screen) -> Result<()> {
    let from = choice.game.unwrap_or(0);
    let number = choice.lost_by.map_or(Ok(from), |name| run.lost_by(name, from))?;
    let record = run.game(number)?;
    let deal = || Reenactment::new(registry, &record, &run.place, &run.inputs);
    let at_game = |error: Error| error.at(format!("game {number}"));
    if let Some(path) = choice.save {
        file::write(path, &[deal().and_then(Reenactment::with_counts).map_err(at_game)?])?;
    }
    deal()
        .and_then(|mut game| film::show(screen, &format!("Game {number}"), &mut game))
        .map(drop)
        .map_err(at_game)
}

fn of_file(registry: &Registry, path: &Path, choice: &Choice, screen: &mut Screen) -> Result<()> {
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("phh") || ending.eq_ignore_ascii_case("phhs"))
    {
        return Err(Error::new("hand histories cannot be shown")
            .help("`sim check` reads them")
            .at(path.display()));
    }
    if choice.save.is_some_and(|save| real_path(save) == real_path(path)) {
        return Err(Error::new("it names the file that is replayed")
            .help("name a new file")
            .at(Place::flag("record")));
    }
    let (entries, inputs) = (file::read(path)?, Inputs::default());
    let deal = |entry| deal(registry, entry, &inputs);
    let chosen: Vec<&Entry> = match (choice.lost_by, choice.game) {
        (Some(typed), from) => vec![first_loss(&entries, typed, from.unwrap_or(0), deal)?],
        (None, Some(number)) => {
            vec![entries.iter().find(|entry| entry.number == number).ok_or_else(|| {
                let [first, last] = [0, entries.len() - 1].map(|index| entries[index].number);
                let help = if first == last {
                    format!("it holds game {first}")
                } else {
                    format!("its games go from {first} to {last}")
                };
                Error::new(format!("it has no game {number}")).help(help).at(path.display())
            })?]
        }
        (None, None) => entries.iter().collect(),
    };
    if let Some(path) = choice.save {
        let counted = |&entry: &_| deal(entry)?.with_counts().map_err(|error| error.at(entry));
        file::write(path, &chosen.iter().map(counted).collect::<Result<Vec<Record>>>()?)?;
    }
    for (index, &entry) in chosen.iter().enumerate() {
        screen.print(if index > 0 { "\n" } else { "" })?;
        film::show(screen, &format!("Game {}", entry.number), &mut deal(entry)?)
            .map_err(|error| error.at(entry))?;
        if screen.is_closed() {
            break;
        }
    }
    Ok(())
}

fn deal<'a>(registry: &Registry, entry: &'a Entry, inputs: &Inputs) -> Result<Reenactment<'a>> {
    Reenactment::new(registry, entry.record()?, &entry.place, inputs).map_err(|error| error.at(entry))
}

fn first_loss<'a>(
    entries: &'a [Entry],
    typed: &str,
    from: u64,
    deal: impl Fn(&'a Entry) -> Result<Reenactment<'a>>,
) -> Result<&'a Entry> {
    let name =
        find_name(typed, entries.iter().flat_map(Entry::record).flat_map(|record| &record.strategies))?;
    for entry in entries.iter().filter(|entry| entry.number >= from) {
        let game = deal(entry)?;
        if has_lost(game.record, name, game.venue.layout.measure) {
            return Ok(entry);
        }
    }
    Err(Error::failed(format!("{name} lost none of these games")))
}
