//! `report.html`, its charts, and `sim report`.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Sandbox, number};

const VISITS: &str = "war --set rounds=50 --set bankroll=12 --strategies go-to-war,go-to-war:bet=martingale";

/// The page of a run in the folder `run`.
fn page(sandbox: &Sandbox, command: &str) -> String {
    sandbox.ok(&format!("{command} --seed 7 --quiet --force --out run"));
    sandbox.read("run/report.html")
}

fn charts(sandbox: &Sandbox) -> String {
    let names =
        sandbox.files("run").into_keys().filter_map(|name| Some(name.strip_suffix(".svg")?.to_string()));
    names.collect::<Vec<_>>().join(" ")
}

fn results(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("run/results.json")).unwrap()
}

fn table<'a>(results: &'a mut Value, name: &str) -> &'a mut Value {
    results["findings"]["tables"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|grid| grid["name"] == name)
        .unwrap()
}

fn redrawn(sandbox: &Sandbox, results: &Value) -> String {
    sandbox.write("run/results.json", results.to_string());
    sandbox.ok("report run");
    sandbox.read("run/report.html")
}

/// The value of a numeric attribute in each element of a kind.
fn attributes(svg: &str, element: &str, name: &str) -> Vec<f64> {
    let value = |tag: &str| tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?.parse().ok();
    svg.split('<').filter(|tag| tag.starts_with(element)).filter_map(value).collect()
}

#[test]
fn each_experiment_gets_its_charts_and_leaves_none_of_the_run_before() {
    let sandbox = Sandbox::new();
    sandbox.write("run/mine.svg", "<svg/>");
    for (command, expected) in [
        ("uno --games 20 --strategies smart,random", "lengths mine scores seats win-rates"),
        ("uno --games 1 --strategies random", "lengths mine scores seats"),
        (
            &format!("{VISITS} --games 30"),
            "bankrolls-1 bankrolls-2 house-edges lengths mean-scores mine scores",
        ),
        ("war --games 30 --strategies surrender", "house-edges lengths mean-scores mine scores"),
        ("compare war go-to-war surrender --games 500", "house-edges lengths looks mean-scores mine scores"),
        ("tournament uno --strategies random,smart --games 8", "mine pairs ratings"),
        ("sweep uno --vary players=2,3 --strategies random --games 8", "mine sweep-length sweep-seat"),
        (
            "sweep holdem --vary strategies=call,tight --vary ante=0,1 --one-at-a-time --games 8",
            "mine sweep-length sweep-seat",
        ),
        (
            "sweep uno --vary max-turns=5,9 --strategies random --games 8",
            "mine sweep-length sweep-seat sweep-unfinished",
        ),
        ("sweep blackjack --vary payout=3:2,6:5 --games 50", "mine sweep-edge sweep-length sweep"),
        ("tune uno smart --set target=0 --games 1000", "generations mine win-rates"),
    ] {
        let (page, results) = (page(&sandbox, command), results(&sandbox));
        assert_eq!(charts(&sandbox), expected, "{command}");
        for name in expected.split(' ').filter(|&name| name != "mine") {
            assert!(page.contains(&sandbox.read(&format!("run/{name}.svg"))), "{command}: {name}");
        }
        let (answer, repeat) = (&results["findings"]["answer"], &results["repeat"]);
        assert!(page.contains(&format!("<body>\n<h1>{}</h1>", answer.as_str().unwrap())), "{command}");
        assert!(page.contains(&format!("<pre>{}</pre>\n</body>", repeat.as_str().unwrap())), "{command}");
    }
}

#[test]
fn dots_stand_where_the_axis_puts_the_win_rates() {
    let sandbox = Sandbox::new();
    page(&sandbox, "uno --set target=0 --games 600 --strategies smart,random");
    let svg = sandbox.read("run/win-rates.svg");
    let tick = |text: &str| {
        let before = svg.split_once(&format!(">{text}</text>")).unwrap().0;
        *attributes(before, "text", "x").last().unwrap()
    };
    let mut rates: Vec<_> =
        sandbox.rows("run/summary.csv").iter().map(|row| number(row, "win_rate")).collect();
    rates.sort_by(|a, b| b.total_cmp(a));
    let dots = attributes(&svg, "circle", "cx");
    assert_eq!(dots.len(), 2);
    for (dot, rate) in dots.into_iter().zip(rates) {
        assert!((0.5 * (dot - tick("0%")) / (tick("50%") - tick("0%")) - rate).abs() < 0.001, "{rate}");
    }
}

#[test]
fn the_report_is_drawn_again_from_the_results_alone_and_threads_change_nothing() {
    let (one, other) = (Sandbox::new(), Sandbox::new());
    page(&one, &format!("{VISITS} --games 3000 --threads 1"));
    page(&other, &format!("{VISITS} --games 3000 --threads 3 --csv-style excel-eu"));
    other.write("copy/results.json", other.read("run/results.json"));
    assert!(other.ok("report copy").contains("report.html"));
    let (first, again) = (one.files("run"), other.files("copy"));
    assert_eq!(again.len(), 8);
    assert!(again.iter().all(|(name, contents)| first[name] == *contents));
}

