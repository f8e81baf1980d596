//! Mistakes get a quick error that names the place and the fix, and leave nothing behind.

use crate::common::Sandbox;

fn all_refused(cases: &[(&str, &[&str])]) {
    let sandbox = Sandbox::new();
    for (line, fragments) in cases {
        sandbox.refused(line, fragments);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_misspelt_name_is_answered_with_the_nearest() {
    all_refused(&[
        ("unno", &["did you mean \"uno\"?"]),
        ("compare blakjack basic random", &["did you mean \"blackjack\"?"]),
        ("uno --strategies randon", &["--strategies", "did you mean \"random\"?"]),
        ("uno --strategies smart:kep=1", &["did you mean \"keep\"?"]),
        ("uno --set stakcing=true", &["--set", "did you mean \"stacking\"?"]),
        ("uno --rules oficial", &["did you mean \"official\"?"]),
        ("uno --gmes 5", &["--games"]),
        ("sweep uno --vary hnad=5,6", &["did you mean \"hand\"?"]),
        ("sweep uno --strategies smart,random --vary smrat.keep=1,2", &["did you mean \"smart\"?"]),
        ("tune uno smart --only kep", &["did you mean \"keep\"?"]),
    ]);
}

#[test]
fn an_impossible_setting_is_answered_with_what_is_allowed() {
    all_refused(&[
        ("uno --players 11", &["2 to 10"]),
        ("uno --players 10 --set hand=30", &["hand"]),
        ("uno --games 0", &["--games", "from 1"]),
        ("uno --games -5", &["from 1"]),
        ("uno --games 1e30", &["from 1"]),
        ("uno --threads 0", &["from 1"]),
        ("uno --seed 18446744073709551616", &["18446744073709551615"]),
        ("uno --players 4 --strategies smart,random", &["2 strategies", "4 seats"]),
        ("uno --strategies a=smart,a=random", &["own label"]),
        ("uno --strategies smart,,random", &["lacks a name"]),
        ("uno --set hand", &["KEY=VALUE"]),
        ("uno --precision 0", &["above 0"]),
        ("uno --precision 5", &["fraction"]),
        ("uno --csv-style german", &["excel-eu"]),
        ("compare uno smart random --margin 5", &["fraction"]),
        ("tournament uno --strategies smart", &["2 to 200"]),
        ("tournament uno --strategies smart,smart", &["twice"]),
        ("tournament uno --games 10 --budget 100", &["keep one"]),
        ("tournament uno --budget 3", &["6 pairs"]),
        ("tune uno random", &["no parameters"]),
        ("tune uno smart --games 10", &["at least"]),
        ("perft uno --depth 2", &["quoridor"]),
    ]);
}

#[test]
fn a_sweep_is_checked_in_every_combination_before_any_game() {
    all_refused(&[
        ("sweep uno --games 1e9 --vary hand=5,30 --vary players=2,10", &["hand=30 players=10"]),
        ("sweep uno --vary players=2..11", &["2 to 10"]),
        ("sweep uno --vary target=1..100 --vary max-turns=1..100", &["limit of 2000"]),
        ("sweep uno --vary target=0..1e12", &["limit of 2000"]),
        ("sweep uno --vary hand=5 --vary hand=6", &["twice"]),
        ("sweep uno --set hand=3 --vary hand=5,7", &["--set", "both given and varied"]),
        ("sweep uno --players 3 --vary players=2..4", &["both given and varied"]),
        ("sweep uno", &["--vary"]),
    ]);
}

#[test]
fn an_output_that_cannot_be_written_fails_before_the_games() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.write("mine.toml", "game = 'uno'");
    for flag in
        ["--csv missing/a.csv", "--games-csv missing/a.csv", "--out file/run", "--out file", "--csv ."]
    {
        sandbox.refused(&format!("uno --games 1e12 {flag}"), &["cannot write"]);
    }
    sandbox.refused("uno --games 1e12 --csv a.csv --games-csv ./a.csv", &["both"]);
    sandbox.refused("uno --games 1e12 --out run --games-csv run/seats.csv", &["own files"]);
    sandbox.refused("run mine.toml --games 1e12 --csv mine.toml", &["input"]);
}

#[test]
fn a_faulty_config_is_named_by_line() {
    let sandbox = Sandbox::new();
    let deep = format!("game = 'uno'\nset = {}", "[".repeat(100_000));
    let huge = format!("game = 'uno'\n#{}", "x".repeat(5 << 20));
    for (text, fragments) in [
        ("game = 'uno'\n\nstrategys = ['smart']", &["c.toml, line 3", "did you mean \"strategies\"?"][..]),
        ("game = 'uno'\n[set]\nhand = 99", &["c.toml, line 3", "1 to 30"]),
        ("game = 'uno'\nhand = 5", &["line 2", "[set]"]),
        ("game = 'uno'\nmargin = 0.1", &["line 2", "compare"]),
        ("game = uno", &["line 1", "quotes"]),
        ("games = 5", &["names no game"]),
        ("version = 99\ngame = 'uno'", &["version 99", "newer sim"]),
        (&deep, &["line 2"]),
        (&huge, &["limit of 4 MB"]),
    ] {
        sandbox.write("c.toml", text);
        sandbox.refused("run c.toml", fragments);
    }
    sandbox.refused("run missing.toml", &["cannot read missing.toml"]);
}

#[test]
fn a_config_reads_alike_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let clean = "game = \"uno\"\ngames = 40\nseed = 1\nstrategies = [\"smart\", \"random\"]\n[set]\nfirst-card = \"official\"\n";
    let wide: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let loose = "# Title\n\nGame = 'UNO'\nGAMES = '40'\nseed = 1\nstrategies = 'smart, random'\n\n[Set]\nfirst_card = 'Official'";
    let pasted = format!("```toml\n{}```\n", clean.replace(" = ", "\u{a0}=\u{a0}"));
    let expected =
        sandbox.ok("uno --games 40 --seed 1 --strategies smart,random --set first-card=official --csv -");
    for bytes in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        wide,
        loose.into(),
        pasted.into(),
    ] {
        sandbox.write("c.toml", bytes);
        assert_eq!(sandbox.ok("run c.toml --csv -"), expected);
    }
}
