//! Input beyond a limit of size or nesting is refused, in a few words.

use std::fs::File;

use crate::common::Sandbox;

const GAME: &str = r#"{"game":"quoridor","rules":"standard","players":2,"moves":["e2"]}"#;

#[track_caller]
fn refused(name: &str, text: &str, line: &str, fragment: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    let message = String::from_utf8(sandbox.sim(line).code(2).get_output().stderr.clone()).unwrap();
    assert!(message.contains(fragment) && message.len() < 1000, "sim {line}: {message:.2000}");
}

#[test]
fn a_file_that_is_a_byte_too_large() {
    let sandbox = Sandbox::new();
    sandbox.write("run/results.json", "");
    for (name, megabytes, line) in [
        ("a.toml", 4, "run a.toml"),
        ("a.lua", 4, "uno --strategies lua:a.lua"),
        ("a.csv", 4, "splendor --set cards=a.csv"),
        ("a.csv", 4, "blackjack --strategies chart:file=a.csv"),
        ("a.csv", 4, "tournament uno --roster a.csv"),
        ("a.phhs", 64, "check a.phhs"),
        ("a.jsonl", 256, "check a.jsonl"),
        ("run/results.json", 256, "report run"),
    ] {
        File::create(sandbox.path(name)).unwrap().set_len((megabytes << 20) + 1).unwrap();
        sandbox.refused(line, &[name, &format!("limit of {megabytes} MB")]);
    }
}

#[test]
fn endless_nesting() {
    let deep = |opening: &str| opening.repeat(50_000);
    for text in [deep("a.") + "a = 1", format!("[{}a]", deep("a.")), format!("set = {}", deep("{a="))] {
        refused("a.toml", &text, "run a.toml", "recursion");
        refused("a.phh", &text, "check a.phh", "recursion");
    }
    for text in [deep("["), deep("{\"a\":")] {
        refused("a.jsonl", &text, "check a.jsonl", "recursion");
        refused("run/results.json", &format!("{{\"version\":1,\"a\":{text}"), "report run", "damaged");
    }
    for text in [deep("x = function() "), format!("x = {}", deep("{")), format!("x = a{}", deep(".a"))] {
        refused("a.lua", &text, "uno --strategies lua:a.lua", "recursion");
    }
}

#[test]
fn a_config_with_too_much_in_it() {
    let many = |count, item: &str| (0..count).map(|n| item.replace('N', &n.to_string())).collect::<String>();
    for (text, fragment) in [
        (
            format!("strategies = [{}]", many(501, "'sN=random',")),
            "line 3: strategies has more than the limit of 500",
        ),
        (format!("set = [{}]", many(20_000, "'kN=1',")), "limit of 500"),
        (format!("[vary]\n{}", many(20_000, "smart.kN = '1..1999'\n")), "limit of 500"),
        (format!("one-at-a-time = true\n[vary]\n{}", many(100, "smart.kN = '1..1999'\n")), "limit of 2000"),
        (format!("[set.{}]\n{}", "k".repeat(100_000), many(20_000, "kN = 1\n")), "limit of 5000 bytes"),
        (format!("strategies = '{}'\nvary = 'hand=5'", "a".repeat(4097)), "limit of 4096 bytes"),
        (format!("rules = '{}'\nvary = 'hand=5'", "é".repeat(100_000)), "é ... é"),
    ] {
        refused("a.toml", &format!("game = 'uno'\ncommand = 'sweep'\n{text}"), "run a.toml", fragment);
    }
}

#[test]
fn records_with_too_many_moves_or_faults() {
    let long = GAME.replace("\"e2\"", &["\"\""].repeat(1_000_001).join(","));
    refused("a.jsonl", &long, "check a.jsonl", "limit of 1,000,000 moves");
    let rows = format!("{GAME}\n{}", "7,smart,1\n".repeat(100_000));
    refused(
        "a.jsonl",
        &rows,
        "check a.jsonl",
        "line 2: the first of more than 1000 faults: not a game record",
    );
}

#[test]
fn a_script_with_too_many_parameters() {
    let script = "for i = 1, 101 do param { name = 'p' .. i, default = true } end";
    refused("a.lua", script, "uno --strategies lua:a.lua", "\"p101\": a script may declare at most 100");
}
