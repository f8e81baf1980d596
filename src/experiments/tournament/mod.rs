//! `sim tournament`: every pair plays at a table that the two share evenly.

mod cycles;
mod standings;

use std::sync::Arc;

use super::course::Course;
use super::setup::{Setup, distinct};
use super::{Experiment, Extent, USUAL_GAMES, roster};
use crate::error::{Error, Result};
use crate::output::findings::Findings;
use crate::output::words::count;
use crate::run::stage::{MOST_GAMES, Stage, seed_of_part};
use crate::run::table::{Entrant, Table};
use crate::settings::resolved::Resolved;

const MOST_ENTRANTS: usize = 200;

pub(super) struct Tournament {
    entrants: Vec<Arc<Entrant>>,
    pairs: Vec<Pair>,
    /// Each pair's in turn: one, or at an odd table two, with either side in the majority.
    tables: Vec<Arc<Table>>,
}

struct Pair {
    a: usize,
    b: usize,
    games: u64,
}

impl Tournament {
    pub(super) fn new(setup: &mut Setup, resolved: &mut Resolved) -> Result<Self> {
        let venue = setup.measuring_venue()?;
        let (mut specs, against) = (setup.request.specs("strategies")?, setup.request.specs("against")?);
        if let Some(twice) = specs
            .iter()
            .enumerate()
            .find(|(index, spec)| specs[..*index].iter().any(|other| other.name() == spec.name()))
        {
            let error = Error::new(format!("\"{}\" is entered twice", twice.1.name()));
            return Err(error
                .help("enter it once, or give each a label, as in first=random,second=random")
                .at(&twice.1.place));
        }
        specs.extend(roster::admit(setup, &venue)?);
        if specs.is_empty() {
            specs =
                distinct(&setup.usual_specs(setup.game.lineup().len())?)?.0.into_iter().cloned().collect();
        }
        let everyone = [&specs[..], &against].concat();
        let (named, indices) = distinct(&everyone)?;
        if !(2..=MOST_ENTRANTS).contains(&named.len()) {
            let error = Error::new(format!(
                "a tournament takes 2 to {MOST_ENTRANTS} strategies, not {}",
                named.len()
            ));
            return Err(error
                .help("name them with --strategies a,b,c or --roster")
                .at(setup.request.place("strategies")));
        }
        let entrants: Vec<_> =
            named.iter().map(|spec| setup.entrant(&venue, spec, &[])).collect::<Result<_>>()?;
        let (own, fixed) = indices.split_at(specs.len());
        let meets = |a: &usize, b: &usize| own.contains(a) && fixed.contains(b);
        let couples = (0..named.len()).flat_map(|a| (a + 1..named.len()).map(move |b| (a, b)));
        let couples: Vec<_> =
            couples.filter(|(a, b)| fixed.is_empty() || meets(a, b) || meets(b, a)).collect();

        resolved.put_specs("strategies", &specs);
        if !against.is_empty() {
            resolved.put_specs("against", &against);
        }
        let (total, pair_count) = (total_games(setup, resolved, couples.len() as u64)?, couples.len() as u64);
        let share = |index: usize| total / pair_count + u64::from((index as u64) < total % pair_count);
        let pairs: Vec<_> =
            couples.iter().enumerate().map(|(index, &(a, b))| Pair { a, b, games: share(index) }).collect();
        let seats = venue.players.max(2);
        let splits = if seats % 2 == 0 { vec![seats / 2] } else { vec![seats / 2 + 1, seats / 2] };
        let keep = setup.keep(pairs.len() * splits.len(), false);
        let table = |pair: &Pair, split: usize| {
            let chairs = (0..seats).map(|chair| usize::from(chair >= split)).collect();
            setup.table(
                &venue,
                [pair.a, pair.b].map(|entrant| Arc::clone(&entrants[entrant])).into(),
                chairs,
                keep,
            )
        };
        let tables: Vec<_> =
            pairs.iter().flat_map(|pair| splits.iter().map(|&split| table(pair, split))).collect();
        setup.resolve(resolved, &tables, &[]);
        Ok(Self { entrants, pairs, tables })
    }

    fn tables_a_pair(&self) -> usize {
        self.tables.len() / self.pairs.len()
    }
}

fn total_games(setup: &Setup, resolved: &mut Resolved, pairs: u64) -> Result<u64> {
    let refuse =
        |message: String, help: &str| Err(Error::new(message).help(help).at(setup.request.place("budget")));
    match (setup.games()?, setup.request.whole("budget", 1..=MOST_GAMES)?) {
        (Some(_), Some(_)) => refuse(
            "games and budget are both given".into(),
            "games is for each pair and budget for all; keep one",
        ),
        (None, Some(budget)) if budget < pairs => refuse(
            format!("a budget of {} cannot cover {}", count(budget, "game"), count(pairs, "pair")),
            "raise it, or meet only some with --against",
        ),
        (None, Some(budget)) => {
            resolved.put("budget", budget as i64);
            Ok(budget)
        }
        (games, None) => {
            let games = games.unwrap_or(USUAL_GAMES);
            resolved.put("games", games as i64);
            super::total_of(games, pairs)
        }
    }
}

impl Experiment for Tournament {
    fn extent(&self) -> Extent {
        Extent::Fixed(
            self.pairs.iter().map(|pair| pair.games).sum::<u64>() * self.tables[0].seating.repeats(),
        )
    }

    /// Each table has its own deals, so that the pairs' results are independent, as the
    /// ratings' intervals assume. A coin decides which of two tables gets an odd game.
    fn stage(&self, _setup: &Setup, seed: u64, _journal: &[Vec<f64>]) -> Result<Stage> {
        let (mut stage, each) = (Stage::default(), self.tables_a_pair());
        for (index, table) in self.tables.iter().enumerate() {
            let coin = seed_of_part(seed, (self.tables.len() + index / each) as u64) % 2;
            let extra = (index as u64 + coin) % each as u64;
            stage.add(
                table,
                seed_of_part(seed, index as u64),
                (self.pairs[index / each].games + extra) / each as u64,
            );
        }
        Ok(stage)
    }

    fn findings(&self, course: &Course) -> Findings {
        standings::Standings::new(self, course).findings()
    }
}
