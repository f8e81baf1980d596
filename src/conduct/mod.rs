//! Carries an experiment out for the command line: claims its folder, plays it with checkpoints
//! and a progress bar, and writes and prints what it found.

pub(crate) mod claim;
mod dry_run;
pub(crate) mod interrupt;
mod keeper;
pub(crate) mod options;
pub(crate) mod publish;

use std::ops::ControlFlow;
use std::time::Instant;

use crate::cluster::slurm;
use crate::error::{Error, Kind, Result};
use crate::experiments::Plan;
use crate::experiments::course::Course;
use crate::output::findings::Findings;
use crate::output::terminal;
use crate::output::words::count;
use crate::registry::Registry;
use crate::run::engine::Engine;
use crate::settings::request::Request;
use crate::store::checkpoint::{Checkpoint, Recipe};
use crate::store::folder::RunFolder;
use crate::store::rows_file::RowsFile;
use crate::store::{CHECKPOINT_FILE, RUN_FILE, SHARD_FILE, whole_file};
use keeper::Keeper;
use options::Options;

pub(crate) fn conduct(registry: &Registry, request: Request) -> Result<()> {
    let options = Options::read(&request)?;
    let engine = Engine::new(options.threads)?;
    let plan = Plan::new(registry, request)?;
    options.check(&plan)?;
    for (name, reason) in &plan.setup.left_out {
        terminal::warn(&format!("{name} is left out: {reason}"));
    }
    for name in plan.setup.inputs.changed() {
        terminal::warn(&format!("{name} has changed since that run, so the results may differ"));
    }
    if options.dry_run {
        return dry_run::report(&plan, &options, &engine);
    }
    if let Some(cluster) = &options.cluster {
        return slurm::conduct(registry, &plan, &options, cluster);
    }
    let build = registry.build();
    let claim::Claim { folder, mut course, rows } = claim::claim(&plan, &options, &build)?;
    options.check_outputs(&folder)?;
    let mut keeper = Keeper::new(&plan, &options, &folder, &build, &course, rows)?;
    begin(&plan, &options, &folder, course.seed)?;

    let (started, resumed_at) = (Instant::now(), course.games());
    let _hold = interrupt::hold();
    let flow = play(&plan, &engine, &mut course, &mut keeper).map_err(|error| keeper.explain(error))?;
    if flow.is_break() {
        keeper.break_off(&course.standings)?;
        let saved = keeper.saved_games;
        drop(keeper);
        return stop_early(&plan, &options, &folder, &course, saved);
    }
    let (seconds, played) = (started.elapsed().as_secs_f64(), course.games() - resumed_at);
    let findings = finish(&plan, &options, &folder, &build, &course, keeper)?;
    publish::show(&findings, &options)?;
    if !options.quiet {
        publish::tell_where(&format!("{} in {seconds:.2} s", count(played, "game")), &folder);
    }
    Ok(())
}

/// Makes the folder this run's. A shard that is played again stays finished meanwhile.
pub(crate) fn begin(plan: &Plan, options: &Options, folder: &RunFolder, seed: u64) -> Result<()> {
    let is_same = |old: Checkpoint| (old.id, old.shard) == (plan.resolved.id(Some(seed)), options.shard);
    if !Checkpoint::read(&folder.file(SHARD_FILE)).is_ok_and(is_same) {
        folder.clear_results()?;
    }
    whole_file::write(
        &folder.file(RUN_FILE),
        plan.resolved.run_file(seed, options.style, options.shard).as_bytes(),
    )
}

fn play(plan: &Plan, engine: &Engine, course: &mut Course, keeper: &mut Keeper) -> Result<ControlFlow<()>> {
    loop {
        if engine.play(&course.stage, &mut course.standings, keeper)?.is_break()
            || keeper.pause(&course.standings)?.is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
        if !plan.advance(course)? {
            return Ok(ControlFlow::Continue(()));
        }
        keeper.enter_stage(course);
    }
}

/// The checkpoint goes last, so that a run which dies on the way can still be finished.
fn finish(
    plan: &Plan,
    options: &Options,
    folder: &RunFolder,
    build: &str,
    course: &Course,
    mut keeper: Keeper,
) -> Result<Findings> {
    let last = keeper.finish(&course.standings)?;
    let has_saved = keeper.has_saved();
    drop(keeper);
    let mut findings = findings_so_far(plan, course);
    publish::write_left_out(folder, &plan.setup.left_out, options.style)?;
    if let Some((shard, last)) = options.shard.zip(last) {
        let recipe = Recipe {
            settings: plan.resolved.run_file(course.seed, options.style, None),
            texts: if shard.index == 0 { plan.setup.inputs.texts() } else { Default::default() },
            left_out: plan.setup.left_out.clone(),
        };
        Checkpoint { recipe: Some(recipe), ..last }.write(&folder.file(SHARD_FILE))?;
        findings
            .heading
            .insert(0, format!("PARTIAL RESULTS: share {shard} only; `sim merge` joins the shares"));
    } else {
        publish::write(
            folder,
            &publish::results(plan, course, build, findings.clone()),
            course,
            options.style,
        )?;
    }
    publish::write_main_table(&findings, options)?;
    if has_saved {
        folder.secure();
        folder.remove(CHECKPOINT_FILE)?;
    }
    Ok(findings)
}

fn findings_so_far(plan: &Plan, course: &Course) -> Findings {
    match course.games() {
        0 => Findings { answer: "No game was played.".into(), ..Findings::default() },
        _ => plan.findings(course),
    }
}

pub(crate) fn stop_early(
    plan: &Plan,
    options: &Options,
    folder: &RunFolder,
    course: &Course,
    saved: u64,
) -> Result<()> {
    let mut findings = findings_so_far(plan, course);
    findings.heading.insert(0, "PARTIAL RESULTS: the run was interrupted".into());
    publish::show(&findings, options)?;
    let message = format!(
        "interrupted, with partial results of {} saved in {}",
        count(saved, "game"),
        folder.path.display()
    );
    let help = match options.games_csv.as_deref().is_some_and(RowsFile::is_stream)
        && options.cluster.is_none()
    {
        true => {
            "rows in a pipe cannot be taken up again: resume without --games-csv, or start afresh with --force"
        }
        false => "the same command again resumes the run",
    };
    Err(Error::of_kind(Kind::Interrupted, message).help(help))
}
