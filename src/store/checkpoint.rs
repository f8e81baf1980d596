//! How far a run or a shard has got: a line with the version and a checksum, then one of JSON.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::results::Versioned;
use super::{check_version, whole_file};
use crate::error::{Error, Result};
use crate::input::files::sha256;
use crate::input::text::{self, MEGABYTE};
use crate::output::csv::Style;
use crate::output::game_rows::RowLayout;
use crate::run::stage::Standing;

const VERSION: u32 = 1;

const LIMIT: u64 = 2048 * MEGABYTE;

/// Share `index` of `count`, counting from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const MOST: u64 = 1_000_000;

    /// Reads `I/N`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
            .filter(|shard| shard.index < shard.count && shard.count <= Self::MOST)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) build: String,
    /// Of the settings, with the seed.
    pub(crate) id: String,
    pub(crate) shard: Option<Shard>,
    /// What each finished stage measured, in an experiment of several.
    pub(crate) journal: Vec<Vec<f64>>,
    /// The games of those stages.
    pub(crate) earlier_games: u64,
    /// The jobs of the present stage that have begun, by index.
    pub(crate) standings: Vec<(usize, Standing)>,
    pub(crate) rows: Option<RowsMark>,
}

/// How much of `--games-csv` belongs to the games of a checkpoint.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RowsMark {
    pub(crate) path: PathBuf,
    pub(crate) style: Style,
    pub(crate) layout: RowLayout,
    pub(crate) bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    sha256: String,
}

impl Checkpoint {
    pub(crate) fn games(&self) -> u64 {
        self.earlier_games + self.standings.iter().map(|(_, standing)| standing.tally.games).sum::<u64>()
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let body = serde_json::to_string(self)
            .map_err(|error| Error::failed(format!("cannot write {}: {error}", path.display())))?;
        let header = serde_json::json!(Header { version: VERSION, sha256: sha256(body.as_bytes()) });
        whole_file::write_durably(path, format!("{header}\n{body}\n").as_bytes())
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let damaged = || {
            Error::new("it is damaged, and none of its games can be trusted")
                .help("play them again with --force, which keeps the file")
        };
        let read = || {
            let text =
                text::read(path, LIMIT).map_err(|error| if path.is_file() { damaged() } else { error })?;
            let (header, body) = text.trim_end().split_once('\n').ok_or_else(damaged)?;
            check_version(
                serde_json::from_str::<Versioned>(header).map_err(|_| damaged())?.version,
                VERSION,
            )?;
            let is_whole = serde_json::from_str::<Header>(header)
                .is_ok_and(|header| header.sha256 == sha256(body.as_bytes()));
            serde_json::from_str(body).ok().filter(|_| is_whole).ok_or_else(damaged)
        };
        read().map_err(|error| error.at(path.display()))
    }
}
