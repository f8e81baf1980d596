//! The charts that fit each experiment. A chart whose table is missing or empty is left out.

mod bankrolls;
mod distributions;
mod progress;
mod standings;
mod sweep;
mod tournament;

use super::draw::Unit;
use crate::game::MAX_SEATS;
use crate::settings::keys::Kind;
use crate::store::results::Results;

/// The most rows in a chart of intervals.
const MOST_ENTRIES: usize = 30;

/// The name of each chart's file, without `.svg`. Those drawn once a strategy add `-1`, `-2` and so on.
const NAMES: [&str; 18] = [
    "win-rates",
    "mean-scores",
    "house-edges",
    "seats",
    "lengths",
    "scores",
    "cards",
    "bankrolls",
    "looks",
    "generations",
    "ratings",
    "pairs",
    "sweep",
    "sweep-edge",
    "sweep-seat",
    "sweep-length",
    "sweep-ruin",
    "sweep-unfinished",
];

pub(super) struct Chart {
    pub(super) file: String,
    /// How to read it.
    pub(super) caption: String,
    pub(super) svg: String,
}

impl Chart {
    fn new(name: &str, caption: impl Into<String>, svg: Option<String>) -> Option<Self> {
        let file = format!("{name}.svg");
        debug_assert!(is_file_name(&file), "{file} is not among the names");
        Some(Self { file, caption: caption.into(), svg: svg? })
    }
}

pub(super) fn is_file_name(file: &str) -> bool {
    let Some(name) = file.strip_suffix(".svg") else { return false };
    let is_numbered = |stem| (1..=MAX_SEATS).any(|number| name == format!("{stem}-{number}"));
    NAMES.contains(&name) || ["bankrolls", "sweep", "sweep-edge"].into_iter().any(is_numbered)
}

/// The name for one of `count` charts of a kind.
fn numbered(name: &str, index: usize, count: usize) -> String {
    if count == 1 { name.into() } else { format!("{name}-{}", index + 1) }
}

/// A column that strategies are judged by.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Measure {
    column: &'static str,
    label: &'static str,
    unit: Unit,
}

impl Measure {
    const WIN_RATE: Self = Self { column: "win_rate", label: "Win rate", unit: Unit::Percent };
    const MEAN_SCORE: Self = Self { column: "mean_score", label: "Mean score", unit: Unit::Plain };
    const HOUSE_EDGE: Self = Self { column: "house_edge", label: "House edge", unit: Unit::Percent };

    fn of(results: &Results) -> Self {
        if results.measure == Self::WIN_RATE.column { Self::WIN_RATE } else { Self::MEAN_SCORE }
    }

    fn axis(self) -> (&'static str, Unit) {
        (self.label, self.unit)
    }
}

pub(super) fn of(results: &Results) -> Vec<Chart> {
    match results.command {
        Kind::Run => one_table(results),
        Kind::Compare => progress::looks(results).into_iter().chain(one_table(results)).collect(),
        Kind::Tournament => tournament::charts(results),
        Kind::Sweep => sweep::charts(results),
        Kind::Tune => standings::tuned(results).into_iter().chain(progress::generations(results)).collect(),
    }
}

fn one_table(results: &Results) -> Vec<Chart> {
    let first = [standings::strategies(results), standings::house_edges(results), standings::seats(results)];
    let last = [distributions::lengths(results), distributions::scores(results), standings::cards(results)];
    first.into_iter().flatten().chain(bankrolls::charts(results)).chain(last.into_iter().flatten()).collect()
}
