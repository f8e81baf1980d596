//! A finished experiment's files, and its table on the terminal.

use super::options::{Options, is_standard_output};
use crate::error::{Error, Result};
use crate::experiments::Plan;
use crate::experiments::course::Course;
use crate::output::csv::Style;
use crate::output::findings::Findings;
use crate::output::grid::{Grid, Row};
use crate::output::terminal;
use crate::store::folder::RunFolder;
use crate::store::results::{Results, VERSION};
use crate::store::{LEFT_OUT_FILE, RECORDS_FILE, RESULTS_FILE, whole_file};

pub(crate) fn results(plan: &Plan, course: &Course, build: &str, findings: Findings) -> Results {
    Results {
        version: VERSION,
        build: build.into(),
        command: plan.resolved.kind,
        game: plan.resolved.game.into(),
        seed: course.seed,
        measure: course.reading(0).layout().measure.column().into(),
        repeat: plan.resolved.command(course.seed),
        games: course.games() - course.earlier_games,
        journal: course.journal.clone(),
        findings,
    }
}

/// `results.json` goes last: a folder that has it is whole.
pub(crate) fn write(folder: &RunFolder, results: &Results, course: &Course, style: Style) -> Result<()> {
    for grid in &results.findings.tables {
        whole_file::write(&folder.file(&grid.file_name()), &style.file(grid))?;
    }
    let lines = course.records().map(|record| json_line(&record)).collect::<Result<Vec<_>>>()?;
    if !lines.is_empty() {
        whole_file::write(&folder.file(RECORDS_FILE), &lines.concat())?;
    }
    crate::report::write(folder, results)?;
    whole_file::write(&folder.file(RESULTS_FILE), &json_line(results)?)
}

fn json_line(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)
        .map_err(|error| Error::failed(format!("cannot write the results: {error}")))?;
    line.push(b'\n');
    Ok(line)
}

/// Names the bots of a roster that did not play.
pub(crate) fn write_left_out(folder: &RunFolder, left_out: &[(String, String)], style: Style) -> Result<()> {
    let rows = left_out
        .iter()
        .map(|(name, reason)| Row::default().put("strategy", &**name).put("reason", &**reason));
    let grid = Grid::new("", rows);
    if grid.rows.is_empty() {
        Ok(())
    } else {
        whole_file::write(&folder.file(LEFT_OUT_FILE), &style.file(&grid))
    }
}

/// For `--csv`.
pub(crate) fn write_main_table(findings: &Findings, options: &Options) -> Result<()> {
    match options.csv.as_ref().zip(findings.tables.first()) {
        Some((path, grid)) if is_standard_output(path) => terminal::send(&options.style.file(grid)).map(drop),
        Some((path, grid)) => whole_file::write(path, &options.style.file(grid)),
        None => Ok(()),
    }
}

pub(crate) fn show(findings: &Findings, options: &Options) -> Result<()> {
    if !options.quiet && !options.pipes_csv() {
        terminal::print(&terminal::render(findings))?;
    }
    findings.warnings.iter().for_each(|warning| terminal::warn(warning));
    Ok(())
}

/// The last line of a command. `done` says what it did.
pub(crate) fn tell_where(done: &str, folder: &RunFolder) {
    let files = if folder.file(RESULTS_FILE).exists() { "CSV files and report.html" } else { "files" };
    terminal::tell(&format!("\n{done}. The {files} are in {}", folder.path.display()));
}
