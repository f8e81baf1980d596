//! What a reader must know before trusting a run: forfeits, unfinished games, and figures that
//! have no interval. Also the games that are worth a replay.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiments::course::Course;
use crate::output::findings::Findings;
use crate::output::grid::{Grid, Row};
use crate::output::words::{Digits, count, list};

pub(in crate::experiments) fn add(course: &Course, findings: &mut Findings) {
    let games: u64 = course.readings().map(|reading| reading.tally.games).sum();
    if let unfinished @ 1.. = course.readings().map(|reading| reading.tally.unfinished()).sum() {
        let share = Digits::percent(&[]).figure(unfinished as f64 / games as f64);
        findings.notes.push(format!(
            "Unfinished, by deadlock or at the cap, and won by nobody: {} ({share}).",
            count(unfinished, "game")
        ));
    }
    findings.notes.extend(notable_games(course));
    findings
        .warnings
        .extend(repetition(course).into_iter().chain(wild_scores(course)).chain(forfeits(course)));
    let faults = course.stage.jobs.iter().zip(&course.standings).flat_map(|(job, standing)| {
        standing.tally.faults.iter().map(|fault| {
            Row::default()
                .put("game", job.offset + fault.game)
                .put("seat", fault.seat)
                .put("strategy", &*job.table.entrants[fault.entrant].name)
                .put("reason", &*fault.reason)
                .put("output", &*fault.output)
        })
    });
    findings.tables.extend(Some(Grid::new("faults", faults)).filter(|faults| !faults.rows.is_empty()));
}

fn notable_games(course: &Course) -> Option<String> {
    let jobs = || {
        course.stage.jobs.iter().zip(&course.standings).map(|(job, standing)| (job.offset, &standing.tally))
    };
    let (moves, longest) = jobs()
        .rev()
        .filter_map(|(offset, tally)| tally.longest.map(|(moves, game)| (moves, offset + game)))
        .max_by_key(|game| game.0)?;
    let unfinished = jobs().find_map(|(offset, tally)| Some(offset + tally.first_unfinished?));
    let forfeited = jobs().find_map(|(offset, tally)| Some(offset + tally.faults.first()?.game));
    let games = [
        Some(format!("game {longest} is the longest ({})", count(moves as u64, "move"))),
        unfinished.map(|game| format!("game {game} the first unfinished")),
        forfeited.map(|game| format!("game {game} the first forfeited")),
    ];
    Some(format!("For `sim replay`: {}.", list(games.into_iter().flatten())))
}

fn repetition(course: &Course) -> Option<String> {
    let counts: Vec<_> = course
        .readings()
        .filter_map(|reading| Some((reading.tally.few_distinct()?, reading.tally.games)))
        .collect();
    let &(distinct, games) = counts.first()?;
    let place = if course.standings.len() > 1 {
        format!("at {} the games repeat; at the first, ", count(counts.len() as u64, "table"))
    } else {
        String::new()
    };
    let verb = if distinct == 1 { "was" } else { "were" };
    Some(format!(
        "{place}only {distinct} of the {} {verb} distinct, so no interval is given; vary them with --set opening=4",
        count(games, "game")
    ))
}

fn wild_scores(course: &Course) -> Option<String> {
    let entrants = course.stage.jobs.iter().flat_map(|job| &job.table.entrants);
    let names: BTreeSet<_> =
        entrants.filter(|entrant| entrant.has_wild_scores()).map(|entrant| &entrant.name).collect();
    (!names.is_empty()).then(|| format!("rare, huge losses rule the mean score of {}, so it has no interval; limit the bets or the credit", list(names)))
}

fn forfeits(course: &Course) -> Vec<String> {
    let mut totals: BTreeMap<&str, (u64, u64, Option<&str>)> = BTreeMap::new();
    for reading in course.readings() {
        for (index, (entrant, own)) in reading.table.entrants.iter().zip(&reading.tally.entrants).enumerate()
        {
            let (forfeits, games, reason) = totals.entry(&entrant.name).or_default();
            (*forfeits, *games) = (*forfeits + own.forfeits, *games + reading.games());
            *reason = reason.or_else(|| {
                reading.tally.faults.iter().find(|fault| fault.entrant == index).map(|fault| &*fault.reason)
            });
        }
    }
    let warning = |(name, (forfeits, games, reason)): (&str, (u64, u64, Option<&str>))| {
        let amount =
            if forfeits == games { "EVERY ONE".into() } else { indicatif::HumanCount(forfeits).to_string() };
        let first = reason.map(|reason| format!(" (first: {reason})")).unwrap_or_default();
        format!("{name} forfeited {amount} of its {}{first}; see faults.csv", count(games, "game"))
    };
    totals.into_iter().filter(|(_, totals)| totals.0 > 0).map(warning).collect()
}
