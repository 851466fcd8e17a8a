//! `odwar-engine` speaking XBoard. `.ci/xboard` tries it on the real XBoard.

use odwar_rules::{Game, MoveText, RankNumbering, Rules};

use crate::engine_process::EngineProcess;
use crate::support::assert_contains;
use crate::uci::list_two_player_presets;

const START_PLACEMENT: &str = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW";
const BEFORE_A_WIN: &str = "force\nd0g3\na8b6\ng3d6\nb6a8";

fn start_xboard(variant: &str) -> EngineProcess {
    let mut engine = EngineProcess::start();
    run_commands(&mut engine, &format!("xboard\nprotover 2\nnew\nvariant {variant}\nsd 3"));
    engine
}

/// Returns all output of `lines`, because `ping` is answered only after they are executed.
fn run_commands(engine: &mut EngineProcess, lines: &str) -> String {
    engine.query(format!("{lines}\nping 7"), "pong 7").replace("pong 7\n", "")
}

#[test]
fn features_list_every_two_player_preset_and_end_with_done() {
    let features = run_commands(&mut EngineProcess::start(), "xboard\nprotover 2\naccepted ping");
    for feature in [
        "ping=1",
        "setboard=1",
        "analyze=1",
        "highlight=1",
        "sigint=0",
        &format!("variants=\"{}\"", Vec::from_iter(list_two_player_presets()).join(",")),
    ] {
        assert_contains(&features, feature);
    }
    assert!(features.contains(&format!("Rules -string {:400}", "")), "{features}");
    assert!(features.ends_with("feature done=1\n"), "{features}");
}

#[test]
fn only_variants_that_xboard_lacks_are_defined() {
    let mut engine = start_xboard("jetan");
    let definition = run_commands(&mut engine, "new\nvariant jetan");
    assert!(definition.starts_with("setup (.T..QC...........F....P..........W..DA..t..qc."));
    assert_contains(
        &definition,
        &format!(") 10x10+0_fairy {START_PLACEMENT} w Ee - 0 1 piece P& fsWfF"),
    );
    assert_contains(&definition, "piece D& aaW piece F& mpampaF piece C& aaK");
    assert_eq!(definition.matches("\npiece ").count(), 8);

    let custom =
        run_commands(&mut engine, "option Rules=jetan;steps=free,turning=off\nnew\nvariant jetan");
    assert_contains(&custom, "piece D& WafWafafW");
    let definition = run_commands(&mut engine, "new\nvariant chaturanga-adli");
    assert_contains(&definition, "setup (PN.R.QBKpn.r.qbk) 8x8+0_fairy");
    assert_contains(&definition, "piece B& D");
    assert_eq!(run_commands(&mut engine, "new\nvariant shatranj"), "");
}

#[test]
fn full_game_uses_ranks_from_zero_and_claims_the_result() {
    let mut engine = start_xboard("jetan");
    let mut game = Game::new(Rules::default());
    let mut output = String::new();
    while game.outcome().is_none() {
        output = run_commands(&mut engine, "go");
        let text = output.lines().next().unwrap().strip_prefix("move ").unwrap();
        let mv = MoveText::parse(text, RankNumbering::FromZero).unwrap().resolve(game.position());
        game.play(mv.unwrap()).unwrap();
        assert_eq!(output.lines().count() == 2, game.outcome().is_some(), "{output}");
    }
    assert_contains(&output, &format!("{} {{", game.result()));
}

#[test]
fn force_undo_and_playother_control_replies() {
    let mut engine = start_xboard("jetan");
    assert!(run_commands(&mut engine, "usermove e1e2").starts_with("move "));
    assert!(run_commands(&mut engine, "remove\ne1e2").starts_with("move "));
    assert_eq!(run_commands(&mut engine, "force\nundo\nundo\ne1e2\ne8e7"), "");
    assert!(run_commands(&mut engine, "playother\nd1d2").starts_with("move "));
    assert_eq!(run_commands(&mut engine, "new\nundo"), "Error (no move to take back): undo\n");

    let won = run_commands(&mut engine, &format!("{BEFORE_A_WIN}\nd6e9"));
    assert_eq!(won, "1-0 {Black (XBoard's White) wins: the Princess is captured.}\n");
}

