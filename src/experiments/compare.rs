//! `sim compare`: plays until one of two strategies is surely better, or they are surely close.

use std::sync::Arc;

use super::course::Course;
use super::setup::{Setup, distinct, need_intervals};
use super::{Experiment, Extent, tell};
use crate::analysis::estimate::Estimate;
use crate::analysis::reading::Reading;
use crate::error::{Error, Result};
use crate::game::Measure;
use crate::output::findings::Findings;
use crate::output::grid::{Grid, Row};
use crate::output::words::{self, count};
use crate::run::stage::{Look, Stage, StopRule};
use crate::run::table::{Entrant, Table};
use crate::run::tally::Tally;
use crate::settings::resolved::Resolved;

const USUAL_CAP: u64 = 100_000_000;
const USUAL_MARGIN: f64 = 0.005;

pub(super) struct Compare {
    /// A and B are its first two entrants.
    table: Arc<Table>,
    names: [String; 2],
    /// None if there are no other seats.
    field: Option<String>,
    cap: u64,
    rule: Sequential,
}

impl Compare {
    pub(super) fn new(setup: &Setup, resolved: &mut Resolved) -> Result<Self> {
        let (specs, field) = (setup.request.specs("strategies")?, setup.field()?);
        let [a, b] = &specs[..] else {
            let error = Error::new(format!("compare takes two strategies, not {}", specs.len()));
            return Err(error
                .help("write `sim compare GAME A B`; `sim tournament` ranks more")
                .at(setup.request.place("strategies")));
        };
        distinct(&[a.clone(), b.clone(), field.clone()])?;
        let (cap, margin) =
            (setup.games()?.unwrap_or(USUAL_CAP), setup.request.positive("margin")?.unwrap_or(USUAL_MARGIN));
        let venue = setup.measuring_venue()?;
        setup.check_size("margin", margin, &venue)?;
        let mut entrants = vec![setup.entrant(&venue, a, &[])?, setup.entrant(&venue, b, &[])?];
        if a.name() == b.name() {
            entrants[1] =
                Arc::new(Entrant { name: format!("{} (2)", b.name()), ..Entrant::clone(&entrants[1]) });
        }
        let (filler, mut chairs) = (setup.entrant(&venue, &field, &[])?, vec![0, 1]);
        if venue.players > 2 {
            let known = entrants.iter().position(|entrant| entrant.name == filler.name);
            chairs.resize(venue.players, known.unwrap_or(2));
            entrants.extend(known.is_none().then_some(filler));
        }
        let table = setup.table(&venue, entrants, chairs, setup.keep(1, true));
        need_intervals(&table, "compare")?;
        resolved.put_specs("strategies", &specs);
        resolved.put("field", field.to_string());
        resolved.put("margin", margin);
        resolved.put("games", cap as i64);
        setup.resolve(resolved, std::slice::from_ref(&table), &[]);
        let (names, field) =
            ([a, b].map(|spec| spec.name().into()), (venue.players > 2).then(|| field.name().into()));
        Ok(Self { table, names, field, cap, rule: Sequential { margin, measure: venue.layout.measure } })
    }

    /// The table at which the answer holds.
    fn setting(&self) -> String {
        match (&self.field, self.table.venue.players) {
            (Some(field), players) => format!("at a table of {players} with {field} in the other seats"),
            (None, 1) => "when each plays the same cards alone".into(),
            (None, _) => "head to head".into(),
        }
    }

    fn answer(&self, reading: Reading, gap: Estimate, verdict: Verdict) -> String {
        let ([a, b], layout, setting) = (&self.names, reading.layout(), self.setting());
        let (size, margin) = (words::gap(layout, gap), words::size(layout, self.rule.margin));
        match verdict {
            Verdict::A => format!("{a} is better than {b} {setting}, by {size}."),
            Verdict::B => {
                format!("{b} is better than {a} {setting}, by {}.", words::gap(layout, gap.times(-1.0)))
            }
            Verdict::Equal => {
                format!("{a} and {b} are within {margin} of each other {setting}: the difference is {size}.")
            }
            Verdict::Undecided => format!(
                "Undecided after {}: {setting}, {a} minus {b} is {size}.",
                count(reading.games(), "game")
            ),
        }
    }
}

impl Experiment for Compare {
    fn extent(&self) -> Extent {
        Extent::Until(Some(self.cap * self.table.seating.repeats()))
    }

    fn stage(&self, _setup: &Setup, seed: u64, _journal: &[Vec<f64>]) -> Result<Stage> {
        let mut stage = Stage { rule: Some(Arc::new(self.rule)), ..Stage::default() };
        stage.add(&self.table, seed, self.cap);
        Ok(stage)
    }

    fn findings(&self, course: &Course) -> Findings {
        let reading = course.reading(0);
        let gap = reading.difference(0, 1).at_any_look();
        let verdict = self.rule.verdict(gap);
        let row = Row::default()
            .put("a", &*self.names[0])
            .put("b", &*self.names[1])
            .put("measure", reading.layout().measure.column())
            .put("games", reading.games())
            .sole_estimate("difference", gap)
            .put("verdict", verdict.word())
            .put("players", self.table.venue.players)
            .put("field", self.field.as_deref())
            .put("margin", self.rule.margin);
        let look = |look: &Look| {
            Row::default()
                .put("games", look.games)
                .put("difference", look.value)
                .put("low", look.low)
                .put("high", look.high)
        };
        let mut findings = tell::table::findings(reading, course.seed);
        findings.answer = self.answer(reading, gap, verdict);
        findings.notes = match verdict {
            Verdict::A | Verdict::B => vec!["It stopped as soon as that was sure, so go by the interval for the size; a plain run with --precision narrows it.".into()],
            Verdict::Undecided if gap.interval.is_some() => vec!["Allow more --games, or a wider --margin.".into()],
            _ => Vec::new(),
        };
        findings.tables.insert(0, Grid::new("compare", [row]));
        let looks = &course.standings[0].looks;
        findings.tables.extend((!looks.is_empty()).then(|| Grid::new("looks", looks.iter().map(look))));
        findings
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    A,
    B,
    Equal,
    Undecided,
}

impl Verdict {
    fn word(self) -> &'static str {
        ["a", "b", "equal", "undecided"][self as usize]
    }
}

#[derive(Clone, Copy)]
struct Sequential {
    margin: f64,
    measure: Measure,
}

impl Sequential {
    fn verdict(self, gap: Estimate) -> Verdict {
        match () {
            () if gap.is_surely_above(0.0) => Verdict::A,
            () if gap.is_surely_below(0.0) => Verdict::B,
            () if gap.is_surely_above(-self.margin) && gap.is_surely_below(self.margin) => Verdict::Equal,
            () => Verdict::Undecided,
        }
    }
}

impl StopRule for Sequential {
    fn first_look(&self) -> u64 {
        if self.measure == Measure::WinRate { 32 } else { 200 }
    }

    fn look(&self, table: &Table, tally: &Tally) -> (bool, Option<Look>) {
        let reading = Reading { table, tally };
        let gap = reading.difference(0, 1).at_any_look();
        let look =
            gap.interval.map(|(low, high)| Look { games: reading.games(), value: gap.value, low, high });
        (look.is_none() || self.verdict(gap) != Verdict::Undecided, look)
    }
}
