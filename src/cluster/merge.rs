//! Joins shards into the run that one machine would have played.

use std::path::{Path, PathBuf};

use super::shards::Shards;
use crate::conduct::options::Options;
use crate::conduct::{begin, claim, publish};
use crate::error::{Error, Result};
use crate::experiments::Plan;
use crate::experiments::course::Course;
use crate::output::csv::Style;
use crate::output::findings::Findings;
use crate::output::terminal;
use crate::output::words::count;
use crate::registry::Registry;
use crate::run::stage::Standing;
use crate::run::tally::Tally;
use crate::settings::config;
use crate::settings::request::Request;
use crate::store::SHARD_FILE;
use crate::store::folder::RunFolder;
use crate::store::rows_file::RowsFile;
use crate::store::whole_file::real_path;

/// `sim merge`. `add_flags` puts its flags over the shards' own settings.
pub(crate) fn conduct(
    registry: &Registry,
    shards: &Shards,
    add_flags: impl FnOnce(&mut Request) -> Result<()>,
) -> Result<()> {
    let mut request = stored_request(shards)?;
    add_flags(&mut request)?;
    let options = Options::read(&request)?;
    let merged = Merged::new(registry, request, shards, &options)?;
    options.check(&merged.plan)?;
    check_shards_survive(shards, &options)?;
    let (folder, seed) = claim::choose_folder(&merged.plan, &options)?;
    options.check_outputs(&folder)?;
    claim::set_checkpoint_aside(&folder)?;
    begin(&merged.plan, &options, &folder, seed)?;
    publish::show(&merged.write(&folder, &options)?, &options)?;
    if options.games_csv.is_none() && shards.iter().any(|label| label.rows.is_some()) {
        terminal::warn("the shards' rows of --games-csv were not joined; --games-csv FILE does that");
    }
    if !options.quiet {
        let (games, shards) =
            (count(merged.course.games(), "game"), count(shards.iter().len() as u64, "shard"));
        publish::tell_where(&format!("{games} in {shards}"), &folder);
    }
    Ok(())
}

/// The run's settings, with the stored texts in place of its files.
pub(super) fn stored_request(shards: &Shards) -> Result<Request> {
    let recipe = shards.first().recipe()?;
    let mut request = config::parse(&recipe.settings, &shards.first().folder.join(SHARD_FILE))?;
    request.origin.get_or_insert_default().texts = Some(recipe.texts);
    Ok(request)
}

fn check_shards_survive(shards: &Shards, options: &Options) -> Result<()> {
    let outputs = [&options.out, &options.csv, &options.games_csv];
    let outputs: Vec<_> = outputs.into_iter().flatten().map(|path| real_path(path)).collect();
    for label in shards.iter() {
        let folder = real_path(&label.folder);
        if let Some(path) = outputs.iter().find(|path| **path == folder || path.parent() == Some(&folder)) {
            return Err(label
                .fault(&format!("is no place for {}", path.display()))
                .help("write outside the shards"));
        }
    }
    Ok(())
}

/// A whole run, checked and ready to be written.
pub(super) struct Merged {
    pub(super) plan: Plan,
    pub(super) course: Course,
    /// The one that played the games.
    build: String,
    row_files: Vec<PathBuf>,
}

impl Merged {
    pub(super) fn new(
        registry: &Registry,
        request: Request,
        shards: &Shards,
        options: &Options,
    ) -> Result<Self> {
        let first = shards.first();
        let other_build = format!("merge the shards with the build that played them, {}", first.build);
        let row_files = if options.games_csv.is_some() { shards.row_files()? } else { Vec::new() };
        if let Some(rows) =
            first.rows.as_ref().filter(|rows| !row_files.is_empty() && rows.style != options.style)
        {
            let style = Style::NAMED[rows.style as usize].0;
            return Err(Error::new(format!(
                "the shards' rows are in the style {style}, and are joined as they are"
            ))
            .help("merge twice: once with --games-csv, and once with --csv-style"));
        }
        let seed = request.seed()?.ok_or_else(|| first.fault("names no seed"))?;
        let mut plan = Plan::new(registry, request).map_err(|error| error.help(&other_build))?;
        plan.setup.left_out = first.recipe()?.left_out;
        let mut course = plan.course(seed, Vec::new())?;
        for label in shards.iter() {
            let (standings, mut share) = (label.checkpoint()?.standings, course.stage.clone());
            share.keep_shard(label.shard.index, label.shard.count);
            let due = share.jobs.iter().map(|job| job.games.end - job.games.start).enumerate();
            let played = standings.iter().map(|(job, standing)| (*job, standing.tally.games));
            if !due.filter(|&(_, games)| games > 0).eq(played) || !add(&mut course, standings) {
                return Err(label
                    .fault("holds other games or figures than this build would")
                    .help(other_build));
            }
        }
        Ok(Self { plan, course, build: first.build.clone(), row_files })
    }

    /// Writes all but `run.toml`.
    pub(super) fn write(&self, folder: &RunFolder, options: &Options) -> Result<Findings> {
        if let Some(path) = &options.games_csv {
            join_rows(&self.row_files, path)?;
        }
        let Self { plan, course, build, .. } = self;
        let results = publish::results(plan, course, build, plan.findings(course));
        publish::write_left_out(folder, &plan.setup.left_out, options.style)?;
        publish::write(folder, &results, course, options.style)?;
        publish::write_main_table(&results.findings, options)?;
        Ok(results.findings)
    }
}

fn join_rows(files: &[PathBuf], path: &Path) -> Result<()> {
    let mut joined = RowsFile::open(path, 0)?;
    files.iter().try_for_each(|file| joined.append(file))?;
    joined.secure()?;
    joined.finish()
}

/// Adds a shard's games to those of the shards before it, if its tallies count the same things.
pub(super) fn add(course: &mut Course, standings: Vec<(usize, Standing)>) -> bool {
    standings.into_iter().all(|(job, Standing { tally, .. })| {
        let fitting = course.standings.get_mut(job).filter(|own| have_one_shape(&own.tally, &tally));
        fitting.map(|own| own.tally.append(tally, course.stage.jobs[job].table.keep)).is_some()
    })
}

fn have_one_shape(a: &Tally, b: &Tally) -> bool {
    let sizes = |tally: &Tally| {
        let of_entrants = tally.entrants.iter().map(|entrant| entrant.metrics.len());
        of_entrants
            .chain([tally.seats.len(), tally.ledger.sums.len(), tally.ledger.ratios.len()])
            .collect::<Vec<_>>()
    };
    sizes(a) == sizes(b) && a.metrics.iter().map(|own| &own.name).eq(b.metrics.iter().map(|own| &own.name))
}