#[test]
fn every_time_control_returns_a_move() {
    let mut engine = start_xboard("shatranj");
    for control in [
        "st 0",
        "st 0.02",
        "level 0 0:01 0",
        "level 40 25+5 0\ntime 3",
        "level 0 1 0.1\ntime -50\notim 0",
        "st 999\ngo\n?\nforce",
    ] {
        let output = run_commands(&mut engine, &format!("new\nvariant shatranj\n{control}\ngo\n?"));
        assert!(
            output.lines().all(|line| line.starts_with("move ")) && !output.is_empty(),
            "{output}"
        );
    }
    for control in ["st 0", "level 1 0:00 0", "level 0 99 0\ntime 0"] {
        assert!(run_commands(&mut engine, &format!("new\n{control}\ngo")).starts_with("move "));
    }
    assert_eq!(run_commands(&mut engine, "new\nst 999\ngo\nforce"), "");
}

#[test]
fn setboard_restores_the_escape_field() {
    let mut engine = start_xboard("jetan");
    let mut can_escape =
        |fen: &str| run_commands(&mut engine, &format!("force\nsetboard {fen}\nf0a4")).is_empty();
    assert!(can_escape(&format!("{START_PLACEMENT} w - e8 0 1")));
    assert!(can_escape(&format!("{START_PLACEMENT} w 0 1")));
    let later = "q9/10/10/10/10/10/10/10/P9/5Q4";
    assert!(can_escape(&format!("{later} w E e8 0 1")));
    assert!(!can_escape(&format!("{later} w - e8 0 1")));
}

#[test]
fn errors_use_xboard_syntax_and_rank_numbers() {
    let mut engine = start_xboard("jetan");
    for (line, expected) in [
        ("usermove c0c3", "Illegal move (the Dwar is blocked on c1): c0c3\n"),
        ("usermove e10e8", "Illegal move (not a move): e10e8\n"),
        ("frobnicate", "Error (unknown command): frobnicate\n"),
        ("level 40", "Error (bad parameters): level 40\n"),
        ("option Colour=3", "Error (unknown option): option Colour=3\n"),
        ("cores 0", "Error (Threads takes a whole number from 1 to 256, not \"0\"): cores 0\n"),
        ("lift z9\nput\nrandom\ncomputer", ""),
    ] {
        assert_eq!(run_commands(&mut engine, line), expected);
    }
    assert_contains(&run_commands(&mut engine, "option Rules=chaturaji"), "is the game for four");
    assert_contains(&run_commands(&mut engine, "option Rules=jetna"), "tellusererror");
    assert_contains(
        &run_commands(&mut engine, "option Rules=jetan,first=orange"),
        "pieces always begin",
    );

    let output =
        run_commands(&mut engine, "setboard 10/10/10/10/10/10/10/10/10/10 w - - 0 1\ne1e2");
    assert!(output.starts_with("tellusererror Illegal position"), "{output}");
    assert_contains(&output, "Illegal move (the position was refused): e1e2");
    assert_contains(&run_commands(&mut engine, "new\nvariant crazyhouse\ne1e2"), "Illegal move");
    assert!(run_commands(&mut engine, "new\nsd 1\ne1e2").starts_with("move "));
}

#[test]
fn analysis_follows_moves_and_exclusions_without_moving() {
    let mut engine = start_xboard("jetan");
    let output = engine.query(format!("{BEFORE_A_WIN}\nanalyze"), "1 ");
    assert!(output.starts_with("1 100001 ") && output.ends_with(" d6e9\n"), "{output}");
    assert_eq!(engine.query_argument("hint", "Hint:"), "d6e9");
    assert_contains(&engine.query(".", "stat01:"), "stat01:");

    run_commands(&mut engine, "exclude all");
    assert!(engine.query("include b1b2", "1 ").contains(" b1b2"));
    let output = run_commands(&mut engine, "d6e9\nundo\nundo\nexit");
    assert!(!output.contains("move") && !output.contains('{'), "{output}");
}

#[test]
fn lift_highlights_destinations() {
    let mut engine = start_xboard("jetan");
    assert_eq!(
        run_commands(&mut engine, "lift e1"),
        "highlight 10/10/10/10/10/10/10/3YYY4/10/10\n"
    );
    assert_contains(&run_commands(&mut engine, "lift f0"), "/WWYYYYYYYW/");
    let capture = run_commands(&mut engine, &format!("{BEFORE_A_WIN}\nlift d6"));
    assert!(capture.starts_with("highlight R1R1R1R3/"), "{capture}");
}

