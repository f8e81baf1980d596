//! `sim export`.

use std::{fs, io};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Sandbox, number, parse};

const LONG_SEED: &str = "18446744073709551615";

/// Runs of three games and three commands, with cells that a spreadsheet likes to change.
fn runs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("uno --games 4 --strategies '@SUM(A1)=smart,random' --seed {LONG_SEED} --out a"));
    sandbox.ok("sweep blackjack --vary payout=3:2,6:5 --strategies basic --games 50 --seed 2 --out b");
    sandbox.ok("tournament war --strategies go-to-war,surrender --games 50 --seed 3 --out c");
    sandbox
}

/// Each sheet's name, and its cells with their addresses.
fn sheets(file: fs::File) -> Vec<(String, Vec<(String, Value)>)> {
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut part =
        |name: &str| io::read_to_string(archive.by_name(&format!("xl/{name}.xml")).unwrap()).unwrap();
    let between = |xml: &str, start: &str, end: &str| -> Vec<String> {
        xml.split(start).skip(1).map(|rest| rest.split(end).next().unwrap().into()).collect()
    };
    let texts = between(&part("sharedStrings"), "<t>", "</t>");
    let cell = |xml: &String| {
        assert!(!xml.contains("<f>"), "a formula: {xml}");
        let value: f64 = between(xml, "<v>", "</v>")[0].parse().unwrap();
        let typed = if xml.contains("t=\"s\"") { json!(texts[value as usize]) } else { json!(value) };
        (xml.split('"').next().unwrap().into(), typed)
    };
    let names = between(&part("workbook"), "<sheet name=\"", "\"");
    let sheet = |(name, number): (String, u32)| {
        (
            name,
            between(&part(&format!("worksheets/sheet{number}")), "<c r=\"", "</c>")
                .iter()
                .map(cell)
                .collect(),
        )
    };
    names.into_iter().zip(1..).map(sheet).collect()
}

#[test]
fn a_csv_file_keeps_every_cell_of_each_main_table_and_names_its_run() {
    let sandbox = runs();
    let stacked = parse(&sandbox.ok("export a b/ c --to -"));
    let mut rows = stacked.iter();
    for (run, table, game, seed) in
        [("a", "summary", "uno", LONG_SEED), ("b", "sweep", "blackjack", "2"), ("c", "ratings", "war", "3")]
    {
        for own in sandbox.rows(&format!("{run}/{table}.csv")) {
            let mut row = rows.next().unwrap().clone();
            assert_eq!(["run", "table", "game", "seed"].map(|name| &row[name]), [run, table, game, seed]);
            own.iter().for_each(|(column, cell)| assert_eq!(row.remove(column).as_ref(), Some(cell)));
            row.retain(|column, cell| {
                !cell.is_empty() && !["run", "table", "game", "seed"].contains(&&**column)
            });
            assert!(row.is_empty(), "{row:?}");
        }
    }
    assert!(rows.next().is_none());
}

#[test]
fn any_table_can_be_had_in_any_style_and_nothing_goes_missing_silently() {
    let sandbox = runs();
    sandbox
        .sim("export a c ./a --to seats.CSV --table Seats --csv-style excel-eu")
        .success()
        .stdout(contains("2 rows from 2 runs"))
        .stderr(contains("no table seats in c"))
        .stderr(contains("./a is named twice"))
        .stderr(contains(format!("cells such as {LONG_SEED}")));
    let text = sandbox.read("seats.CSV");
    assert!(
        text.starts_with("\u{feff}run;seat;games;") && text.contains(";0,") && !text.contains('.'),
        "{text}"
    );
    sandbox.sim("export b --to b.csv").success().stderr(contains("cells such as 3:2"));
    sandbox.sim("export c --to c.csv").success().stderr("");
}

#[test]
fn a_workbook_has_a_sheet_a_table_with_typed_cells() {
    let sandbox = runs();
    sandbox.ok("export a b c --to all.xlsx");
    let sheets = sheets(fs::File::open(sandbox.path("all.xlsx")).unwrap());
    let names: Vec<_> = sheets.iter().map(|sheet| &*sheet.0).collect();
    assert_eq!(names.join(" "), "summary sweep ratings seats metrics behaviour lengths scores pairs runs");
    let cell = |name: &str, column: &str| {
        let cells = &sheets.iter().find(|sheet| sheet.0 == name).unwrap().1;
        let below = cells.iter().find(|cell| cell.1 == column).unwrap().0.replace('1', "2");
        cells.iter().find(|cell| cell.0 == below).map_or(Value::Null, |cell| cell.1.clone())
    };
    assert_eq!([cell("summary", "strategy"), cell("summary", "seed")], ["@SUM(A1)", LONG_SEED]);
    assert_eq!([cell("sweep", "payout"), cell("sweep", "seed")], ["3:2", "2"]);
    assert_eq!([cell("sweep", "games"), cell("sweep", "fair_share")], [json!(50.0), Value::Null]);
    assert_eq!(cell("ratings", "elo"), number(&sandbox.rows("c/ratings.csv")[0], "elo"));
    assert_eq!([cell("pairs", "run"), cell("runs", "game")], ["c", "uno"]);

    sandbox.ok("export a b c --to again.xlsx");
    assert!(fs::read(sandbox.path("all.xlsx")).unwrap() == fs::read(sandbox.path("again.xlsx")).unwrap());
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let sandbox = runs();
    let before = sandbox.files("a");
    sandbox.refused("export a --to out.xls", &["--to", ".xlsx or .csv"]);
    sandbox.refused("export a --to a/summary.csv", &["a run's own file"]);
    sandbox.refused("export a --to no/out.csv", &["cannot write no/out.csv"]);
    sandbox.refused("export a nowhere --to a/out.csv", &["nowhere is not a run folder"]);
    sandbox.refused("export a --to a/out.csv --table seets", &["--table", "did you mean \"seats\""]);
    sandbox.refused("export a --to a/out.csv --csv-style exel", &["did you mean \"excel\""]);
    sandbox.refused("export a --to a/out.xlsx --csv-style excel", &["no CSV style"]);
    assert_eq!(sandbox.files("a"), before);
}
