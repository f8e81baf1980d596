//! The sums behind a game's own table.

use ethnum::I256;
use serde::{Deserialize, Serialize};

use super::{Moments, Ratio};
use crate::game::ledger::{Ledger, Per};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LedgerTally {
    /// The counters, row after row.
    pub(crate) sums: Vec<I256>,
    /// For each column with an interval, one for each row.
    pub(crate) ratios: Vec<Ratio>,
}

impl LedgerTally {
    pub(super) fn merge(&mut self, other: &Self) {
        self.sums.resize(self.sums.len().max(other.sums.len()), I256::ZERO);
        self.ratios.resize(self.ratios.len().max(other.ratios.len()), Ratio::default());
        self.sums.iter_mut().zip(&other.sums).for_each(|(own, other)| *own += other);
        self.ratios.iter_mut().zip(&other.ratios).for_each(|(own, other)| *own += *other);
    }
}

/// The same in plain words of 64 bits, which hold a few thousand blocks.
#[derive(Default)]
pub(super) struct LedgerCounter {
    sums: Vec<i64>,
    /// The places of each ratio's top and bottom among the counters; no bottom means the games.
    places: Vec<(usize, Option<usize>)>,
    /// For each ratio the sums of `x x`, `x n` and `n n`, and the blocks with any `n`.
    products: Vec<[i64; 4]>,
}

impl LedgerCounter {
    pub(super) fn new(ledger: &Ledger) -> Self {
        let mut places = Vec::new();
        for column in ledger.columns.iter().filter(|column| column.with_interval) {
            let bottom = if let Per::Counter(counter) = column.per { Some(counter) } else { None };
            let starts = (0..ledger.rows.len()).map(|row| row * ledger.counters);
            places.extend(starts.map(|start| (start + column.counter, bottom.map(|bottom| start + bottom))));
        }
        Self {
            sums: vec![0; ledger.rows.len() * ledger.counters],
            products: vec![[0; 4]; places.len()],
            places,
        }
    }

    /// Takes over a block's counters, and clears them.
    pub(super) fn add(&mut self, counters: &mut [i64], games: u64) {
        for (&(top, bottom), sums) in self.places.iter().zip(&mut self.products) {
            let (x, n) = (counters[top], bottom.map_or(games as i64, |bottom| counters[bottom]));
            *sums = [sums[0] + x * x, sums[1] + x * n, sums[2] + n * n, sums[3] + i64::from(n != 0)];
        }
        self.sums.iter_mut().zip(counters).for_each(|(sum, counter)| *sum += std::mem::take(counter));
    }

    pub(super) fn take(&mut self, games: u64) -> LedgerTally {
        let ratio = |(&(top, bottom), sums): (&(usize, Option<usize>), &mut [i64; 4])| {
            let [squares, sized, bottom_squares, blocks] = std::mem::take(sums).map(I256::from);
            let bottom = bottom.map_or(games.into(), |bottom| self.sums[bottom].into());
            Ratio {
                top: Moments { sum: self.sums[top].into(), squares, sized },
                bottom,
                bottom_squares,
                blocks: blocks.as_u64(),
            }
        };
        let ratios = self.places.iter().zip(&mut self.products).map(ratio).collect();
        LedgerTally { ratios, sums: self.sums.iter_mut().map(|sum| std::mem::take(sum).into()).collect() }
    }
}