#[test]
fn padati_promotion_is_sent_as_choice() {
    let mut engine = start_xboard("chaturanga");
    run_commands(&mut engine, "force\nsetboard 8/P2P3k/7p/8/8/8/1K6/8 w - - 0 1");
    assert_eq!(
        run_commands(&mut engine, "lift a7\nput a8"),
        "highlight B7/8/8/8/8/8/8/8\nchoice R\n"
    );
    assert_contains(&run_commands(&mut engine, "lift d7\nput d8"), "choice P");
    for illegal_move in ["a7a8q", "a7a8p", "d7d8q"] {
        assert_contains(
            &run_commands(&mut engine, illegal_move),
            "Illegal move (this move promotes to",
        );
    }
    assert_eq!(run_commands(&mut engine, "d7d8p"), "");
}

#[test]
fn draw_is_accepted_only_when_losing() {
    let offer_draw = |placement: &str| {
        let fen = format!("{placement}/10/10/10/10/10/10/10/PPP7/4CQ4 w - - 0 1");
        run_commands(&mut start_xboard("jetan"), &format!("setboard {fen}\ndraw"))
    };
    assert_eq!(offer_draw("q9"), "offer draw\n");
    assert_eq!(offer_draw("qcffdd4"), "");
}

#[test]
fn pondering_survives_ping_and_stops_on_a_move() {
    let mut engine = start_xboard("jetan");
    let expected = engine.query_argument("hard\npost\ne1e2", "Hint:");
    engine.query("", "1 ");
    assert!(!run_commands(&mut engine, "time 3000").contains("move"));
    assert_contains(&run_commands(&mut engine, &expected), "move ");
}

#[test]
fn option_during_a_search_applies_before_new() {
    let lines = "new\nst 999\ngo\noption Rules=jetan,thoat=knight\nnew\nvariant jetan";
    assert_contains(&run_commands(&mut start_xboard("jetan"), lines), "piece T& N piece");
}

#[test]
fn play_continues_past_repetition_and_the_quiet_limit() {
    let mut engine = start_xboard("shatranj");
    let round_trip = "g1f3\ng8f6\nf3g1\nf6g8";
    let output = run_commands(&mut engine, &format!("force\n{round_trip}\n{round_trip}"));
    assert_eq!(output, "# note: playing on, since nobody has claimed the draw by repetition\n");
    assert_eq!(run_commands(&mut engine, "e2e3\nundo"), "");
    assert!(run_commands(&mut engine, "go").starts_with("move "));

    let before_limit = "setboard 7k/p7/8/8/8/8/8/KR6 w - - 139 90";
    let output = run_commands(&mut engine, &format!("{before_limit}\na1a2"));
    assert!(output.starts_with("# note: playing on without the quiet limit"), "{output}");
    assert!(output.contains("\nmove ") && !output.contains('{'), "{output}");
}

#[test]
fn draw_by_own_move_is_claimed_and_play_may_continue() {
    let mut engine = start_xboard("shatranj");
    let output = run_commands(&mut engine, "setboard rr5k/8/8/8/8/8/8/5K1N w - - 139 90\ngo");
    assert!(output.starts_with("move ") && output.contains("\n1/2-1/2 {"), "{output}");
    assert!(run_commands(&mut engine, "h8h7").starts_with("move "));
}

#[test]
fn start_position_selects_chaturanga_fairy() {
    let mut engine = start_xboard("chaturanga");
    let fairy_start = "force\nsetboard rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    assert_contains(&run_commands(&mut engine, fairy_start), "# note: playing chaturanga-fairy");
    run_commands(&mut engine, "option Rules=chaturanga\nnew\nvariant chaturanga");
    assert_eq!(run_commands(&mut engine, fairy_start), "");
}

#[test]
fn piece_commands_follow_per_piece_options() {
    let rules = "jetan;dwar-steps=free;thoat-steps=free;princess-walk=straight;escape=none";
    let output = run_commands(
        &mut start_xboard("jetan"),
        &format!("option Rules={rules}\nnew\nvariant jetan"),
    );
    assert_contains(&output, "piece T& NWF piece D& WaWaaW piece F& mpampaF piece C& aaK");
    assert!(output.ends_with("piece Q& mpafmpafmK\n"), "{output}");
}

