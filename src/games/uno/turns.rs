//! Whose turn is next after a card that brings no penalty.

use super::card::{REVERSE, SKIP};
use crate::game::{MAX_SEATS, PLACES};

/// For a card's rank, whether play runs backwards, and the seat that played it: the next seat,
/// and the step from then on.
pub(super) type Turns = [[[[u8; 2]; PLACES]; 2]; RANKS];

const RANKS: usize = 16;
const BLANK: Turns = [[[[0; 2]; PLACES]; 2]; RANKS];

/// For each number of players.
pub(super) static TURNS: [Turns; MAX_SEATS + 1] = {
    let mut tables = [BLANK; MAX_SEATS + 1];
    let mut players = 2;
    while players <= MAX_SEATS {
        tables[players] = turns(players);
        players += 1;
    }
    tables
};

const fn turns(players: usize) -> Turns {
    let mut table = BLANK;
    let mut rank = 0;
    while rank < RANKS {
        table[rank] = [by_seat(players, rank as u8, 1), by_seat(players, rank as u8, players - 1)];
        rank += 1;
    }
    table
}

const fn by_seat(players: usize, rank: u8, step: usize) -> [[u8; 2]; PLACES] {
    let (ahead, step) = match rank {
        SKIP => (2 * step, step),
        REVERSE if players == 2 => (0, step),
        REVERSE => (players - step, players - step),
        _ => (step, step),
    };
    let mut row = [[0; 2]; PLACES];
    let mut seat = 0;
    while seat < PLACES {
        row[seat] = [((seat + ahead) % players) as u8, step as u8];
        seat += 1;
    }
    row
}
