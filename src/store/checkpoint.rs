//! How far a run or a shard has got.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{SHARD_FILE, sealed};
use crate::error::Result;
use crate::output::csv::Style;
use crate::output::game_rows::RowLayout;
use crate::run::stage::Standing;

const VERSION: u32 = 1;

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
    /// Only in a finished shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) recipe: Option<Recipe>,
}

/// All that a merge needs beside the tallies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// The text of the whole run's `run.toml`.
    pub(crate) settings: String,
    /// The scripts and data files by name, which only shard 0 carries.
    pub(crate) texts: BTreeMap<String, String>,
    /// The bots of a roster that did not play, each with the reason.
    pub(crate) left_out: Vec<(String, String)>,
}

/// How much of `--games-csv` belongs to the games of a checkpoint.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RowsMark {
    /// As it was typed, for messages.
    pub(crate) path: PathBuf,
    pub(crate) style: Style,
    pub(crate) layout: RowLayout,
    pub(crate) extent: RowsExtent,
}

/// The start of a file of rows. Its last bytes tell it from the rows of another run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RowsExtent {
    pub(crate) bytes: u64,
    pub(crate) tail_sha256: String,
}

impl Checkpoint {
    pub(crate) fn games(&self) -> u64 {
        self.earlier_games + self.standings.iter().map(|(_, standing)| standing.tally.games).sum::<u64>()
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        sealed::write(path, VERSION, self)
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::read_part(path)
    }

    /// Reads only the fields that `T` has.
    pub(crate) fn read_part<T: DeserializeOwned>(path: &Path) -> Result<T> {
        let repair = match path.ends_with(SHARD_FILE) {
            true => "copy it again from where it was played, or play the shard again",
            false => "play its games again with --force, which keeps the file",
        };
        sealed::read(path, VERSION, repair)
    }
}
