//! `report.html` and its charts, drawn from `results.json` alone.
//!
//! `charts` chooses what an experiment's tables should show, `draw` turns that into SVG, and `page`
//! sets it among the words. Every chart has a cap on its marks, so the page is small whatever the run.

mod charts;
mod draw;
mod page;
mod rows;

use crate::error::Result;
use crate::store::folder::RunFolder;
use crate::store::results::Results;
use crate::store::whole_file;

pub(crate) const PAGE_FILE: &str = "report.html";

/// Writes the charts and then the page.
pub(crate) fn write(folder: &RunFolder, results: &Results) -> Result<()> {
    let charts = charts::of(results);
    for chart in &charts {
        whole_file::write(&folder.file(&chart.file), chart.svg.as_bytes())?;
    }
    whole_file::write(&folder.file(PAGE_FILE), page::render(results, &charts).as_bytes())
}

/// Whether some report has a file of this name.
pub(crate) fn owns(name: &str) -> bool {
    name == PAGE_FILE || charts::is_file_name(name)
}
