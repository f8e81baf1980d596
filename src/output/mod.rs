//! Results on their way out: tables, sentences, CSV and the terminal.

pub(crate) mod csv;
pub(crate) mod findings;
pub(crate) mod game_rows;
pub(crate) mod grid;
pub(crate) mod progress;
pub(crate) mod terminal;
pub(crate) mod words;
