//! All that the games at one table show.

use super::{details, summary};
use crate::analysis::estimate::Estimate;
use crate::analysis::reading::Reading;
use crate::game::Measure;
use crate::output::findings::Findings;
use crate::output::words::{self, Digits, Shown, count};

pub(in crate::experiments) fn findings(reading: Reading, seed: u64) -> Findings {
    let (table, layout) = (reading.table, reading.layout());
    let lines: Vec<_> = (0..table.entrants.len()).map(|entrant| (reading, entrant)).collect();
    let mut ranked = lines.clone();
    ranked.sort_by(|a, b| reading.measure(b.1).value.total_cmp(&reading.measure(a.1).value));
    let mut findings = Findings {
        heading: super::heading(table, &count(reading.games(), "game"), seed),
        shown: [summary::shown(&ranked)]
            .into_iter()
            .chain(summary::bankrolls(&ranked))
            .map(|shown| shown.0)
            .collect(),
        tables: [summary::table("summary", &lines, seed)]
            .into_iter()
            .chain(details::tables(reading))
            .collect(),
        ..Findings::default()
    };
    let has_rivals = table.venue.players > 1 && !layout.against_house;
    findings.answer = match &ranked[..] {
        [(_, best), rest @ ..] if !rest.is_empty() => leader(reading, *best, rest),
        _ if has_rivals => {
            findings.shown.push(seats(reading));
            first_seat(reading)
        }
        _ => alone(reading),
    };
    if has_rivals && ranked.len() > 1 {
        let seat = reading.seat_measure(0);
        findings.notes.push(format!(
            "Seat 0, whoever holds it, has a {} of {}.",
            words::measure_name(layout),
            Digits::of(layout, &[seat]).phrase(seat, "")
        ));
    }
    findings
}

fn leader(reading: Reading, best: usize, rest: &[summary::Line]) -> String {
    let lead = |other: usize| reading.difference(best, other).at_one_look();
    let other = rest.iter().find(|line| !lead(line.1).is_surely_above(0.0)).unwrap_or(&rest[0]).1;
    let name = |entrant: usize| &reading.table.entrants[entrant].name;
    super::leader(name(best), name(other), lead(other), &words::gap(reading.layout(), lead(other)))
}

fn seats(reading: Reading) -> Vec<Vec<String>> {
    let (seats, layout) = (0..reading.table.venue.players, reading.layout());
    let figures: Vec<_> = seats.clone().map(|seat| reading.seat_measure(seat)).collect();
    Shown::new("seat", seats.map(|seat| seat.to_string()))
        .estimates(words::measure_name(layout), &figures, Digits::of(layout, &figures))
        .0
}

/// With one strategy everywhere, the only question left is whether the seat matters.
fn first_seat(reading: Reading) -> String {
    let (layout, seat) = (reading.layout(), reading.seat_measure(0));
    let (digits, fair) = (Digits::of(layout, &[seat]), reading.measure(0).value);
    let verdict = match () {
        () if seat.is_surely_above(fair) => "is really at an advantage",
        () if seat.is_surely_below(fair) => "is really at a disadvantage",
        () if seat.interval.is_some() => "has no clear advantage",
        () => "cannot be judged by these games",
    };
    let (name, measure) = (&reading.table.entrants[0].name, words::measure_name(layout));
    format!(
        "With {name} in every seat, seat 0 {verdict}: its {measure} is {}, against an average of {}.",
        digits.phrase(seat, ""),
        digits.figure(fair)
    )
}

fn alone(reading: Reading) -> String {
    let (layout, name) = (reading.layout(), &reading.table.entrants[0].name);
    let Some(edge) = reading.house_edge(0) else {
        let own = reading.measure(0);
        return format!(
            "The {} of {name} is {}.",
            words::measure_name(layout),
            Digits::of(layout, &[own]).phrase(own, "")
        );
    };
    debug_assert_eq!(layout.measure, Measure::MeanScore);
    let size = |edge: Estimate| Digits::percent(&[edge]).phrase(edge, "of the amount wagered");
    match () {
        () if edge.is_surely_above(0.0) => {
            format!("The house is really ahead of {name}: its edge is {}.", size(edge))
        }
        () if edge.is_surely_below(0.0) => {
            format!("{name} is really ahead of the house, by {}.", size(edge.times(-1.0)))
        }
        () => format!(
            "These games cannot say whether the house or {name} is ahead: the house edge is {}.",
            size(edge)
        ),
    }
}
