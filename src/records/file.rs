//! A `.jsonl` file of game records.

use std::path::Path;

use crate::error::{Error, Result};
use crate::input::files::Place;
use crate::input::text::{self, MEGABYTE};
use crate::run::record::{Record, VERSION};
use crate::store::check_version;
use crate::store::results::Versioned;

pub(crate) const LIMIT: u64 = 256 * MEGABYTE;

/// Each game of the file with its place, or what is wrong with its line.
pub(crate) fn read(path: &Path) -> Result<Vec<(Place, Result<Record>)>> {
    let text = text::read(path, LIMIT)?;
    let lines = text
        .lines()
        .map(str::trim)
        .enumerate()
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let games: Vec<_> = lines.map(|(index, line)| (Place::line(path, index + 1), parse(line))).collect();
    if games.is_empty() {
        return Err(Error::new("there is no game in it")
            .help("a record is one line of JSON for each game")
            .at(path.display()));
    }
    Ok(games)
}

pub(crate) fn parse(line: &str) -> Result<Record> {
    if let Ok(Versioned { version }) = serde_json::from_str(line) {
        check_version(version, VERSION)?;
    }
    serde_json::from_str(line).map_err(|error| {
        let fault = error.to_string().replace(" at line 1 column ", " at column ");
        Error::new(format!("not a game record: {fault}"))
            .help(r#"each line reads like {"game":"quoridor","rules":"standard","players":2,"moves":["e2"]}"#)
    })
}
