//! A sweep's tidy table, and what it says.

use super::Sweep;
use super::axis::{self, Target};
use crate::analysis::estimate::Estimate;
use crate::analysis::reading::Reading;
use crate::experiments::course::Course;
use crate::experiments::tell::{self, summary};
use crate::game::Measure;
use crate::output::findings::Findings;
use crate::output::grid::{Grid, Row};
use crate::output::words::{self, Digits, Shown, count};

const MOST_ROWS_SHOWN: usize = 60;

/// One strategy in one combination.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    reading: Reading<'a>,
    entrant: usize,
    /// The same strategy's reading in the first combination.
    first: Reading<'a>,
}

impl Line<'_> {
    fn name(&self) -> &str {
        &self.reading.table.entrants[self.entrant].name
    }

    /// A metric's mean. Against the house each strategy plays for itself, so this is its own.
    fn metric(&self, index: usize) -> Estimate {
        let layout = self.reading.layout();
        let own = self.reading.behaviour(self.entrant, layout.metrics[index].name);
        own.filter(|_| layout.against_house).unwrap_or_else(|| self.reading.metric(index))
    }

    /// How far the measure lies from the first combination's, where both have the same one.
    fn difference(&self) -> Estimate {
        match self.index {
            0 => Estimate::around(0.0, 0.0),
            _ if self.reading.layout().measure != self.first.layout().measure => Estimate::bare(f64::NAN),
            _ => self.reading.gain_over(self.first, self.entrant),
        }
    }
}

pub(super) fn findings(sweep: &Sweep, course: &Course) -> Findings {
    let first = course.reading(0);
    let of_table = |(index, reading): (usize, Reading<'_>)| {
        (0..reading.table.entrants.len()).map(move |entrant| (index, entrant))
    };
    let places = course.readings().enumerate().flat_map(of_table);
    let lines: Vec<_> = places
        .map(|(index, entrant)| Line { index, reading: course.reading(index), entrant, first })
        .collect();
    let what =
        format!("{} of {}", count(sweep.tables.len() as u64, "combination"), count(sweep.games, "game"));
    let mut heading = tell::heading(&sweep.tables[0], &what, course.seed);
    heading.push(format!("That is the first combination: {}.", sweep.describe(0)));
    let hidden = lines.len().saturating_sub(MOST_ROWS_SHOWN);
    Findings {
        heading,
        shown: vec![shown(sweep, &lines[..lines.len() - hidden])],
        answer: answer(sweep, &lines),
        notes: (hidden > 0)
            .then(|| format!("sweep.csv has {} more.", count(hidden as u64, "row")))
            .into_iter()
            .collect(),
        warnings: Vec::from_iter(course.readings().any(|reading| reading.layout().measure != first.layout().measure).then(|| {
            "some combinations are judged by wins and others by money; only those judged like the first are compared".into()
        })),
        tables: vec![Grid::new("sweep", lines.iter().map(|line| row(sweep, line, course.seed)))],
    }
}

fn row(sweep: &Sweep, line: &Line, seed: u64) -> Row {
    let Line { reading, entrant, .. } = *line;
    let mut figures = summary::fixed_columns(reading, entrant, seed)
        .estimate("difference", line.difference())
        .estimate("seat0_win_rate", reading.seat_win_rate(0))
        .estimate("seat0_score", reading.seat_score(0));
    for (index, metric) in reading.layout().metrics.iter().enumerate() {
        figures = figures.put(&format!("mean_{}", metric.name), line.metric(index).value);
    }
    let figures = figures.then(summary::added_columns(reading, entrant));
    let keys = sweep.combination(line.index).fold(Row::default(), |row, (axis, setting)| {
        let clashes = axis.target == Target::Option && figures.has(&axis.key);
        row.put(
            &if clashes { format!("set_{}", axis.key) } else { axis.key.clone() },
            axis::cell(&setting.value),
        )
    });
    keys.then(figures)
}