#[test]
fn labels_stay_text() {
    let sandbox = Sandbox::new();
    let page = page(&sandbox, "uno --games 4 --strategies '<script>&$x^2$=smart,random'");
    assert!(!page.contains("<script"));
    assert!(sandbox.read("run/win-rates.svg").contains(">&lt;script&gt;&amp;$x^2$</text>"));

    let mut results = results(&sandbox);
    table(&mut results, "summary")["rows"][0][0] = "a\u{1b}b\\$".into();
    assert!(redrawn(&sandbox, &results).contains(">a\u{fffd}b\\$</text>"));
}

#[test]
fn the_largest_sweeps_and_tournaments_have_small_reports() {
    let sandbox = Sandbox::new();
    for keys in ["min-bet=1..2000", "min-bet=1..250 --vary decks=1..8"] {
        let command = format!("sweep war --strategies go-to-war,surrender,random --games 1 --vary {keys}");
        assert!(page(&sandbox, &command).len() < 500_000, "{keys}");
    }
    page(&sandbox, "tournament uno --strategies random,smart --games 4");
    let (mut results, name) = (results(&sandbox), |index: u32| format!("bot-{index}"));
    table(&mut results, "ratings")["rows"] = (0..200).map(|a| json!([name(a), a, a, a + 9])).collect();
    let pair = |(a, b): (u32, u32)| json!([name(a), name(b), 9, f64::from((a * 7 + b) % 100) / 100.0]);
    table(&mut results, "pairs")["rows"] =
        (0..40_000).map(|index| pair((index / 200, index % 200))).collect();
    let page = redrawn(&sandbox, &results);
    assert!(page.contains("the best 30 of 200") && page.len() < 100_000);
}

#[test]
fn odd_cells_in_the_results_draw_no_nonsense() {
    let sandbox = Sandbox::new();
    for command in ["compare war go-to-war surrender --set rounds=9", "sweep war --vary decks=1,2"] {
        page(&sandbox, &format!("{command} --games 300"));
        let stored = results(&sandbox);
        for odd in [json!(null), json!(0), json!(-1e29), json!(1e300), json!(1e-300), json!("x")] {
            for every in [1, 2, 5] {
                let mut results = stored.clone();
                let tables = results["findings"]["tables"].as_array_mut().unwrap().iter_mut();
                let rows = tables.flat_map(|grid| grid["rows"].as_array_mut().unwrap());
                let cells = rows.flat_map(|row| row.as_array_mut().unwrap()).filter(|cell| cell.is_number());
                cells.step_by(every).for_each(|cell| *cell = odd.clone());
                let page = redrawn(&sandbox, &results);
                assert!(!page.contains("NaN") && page.len() < 500_000, "{command}: {odd} in every {every}");
            }
        }
    }
}

#[test]
fn what_is_no_finished_run_is_refused_and_the_report_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.refused("report nowhere", &["nowhere is not a run folder"]);
    assert!(!sandbox.path("nowhere").exists());
    page(&sandbox, "war --games 5");
    sandbox.refused("war --games 5 --seed 7 --out run --csv run/report.html", &["report.html"]);
    fs::remove_file(sandbox.path("run/results.json")).unwrap();
    sandbox.refused("report run", &["unfinished"]);
}

#[test]
fn each_bankroll_ends_at_the_score_of_its_game_even_for_outside_bots() {
    let sandbox = Sandbox::new();
    sandbox.ok("new war bot.py");
    for (command, visits) in [
        (VISITS, 40),
        ("blackjack --set rounds=100 --set bankroll=12 --strategies basic,mimic,random", 60),
        ("war --set rounds=5 --set bankroll=12 --strategies 'json:python3 bot.py'", 20),
    ] {
        page(&sandbox, &format!("{command} --games 25 --games-csv games.csv"));
        let (rows, games) = (sandbox.rows("run/bankrolls.csv"), sandbox.rows("games.csv"));
        let paths: Vec<_> =
            rows.chunk_by(|a, b| (&a["game"], &a["seat"]) == (&b["game"], &b["seat"])).collect();
        assert_eq!(paths.len(), visits, "{command}");
        for path in paths {
            let (last, seat) = (path.last().unwrap(), &path[0]["seat"]);
            let game = &games[number(last, "game") as usize];
            assert_eq!((&*path[0]["round"], &*path[0]["bankroll"]), ("0", "12"));
            assert_eq!(last["strategy"], game[&format!("strategy_{seat}")]);
            assert_eq!(last["net"], game[&format!("score_{seat}")], "{command}");
        }
    }
}

#[test]
fn a_long_visit_is_followed_only_through_its_first_rounds() {
    let sandbox = Sandbox::new();
    let page = page(&sandbox, "war --set rounds=100000 --strategies go-to-war --games 1");
    let rows = sandbox.rows("run/bankrolls.csv");
    assert_eq!(rows.len(), 65);
    assert!((30_000.0..40_000.0).contains(&number(&rows[64], "round")) && rows[64]["cut"] == "1");
    assert!(page.contains("only through their first rounds"));
}
