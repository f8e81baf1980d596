//! A `.jsonl` file of game records.

use std::fmt;
use std::path::Path;

use crate::error::{Error, Result};
use crate::input::files::Place;
use crate::input::text::{self, MEGABYTE};
use crate::run::record::{Record, VERSION};
use crate::store::results::Versioned;
use crate::store::{check_version, whole_file};

pub(crate) const LIMIT: u64 = 256 * MEGABYTE;

/// A line of the file. It prints as its place and number.
pub(crate) struct Entry {
    pub(crate) place: Place,
    /// The record's own number, or else its position among the file's games, from 1.
    pub(crate) number: u64,
    record: Result<Record>,
}

impl Entry {
    /// The game, or what is wrong with its line.
    pub(crate) fn record(&self) -> Result<&Record> {
        self.record.as_ref().map_err(|error| error.clone().at(self))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, game {}", self.place, self.number)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<Entry>> {
    let text = text::read(path, LIMIT)?;
    let lines = text
        .lines()
        .map(str::trim)
        .enumerate()
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let entry = |((index, line), position): ((usize, &str), u64)| {
        let record = parse(line);
        let number = record.as_ref().ok().and_then(|record| record.number).unwrap_or(position);
        Entry { place: Place::line(path, index + 1), number, record }
    };
    let games: Vec<_> = lines.zip(1..).map(entry).collect();
    if games.is_empty() {
        return Err(Error::new("there is no game in it")
            .help("a record is one line of JSON for each game")
            .at(path.display()));
    }
    Ok(games)
}

pub(crate) fn write(path: &Path, records: &[Record]) -> Result<()> {
    let line = |record| serde_json::to_string(record).expect("a record is plain data") + "\n";
    whole_file::write(path, records.iter().map(line).collect::<String>().as_bytes())
}

fn parse(line: &str) -> Result<Record> {
    if let Ok(Versioned { version }) = serde_json::from_str(line) {
        check_version(version, VERSION)?;
    }
    serde_json::from_str(line).map_err(|error| {
        let fault = error.to_string().replace(" at line 1 column ", " at column ");
        Error::new(format!("not a game record: {fault}"))
            .help(r#"each line reads like {"game":"quoridor","rules":"standard","players":2,"moves":["e2"]}"#)
    })
}
