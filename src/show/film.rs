//! Shows a record move by move, as an observer sees it.

use std::collections::BTreeMap;

use super::names::{Names, harmless};
use super::scores;
use super::screen::Screen;
use crate::error::Result;
use crate::game::{Exit, Outcome};
use crate::output::terminal::bold;
use crate::output::words::count;
use crate::records::reenactment::Reenactment;
use crate::run::record::{Departure, Record, Remark};
use crate::run::venue::Venue;
use crate::text::{Ink, line, paint};

/// The game and its rules, after `lead`.
pub(crate) fn title(lead: &str, venue: &Venue) -> String {
    let changes =
        if venue.changes.is_empty() { String::new() } else { format!(" with {}", venue.changes_text()) };
    let (rules, mut text) =
        (harmless(&format!("{}, {} rules{changes}", venue.info.name, venue.preset)), String::new());
    line(&mut text, &bold(&format!("{lead}:")), rules.split(' ').map(Into::into));
    text
}

/// Gives the outcome, unless the record stops short of one or the screen is closed first.
pub(crate) fn show(screen: &mut Screen, lead: &str, game: &mut Reenactment) -> Result<Option<Outcome>> {
    let (record, names) = (game.record, Names::new(&game.record.strategies));
    let mut notes = Notes::new(record);
    screen.print(&format!("{}{}", title(lead, &game.venue), names.legend()))?;
    loop {
        let events: String =
            game.position.take_events().iter().map(|event| format!("    {event}\n")).collect();
        screen.print(&events)?;
        screen.print(&notes.departures(game.made, &names))?;
        let drawing = game.position.draw();
        let (Some(seat), Some(mv)) = (game.position.to_move(), record.moves.get(game.made)) else {
            screen.print(&format!("{}\n{drawing}", notes.remarks(game.made, None)))?;
            break;
        };
        screen.print_passing(&drawing)?;
        if screen.is_closed() {
            return Ok(None);
        }
        screen.pause();
        screen.print(&notes.remarks(game.made, None))?;
        game.step()?;
        screen.print(&format!(
            "{}\n",
            bold(&format!("move {}, {}: {}", game.made, names.of(seat), harmless(mv)))
        ))?;
    }
    let outcome = game.finish()?;
    screen.print(&match &outcome {
        Some(outcome) => scores::result(&game.venue.layout, &names, outcome),
        None => format!(
            "\nThe record stops after {}, before the end of the game.\n",
            count(game.made as u64, "move")
        ),
    })?;
    Ok(outcome)
}

pub(super) fn departure(departure: &Departure, names: &Names) -> String {
    let verb = if departure.exit == Exit::Forfeit { "forfeits" } else { "resigns" };
    let reason = if departure.reason.is_empty() {
        String::new()
    } else {
        format!(": {}", harmless(&departure.reason))
    };
    format!("{}\n", paint(format_args!("{} {verb}{reason}", names.of(departure.seat)), Ink::Red))
}

/// What bots printed and why they left, each handed out once, when its move comes up.
struct Notes<'a> {
    exits: &'a [Departure],
    remarks: BTreeMap<usize, Vec<&'a Remark>>,
}

impl<'a> Notes<'a> {
    fn new(record: &'a Record) -> Self {
        let mut remarks = BTreeMap::<_, Vec<_>>::new();
        record.remarks.iter().for_each(|remark| remarks.entry(remark.before).or_default().push(remark));
        Self { exits: &record.exits, remarks }
    }

    /// What one seat printed before this move, or all seats.
    fn remarks(&mut self, before: usize, seat: Option<usize>) -> String {
        let due = self.remarks.get_mut(&before).into_iter();
        let mut text = String::new();
        for remark in
            due.flat_map(|due| due.extract_if(.., |remark| seat.is_none_or(|seat| seat == remark.seat)))
        {
            let label = paint(format_args!("seat {} prints:", remark.seat), Ink::Cyan);
            text.extend(remark.text.lines().map(|printed| format!("{label} {}\n", harmless(printed))));
        }
        text
    }

    /// The seats that left before this move, each after its last words.
    fn departures(&mut self, before: usize, names: &Names) -> String {
        let due = self.exits.iter().filter(|exit| exit.before == before);
        due.map(|exit| self.remarks(before, Some(exit.seat)) + &departure(exit, names)).collect()
    }
}
