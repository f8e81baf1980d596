//! How a game's results are to be read: units, the measure of success, and the metrics.
//!
//! Results are whole numbers, so that sums are exact in any order. A fraction is a whole
//! number with a divisor declared here.

use super::Outcome;
use super::ledger::Ledger;

/// The scoring and the metrics of a game under given rules.
#[derive(Debug, Clone)]
pub struct Layout {
    pub(crate) metrics: Vec<Metric>,
    pub(crate) measure: Measure,
    pub(crate) score_divisor: i64,
    /// The seats play the house: a win is a net gain, and is never split.
    pub(crate) against_house: bool,
    /// The per-seat metric that holds the amount staked, to give the edge per unit.
    pub(crate) stake: Option<&'static str>,
    /// The unit of "mean score times 100" that players of the game quote.
    pub(crate) per_hundred: Option<&'static str>,
    pub(crate) ledger: Option<Ledger>,
}

/// What strategies are compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    WinRate,
    MeanScore,
}

impl Measure {
    /// The column of `summary.csv`.
    pub(crate) fn column(self) -> &'static str {
        match self {
            Self::WinRate => "win_rate",
            Self::MeanScore => "mean_score",
        }
    }
}

impl Layout {
    /// A game that is judged by wins. Every game also has the metrics `moves` and `unfinished`.
    pub fn new(metrics: impl IntoIterator<Item = Metric>) -> Self {
        Self {
            metrics: metrics.into_iter().collect(),
            measure: Measure::WinRate,
            score_divisor: 1,
            against_house: false,
            stake: None,
            per_hundred: None,
            ledger: None,
        }
    }

    /// Compares strategies by their mean score, as games for money are.
    #[must_use]
    pub fn judged_by_score(mut self) -> Self {
        self.measure = Measure::MeanScore;
        self
    }

    /// Declares that raw scores are `divisor` times the scores to be shown.
    #[must_use]
    pub fn score_divisor(mut self, divisor: i64) -> Self {
        assert!(divisor > 0, "a divisor must be positive");
        self.score_divisor = divisor;
        self
    }

    pub(crate) fn against_house(mut self, stake: &'static str) -> Self {
        self.against_house = true;
        self.stake = Some(stake);
        self.judged_by_score()
    }

    pub(crate) fn per_hundred(mut self, unit: &'static str) -> Self {
        self.per_hundred = Some(unit);
        self
    }

    pub(crate) fn ledger(mut self, ledger: Ledger) -> Self {
        self.ledger = Some(ledger);
        self
    }

    /// Each seat's score in the units that users see.
    pub(crate) fn shown_scores(&self, outcome: &Outcome) -> Vec<f64> {
        outcome.scores[..outcome.players].iter().map(|&raw| raw as f64 / self.score_divisor as f64).collect()
    }

    /// The metrics that belong to a seat, in order.
    pub(crate) fn seat_metrics(&self) -> impl Iterator<Item = &Metric> {
        self.metrics.iter().filter(|metric| metric.scope != Scope::Game)
    }

    /// Appends the metrics that the runner itself reports.
    pub(crate) fn with_common_metrics(mut self) -> Self {
        self.metrics.extend([Metric::seat("moves"), Metric::game("unfinished").flag()]);
        self
    }
}

/// Something that is counted in each game.
#[derive(Debug, Clone)]
pub struct Metric {
    pub(crate) name: &'static str,
    pub(crate) scope: Scope,
    pub(crate) divisor: i64,
    pub(crate) is_flag: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Game,
    SeatTotal,
    SeatMean,
}

impl Metric {
    /// A count that belongs to the game as a whole.
    pub fn game(name: &'static str) -> Self {
        Self { name, scope: Scope::Game, divisor: 1, is_flag: false }
    }

    /// A count for each seat. The game's figure is their total.
    pub fn seat(name: &'static str) -> Self {
        Self { scope: Scope::SeatTotal, ..Self::game(name) }
    }

    /// A count for each seat. The game's figure is their mean.
    pub fn seat_mean(name: &'static str) -> Self {
        Self { scope: Scope::SeatMean, ..Self::game(name) }
    }

    /// Declares that raw values are `divisor` times the values to be shown.
    #[must_use]
    pub fn divisor(mut self, divisor: i64) -> Self {
        assert!(divisor > 0, "a divisor must be positive");
        self.divisor = divisor;
        self
    }

    /// Declares that every value is 0 or 1, so that the mean gets the interval of a rate.
    #[must_use]
    pub fn flag(mut self) -> Self {
        self.is_flag = true;
        self
    }

    /// What the sum over all seats is divided by to give the game's figure.
    pub(crate) fn game_divisor(&self, players: usize) -> i64 {
        if self.scope == Scope::SeatMean { self.divisor * players as i64 } else { self.divisor }
    }
}