#[test]
fn panthan_promotion_and_win_by_value_are_reported() {
    let mut engine = start_xboard("jetan");
    let rules = "jetan;panthan-promotion=dwar;quiet-result=value";
    run_commands(&mut engine, &format!("option Rules={rules}\nnew\nvariant jetan\nsd 3\nforce"));
    run_commands(&mut engine, "setboard 10/4P5/10/10/q9/10/10/10/10/9Q w - - 0 1");
    let output = run_commands(&mut engine, "lift e8\nput e9");
    assert!(output.starts_with("highlight 3BBB4/") && output.ends_with("choice D\n"), "{output}");
    assert_contains(&run_commands(&mut engine, "e8e9f"), "Illegal move");
    assert!(run_commands(&mut engine, "go").ends_with("9d\n"));

    let output =
        run_commands(&mut engine, "setboard 10/4P5/10/10/q9/10/10/10/10/9Q w - - 99 60\ne8e9d");
    assert!(output.starts_with("1-0 {") && output.lines().count() == 1, "{output}");
}

#[test]
fn setboard_accepts_an_epd_line_with_notes() {
    let epd = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - bm e3;";
    let output =
        run_commands(&mut start_xboard("shatranj"), &format!("force\nsetboard {epd}\ne2e3"));
    assert!(output.lines().all(|line| line.starts_with("# note: ")), "{output}");
    assert_eq!(output.lines().count(), 2);
}

/// Depth, score, node count and moves of each line of thinking output, without the time.
fn parse_thinking(output: &str) -> Vec<Vec<String>> {
    let lines =
        output.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
    let remove_time = |line: &str| {
        let words = line.split_whitespace().enumerate().filter(|&(index, _)| index != 2);
        words.map(|(_, word)| word.to_owned()).collect()
    };
    lines.map(remove_time).collect()
}

/// The positions are near the quiet limit, so the scores show the contempt.
#[test]
fn sending_an_advertised_default_changes_no_search() {
    for (variant, fen) in [
        ("shatranj", "rn5k/8/8/8/8/8/8/1N3KR1 w - - 137 90"),
        ("jetan", "qpppp5/10/10/10/10/10/10/10/10/5PPPPQ w - - 97 90"),
    ] {
        let mut engine = EngineProcess::start();
        let features = run_commands(&mut engine, "xboard\nprotover 2");
        let mut run_search = |command: &str| {
            let setup = format!("{command}\nnew\nvariant {variant}\nsetboard {fen}\nsd 4\npost");
            assert!(!run_commands(&mut engine, &setup).contains("rror"), "{command}");
            parse_thinking(&run_commands(&mut engine, "go"))
        };
        let expected = run_search("");
        let options = features.lines().filter_map(|line| line.strip_prefix("feature option=\""));
        for option in options {
            let (name, declaration) = option.trim_end_matches('"').split_once(" -").unwrap();
            let default = match declaration.split_once(' ').unwrap() {
                ("spin", values) => values.split(' ').next().unwrap(),
                (_, value) => value,
            };
            assert_eq!(run_search(&format!("option {name}={default}")), expected, "{name}");
        }
        assert_ne!(run_search("option Contempt=70"), expected);
    }
}

#[test]
fn st_0_takes_its_move_time_from_the_time_command() {
    let mut engine = start_xboard("shatranj");
    let mut get_depth = |commands: &str| {
        let output =
            run_commands(&mut engine, &format!("new\nvariant shatranj\nsd 2\npost\n{commands}"));
        parse_thinking(&output).pop().unwrap().remove(0)
    };
    assert_eq!(get_depth("st 0\ntime 99\notim 99\ngo"), "2");
    assert_eq!(get_depth("st 0\ngo"), "1");
}

#[test]
fn every_two_player_preset_is_playable() {
    let mut engine = start_xboard("jetan");
    for name in list_two_player_presets() {
        let output = run_commands(&mut engine, &format!("new\nvariant {name}\nsd 2\ngo"));
        assert!(
            !output.contains("rror") && output.lines().any(|line| line.starts_with("move ")),
            "{output}"
        );
    }
}
