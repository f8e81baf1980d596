//! One experiment on many machines: its shards, their merging, and Slurm to schedule them.

pub(crate) mod merge;
pub(crate) mod shards;
pub(crate) mod slurm;

use crate::output::words::list;

/// The most shards that a message names.
const MOST_NAMED: usize = 10;

/// `shard 4`, `shards 1, 2 and 7`.
fn name_shards(indices: &[u64]) -> String {
    let mut names: Vec<_> = indices.iter().take(MOST_NAMED).map(u64::to_string).collect();
    names.extend((indices.len() > MOST_NAMED).then(|| format!("{} more", indices.len() - MOST_NAMED)));
    format!("{} {}", if indices.len() == 1 { "shard" } else { "shards" }, list(names))
}
