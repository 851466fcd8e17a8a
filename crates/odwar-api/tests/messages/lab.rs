use serde_json::{Value, json};

use crate::support::*;

fn build_request(rulesets: Value, games: u32) -> Value {
    let plan = json!({"readings": rulesets, "games": games, "nodes": 30, "seed": 1});
    json!({"plan": plan, "engine": null, "earlier": []})
}

/// The updates, and the result.
fn run_comparison(params: &Value, max_updates: usize) -> (Vec<Value>, Value) {
    let mut all = collect_replies("compare", params, max_updates);
    let result = all.pop().unwrap()["result"].take();
    (all.iter().map(|reply| reply["update"].clone()).collect(), result)
}

fn collect_field(updates: &[Value], field: &str) -> Value {
    updates.iter().map(|update| update[field].clone()).collect()
}

#[test]
fn comparison_streams_updates_and_resumes() {
    let params = build_request(json!([{"rules": "jetan,quiet-limit=1"}, {"rules": "shatranj"}]), 6);
    let (updates, result) = run_comparison(&params, usize::MAX);
    assert!(updates.iter().map(|item| item["comparison"]["played"].as_u64().unwrap()).eq(1..=20));
    assert_eq!((&result, &result["planned"]), (&updates[19]["comparison"], &json!(20)));
    let [first, second] = [0, 1].map(|index| &result["readings"][index]);
    assert_eq!(
        (&second["games"], &second["figures"][3]["measure"]),
        (&json!(6), &json!("mean_plies"))
    );
    assert!(first["figures"].as_array().unwrap().iter().all(|item| item["differs"] == false));
    assert_eq!(second["figures"][3]["differs"], true);
    assert!(second["verdict"].as_array().unwrap().contains(&json!("longer")));

    assert_eq!(run_comparison(&params, 3).1, updates[2]["comparison"]);
    let mut resumed = params.clone();
    resumed["earlier"] = collect_field(&updates[..17], "measures");
    resumed["engine"] = result["engine"].clone();
    assert_eq!(run_comparison(&resumed, usize::MAX), (updates[17..].to_vec(), result));
    resumed["engine"] = json!("0.0.0");
    let (updates, result) = run_comparison(&resumed, usize::MAX);
    assert_eq!((updates.len(), &result["played"]), (0, &json!(0)));

    let finished = json!([{"rules": "shatranj", "fen": "k7/8/8/8/8/8/8/K7 w"}]);
    for (field, bad) in [
        ("readings", json!([])),
        ("readings", json!([{"rules": "x"}])),
        ("readings", json!([{"rules": "jetan", "fen": "8/8"}])),
        ("readings", finished),
        ("games", json!(401)),
        ("nodes", json!(0)),
    ] {
        let mut params = params.clone();
        params["plan"][field] = bad;
        assert!(
            collect_replies("compare", &params, usize::MAX)[0]["error"].is_object(),
            "{params}"
        );
    }
}

#[test]
fn findings_require_significant_differences() {
    // Each ruleset's draws and first mover's wins, in 100 games.
    let verdict = |first: (u32, u32), second: (u32, u32)| {
        let mut params = build_request(json!([{"rules": "jetan"}, {"rules": "jetan"}]), 100);
        let mut earlier = Vec::new();
        for number in 0..100 {
            for (draws, wins) in [first, second] {
                let score = if number < draws { 0.5 } else { f64::from(number < draws + wins) };
                let values = json!([u8::from(number < draws), score, null, 80, 1]);
                earlier.push(json!({"key": number.to_string(), "values": values}));
            }
            if number % 2 == 1 {
                let skill = json!({"key": format!("1000{number}"), "values": [null, null, 1]});
                earlier.extend([skill.clone(), skill]);
            }
        }
        params["earlier"] = json!(earlier);
        let (_, result) = run_comparison(&params, usize::MAX);
        json!([result["readings"][1]["verdict"], result["readings"][1]["favours"]])
    };
    assert_eq!(verdict((90, 5), (40, 30)), json!([["draws-less", "as-fair"], null]));
    assert_eq!(verdict((40, 30), (44, 27)), json!([[], null]));
    assert_eq!(verdict((10, 45), (10, 5)), json!([["draws-as-often", "less-fair"], "second"]));
    assert_eq!(verdict((10, 5), (50, 40)), json!([["draws-more", "fairer"], "first"]));
}

#[test]
fn games_from_a_custom_start_and_their_figures_are_exported() {
    let (rules, fen) = ("shatranj,quiet-limit=4", "r2k4/ppp5/8/8/8/8/PPP5/R2K4 b - - 0 1");
    let params = build_request(json!([{"rules": rules, "fen": fen}]), 2);
    let (updates, comparison) = run_comparison(&params, usize::MAX);
    let export = |part: &str| {
        let games = collect_field(&updates, "game");
        let params =
            json!({"plan": params["plan"], "comparison": comparison, "part": part, "games": games});
        collect_replies("comparison-export", &params, usize::MAX)[0]["result"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(export("pgn").matches(&format!("[FEN \"{fen}\"]")).count(), 4);
    assert!(export("csv-head").starts_with("kind,rules,game,number,first_mover,"));
    assert!(export("csv-rows").starts_with(&format!("even,\"{rules}\",chaturanga,1,black,")));
    assert_eq!(export("csv-rows").lines().count(), 4);
    assert!(
        export("figures").lines().nth(1).unwrap().starts_with(&format!("\"{rules}\",{fen},30,2,"))
    );
}
