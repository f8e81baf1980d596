//! A strategy from another crate, run through the same runner as the built-in ones.
//!
//! ```text
//! cargo run --release --example own_strategy
//! cargo run --release --example own_strategy -- compare uno shed-high random
//! ```

use std::process::ExitCode;

use sim::games::uno::{Move, Uno, View};
use sim::{Error, Report, Rng, Run, Sim, Strategy};

/// Sheds the costliest card first, so that a lost round gives away few points.
#[derive(Clone)]
struct ShedHigh;

impl Strategy<Uno> for ShedHigh {
    fn choose(&mut self, view: &View, rng: &mut Rng) -> Move {
        let points = |mv: &Move| mv.card().map(|card| card.points());
        rng.best(view.legal_moves(), points).expect("a seat that is asked has a move")
    }
}

fn with_shed_high() -> Result<Sim, Error> {
    let mut sim = Sim::new();
    sim.add_strategy("shed-high", "sheds the costliest card first", ShedHigh)?;
    Ok(sim)
}

fn measure(sim: &Sim) -> Result<Report, Error> {
    sim.run(&Run::new("uno").strategies(["shed-high", "random"]).games(10_000).seed(42))
}

fn main() -> Result<ExitCode, Error> {
    let sim = with_shed_high()?;
    // With arguments it is the whole command line, and the new strategy is one more name.
    if std::env::args().len() > 1 {
        return Ok(sim.main());
    }
    print!("{}", measure(&sim)?);
    Ok(ExitCode::SUCCESS)
}

#[test]
fn it_plays_every_game_by_the_rules() -> Result<(), Error> {
    let report = measure(&with_shed_high()?)?;
    assert_eq!(
        (report.games, report.strategies[0].name.as_str(), report.strategies[0].forfeits),
        (10_000, "shed-high", 0)
    );
    Ok(())
}