fn shown(sweep: &Sweep, lines: &[Line]) -> Vec<Vec<String>> {
    let layout = lines[0].reading.layout();
    let column = |of: &dyn Fn(&Line) -> Estimate| lines.iter().map(of).collect::<Vec<_>>();
    let label = |line: &Line| if line.entrant == 0 { sweep.label(line.index) } else { String::new() };
    let mut shown = Shown::new("combination", lines.iter().map(label))
        .column("strategy", lines.iter().map(|line| line.name().into()));
    let is_self_play = is_self_play(lines[0].reading);
    if !is_self_play {
        let measures = column(&|line| line.reading.measure_by(layout.measure, line.entrant));
        shown = shown.estimates(words::measure_name(layout), &measures, Digits::of(layout, &measures));
    }
    if let Some(odd) =
        lines.iter().map(|line| line.reading.layout()).find(|other| other.measure != layout.measure)
    {
        let measures = column(&|line| line.reading.measure_by(odd.measure, line.entrant));
        shown = shown.estimates(words::measure_name(odd), &measures, Digits::of(odd, &measures));
    }
    let seats = column(&|line| {
        if layout.measure == Measure::WinRate {
            line.reading.seat_win_rate(0)
        } else {
            line.reading.seat_score(0)
        }
    });
    shown = match () {
        () if layout.against_house => {
            let edges =
                column(&|line| line.reading.house_edge(line.entrant).unwrap_or(Estimate::bare(f64::NAN)));
            shown.estimates("house edge", &edges, Digits::percent(&edges))
        }
        () if is_self_play => {
            let name = format!("{} of seat 0", words::measure_name(layout));
            shown.estimates(&name, &seats, Digits::of(layout, &seats))
        }
        () => shown.values("seat 0", &seats, Digits::of(layout, &seats)),
    };
    if lines.iter().any(|line| summary::has_bankroll(line.reading)) {
        let ruin = column(&|line| summary::risk_of_ruin(line.reading, line.entrant));
        shown = shown.estimates("risk of ruin", &ruin, Digits::percent(&ruin));
    }
    let moves = column(&|line| line.metric(line.reading.moves_index()));
    shown
        .values("moves", &moves, Digits::plain(&moves).at_most(1))
        .counts_if_any("unfinished", lines.iter().map(|line| line.reading.tally.unfinished()))
        .counts_if_any(
            "forfeits",
            lines.iter().map(|line| line.reading.tally.entrants[line.entrant].forfeits),
        )
        .0
}

/// With one strategy in every seat its own result says nothing, and the seats are what differs.
fn is_self_play(reading: Reading) -> bool {
    let table = reading.table;
    table.entrants.len() == 1 && !reading.layout().against_house && table.venue.players > 1
}

/// Tells where the strategy under study does best and worst; if it holds every seat, seat 0.
fn answer(sweep: &Sweep, lines: &[Line]) -> String {
    let first = lines[0].reading;
    let layout = first.layout();
    let by_seat = is_self_play(first);
    let is_varied = |entrant: &usize| {
        sweep
            .tables
            .iter()
            .any(|table| table.entrants[*entrant].params != first.table.entrants[*entrant].params)
    };
    let studied = (0..first.table.entrants.len()).find(is_varied).unwrap_or(0);
    let figure =
        |line: &Line| if by_seat { line.reading.seat_measure(0) } else { line.reading.measure(studied) };
    let played = lines.iter().filter(|line| {
        line.entrant == studied && line.reading.games() > 0 && line.reading.layout().measure == layout.measure
    });
    let order = |a: &&Line, b: &&Line| figure(a).value.total_cmp(&figure(b).value);
    let (Some(worst), Some(best)) = (played.clone().min_by(order), played.clone().max_by(order)) else {
        return String::new();
    };
    let whose = if by_seat {
        " of seat 0".into()
    } else if best.name() == worst.name() {
        format!(" of {}", best.name())
    } else {
        String::new()
    };
    let subject = format!("The {}{whose}", words::measure_name(layout));
    let digits = Digits::of(layout, &[figure(worst), figure(best)]);
    let at = |line: &Line| format!("{} with {}", digits.figure(figure(line).value), sweep.label(line.index));
    if played.clone().count() == 1 {
        return format!("{subject} is {}.", at(best));
    }
    let range = if by_seat {
        figure(best).minus(figure(worst))
    } else {
        best.reading.gain_over(worst.reading, studied)
    };
    let verdict = match range.is_above_among(played.count()) {
        Some(true) => ", which is more than luck",
        Some(false) => ", which may be luck",
        None => "",
    };
    format!("{subject} runs from {} to {}{verdict}.", at(worst), at(best))
}
