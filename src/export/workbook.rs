//! Tables as an `.xlsx` file. Each cell has its type, so a spreadsheet guesses at nothing.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::is_too_long;
use crate::error::{Error, Result};
use crate::output::game_rows::SHEET_ROWS;
use crate::output::grid::{Cell, Grid};
use crate::output::terminal;
use crate::output::words::count;

const MOST_CHARACTERS: usize = 32_767;
const WIDEST_COLUMN: usize = 60;

/// A sheet for each table.
pub(crate) fn file(tables: &[Grid]) -> Result<Vec<u8>> {
    if let Some(grid) = tables.iter().find(|grid| grid.rows.len() as u64 >= SHEET_ROWS) {
        let (rows, most) = (count(grid.rows.len() as u64, "row"), count(SHEET_ROWS - 1, "row"));
        return Err(Error::new(format!("{} has {rows}, and a sheet holds {most}", grid.name))
            .help("export fewer runs, or write a .csv file"));
    }
    let build = || {
        let mut workbook = Workbook::new();
        // With a fixed date the same runs give the same bytes.
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        tables.iter().try_for_each(|grid| fill(workbook.add_worksheet(), grid))?;
        workbook.save_to_buffer()
    };
    build().map_err(|error| {
        Error::new(format!("these tables do not fit a workbook: {error}")).help("write a .csv file")
    })
}

fn fill(sheet: &mut Worksheet, grid: &Grid) -> Result<(), XlsxError> {
    let (bold, text, whole) =
        (Format::new().set_bold(), Format::new().set_num_format("@"), Format::new().set_num_format("0"));
    sheet.set_name(&grid.name)?;
    for ((index, name), column) in grid.columns.iter().enumerate().zip(0..=u16::MAX) {
        sheet.write_string_with_format(0, column, name, &bold)?;
        // The filter's button takes the room of three characters.
        let mut width = name.chars().count() + 3;
        for (cell, row) in grid.rows.iter().map(|row| &row[index]).zip(1..) {
            let shown = cell.as_str().map_or_else(|| cell.to_string(), |text| fitted(text, grid, name));
            match cell.as_f64().filter(|_| name != "seed" && !is_too_long(cell)) {
                _ if *cell == Cell::Null || shown.is_empty() => continue,
                Some(number) if cell.is_f64() => sheet.write_number(row, column, number)?,
                Some(number) => sheet.write_number_with_format(row, column, number, &whole)?,
                None => sheet.write_string_with_format(row, column, &shown, &text)?,
            };
            width = width.max(shown.chars().count());
        }
        sheet.set_column_width(column, width.min(WIDEST_COLUMN) as f64 + 1.0)?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, grid.rows.len() as u32, grid.columns.len() as u16 - 1)?;
    Ok(())
}

fn fitted(text: &str, grid: &Grid, column: &str) -> String {
    if text.chars().count() > MOST_CHARACTERS {
        terminal::warn(&format!(
            "in the sheet {}, a {column} is cut to the {MOST_CHARACTERS} characters that a cell holds",
            grid.name
        ));
    }
    text.chars().take(MOST_CHARACTERS).collect()
}
