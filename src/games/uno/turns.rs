//! Whose turn is next after a card that brings no penalty.

use super::card::{REVERSE, SKIP};
use crate::game::{MAX_SEATS, PLACES};

/// For a card's rank, whether play runs backwards, and the seat that played it: the next seat,
/// and the step from then on.
pub(super) type Turns = [[[[u8; 2]; PLACES]; 2]; 16];

/// For each number of players.
pub(super) static TURNS: [Turns; MAX_SEATS + 1] = {
    let mut tables = [[[[[0; 2]; PLACES]; 2]; 16]; MAX_SEATS + 1];
    let mut index = 2 * 16 * 2 * PLACES;
    while index < tables.len() * 16 * 2 * PLACES {
        let (players, rank) = (index / (16 * 2 * PLACES), index / (2 * PLACES) % 16);
        let (backwards, seat) = (index / PLACES % 2, index % PLACES);
        let step = if backwards == 1 { players - 1 } else { 1 };
        let (ahead, step) = match rank as u8 {
            SKIP => (2 * step, step),
            REVERSE if players == 2 => (0, step),
            REVERSE => (players - step, players - step),
            _ => (step, step),
        };
        tables[players][rank][backwards][seat] = [((seat + ahead) % players) as u8, step as u8];
        index += 1;
    }
    tables
};
