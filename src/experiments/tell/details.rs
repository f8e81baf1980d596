//! The smaller files of a run at one table.

use crate::analysis::reading::Reading;
use crate::game::ledger::Ledger;
use crate::output::grid::{Cell, Grid, Row};
use crate::run::tally::Histogram;

pub(super) fn tables(reading: Reading) -> Vec<Grid> {
    let mut tables = vec![seats(reading), metrics(reading), behaviour(reading)];
    tables.extend(reading.layout().ledger.as_ref().map(|ledger| own_table(reading, ledger)));
    tables.push(Grid::new("lengths", bins(&reading.tally.lengths, 1, &Row::default())));
    let divisor = reading.layout().score_divisor;
    let entrants = reading.table.entrants.iter().zip(&reading.tally.entrants);
    let scores = entrants.flat_map(|(entrant, own)| {
        bins(&own.scores, divisor, &Row::default().put("strategy", &*entrant.name))
    });
    tables.push(Grid::new("scores", scores));
    tables
}

fn seats(reading: Reading) -> Grid {
    let row = |(seat, results)| {
        Row::default()
            .put("seat", seat)
            .put("games", reading.tally.games)
            .put("wins", Reading::wins(results))
            .estimate("win_rate", reading.seat_win_rate(seat))
            .estimate("mean_score", reading.seat_score(seat))
    };
    Grid::new("seats", reading.tally.seats.iter().enumerate().map(row))
}

fn metrics(reading: Reading) -> Grid {
    let rows = reading.layout().metrics.iter().zip(&reading.tally.metrics).enumerate().map(
        |(index, (declared, counted))| {
            let divisor = declared.game_divisor(reading.table.venue.players) as f64;
            Row::default()
                .put("metric", declared.name)
                .sole_estimate("mean", reading.metric(index))
                .put("min", counted.min as f64 / divisor)
                .put("max", counted.max as f64 / divisor)
        },
    );
    Grid::new("metrics", rows)
}

fn behaviour(reading: Reading) -> Grid {
    let rows = reading.table.entrants.iter().enumerate().flat_map(|(index, entrant)| {
        reading.layout().seat_metrics().filter_map(move |metric| {
            let row = Row::default().put("strategy", &*entrant.name).put("metric", metric.name);
            Some(row.sole_estimate("mean", reading.behaviour(index, metric.name)?))
        })
    });
    Grid::new("behaviour", rows)
}

fn own_table(reading: Reading, ledger: &Ledger) -> Grid {
    let row = |(index, labels): (usize, &Vec<String>)| {
        let cell = |label: &String| {
            label
                .parse::<i64>()
                .ok()
                .filter(|whole| whole.to_string() == *label)
                .map_or(label.as_str().into(), Cell::from)
        };
        let row = ledger
            .label_names
            .iter()
            .zip(labels)
            .fold(Row::default(), |row, (name, label)| row.put(name, cell(label)));
        ledger.columns.iter().fold(row, |row, column| {
            let figure = reading.ledger_cell(ledger, index, column);
            if column.with_interval {
                row.estimate(column.name, figure)
            } else {
                row.put(column.name, figure.value)
            }
        })
    };
    Grid::new(ledger.file.trim_end_matches(".csv"), ledger.rows.iter().enumerate().map(row))
}

/// A row for each bin that is not empty. Both ends belong to the bin.
fn bins(histogram: &Histogram, divisor: i64, lead: &Row) -> Vec<Row> {
    let shown = |raw: i128| raw as f64 / divisor as f64;
    let row = |(least, most, count)| {
        lead.clone().put("from", shown(least)).put("to", shown(most)).put("count", count)
    };
    histogram.bins().into_iter().map(row).collect()
}
