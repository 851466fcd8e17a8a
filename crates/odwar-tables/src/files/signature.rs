//! The signature: a text that lists exactly the rules on which a table's values depend, so that
//! rulesets which agree on an ending share its file.
//!
//! Every term is part of the file format. The patterns here are exhaustive, so that a new movement,
//! ending or field of [`PieceRules`] fails to compile until it has a term.

use odwar_rules::options::{ChiefLoss, Escape, Stalemate};
use odwar_rules::{Directions, EndingRule, Movement, PieceRules, Promotes, Side, Threats};

use crate::material::{Material, PAWN};
use crate::rules::TablebaseRules;

pub fn format_signature(rules: &TablebaseRules, material: Material) -> String {
    let dependencies = rules.list_dependencies(&[material]);
    let get_letter = |kind: usize| rules.variant.piece_kinds()[kind].letter();
    let mut terms = vec![material.to_string()];

    let can_occur = |&kind: &usize| {
        kind == rules.royal_kind || dependencies.iter().any(|ending| ending.count(kind) > 0)
    };
    for kind in (0..=rules.royal_kind).rev().filter(can_occur) {
        terms.push(format!(
            "{}={}",
            get_letter(kind),
            format_movement(rules.pieces[kind].movement)
        ));
    }
    if let Some(promotes) = rules.pieces[PAWN].promotes.filter(|_| material.count(PAWN) > 0) {
        let [south, north] = rules.promotions.map(|files| {
            let files = files[..rules.grid.width].iter();
            files.map(|kind| kind.map_or('-', get_letter)).collect::<String>()
        });
        let condition = match promotes {
            Promotes::To { piece: _ } | Promotes::ByFile { only_if_lost: false } => String::new(),
            Promotes::ByFile { only_if_lost: true } => "/lost".to_owned(),
            Promotes::OnRank { piece: _, rank } => format!("/rank{rank}"),
        };
        terms.push(format!("promotion={south}/{north}{condition}"));
    }

    let has_troops = material.sides.iter().any(|&side| rules.count_troops(side) > 0);
    let may_lose_chief = Side::ALL.into_iter().any(|side| {
        material.side(side).kinds().any(|kind| rules.is_chief(kind))
            && rules.list_capturers(material.side(!side)).any(|kind| !rules.is_chief(kind))
    });
    let (baring, stalemate, chief_loss) = format_endings(&rules.ruleset.endings());
    let (princess, escape) = format_royal_rules(*rules.royal());
    for (name, value) in [
        ("baring", has_troops.then_some(baring)),
        ("stalemate", stalemate),
        ("princess", princess),
        ("escape", material.has_escape().then_some(escape)),
        ("chief-loss", chief_loss.filter(|_| may_lose_chief)),
    ] {
        terms.extend(value.map(|value| format!("{name}={value}")));
    }
    terms.join(" ")
}

/// Returns the values of the terms `baring`, `stalemate` and `chief-loss`.
fn format_endings(
    endings: &[EndingRule],
) -> (&'static str, Option<&'static str>, Option<&'static str>) {
    use EndingRule as E;
    let (mut baring, mut stalemate, mut chief_loss) = ("off", None, None);
    for &ending in endings {
        match ending {
            E::Bared { reply: true } | E::BareKing { reply: true } => baring = "reply",
            E::Bared { reply: false } | E::BareKing { reply: false } => baring = "immediate",
            E::Stalemate { result: Stalemate::Loses } => stalemate = Some("loses"),
            E::Stalemate { result: Stalemate::Wins } => stalemate = Some("wins"),
            E::Stalemate { result: Stalemate::Draw } => stalemate = Some("draw"),
            E::ChiefCaptured { result: ChiefLoss::Draw } => chief_loss = Some("draw"),
            E::ChiefCaptured { result: ChiefLoss::Retire } => chief_loss = Some("retire"),
            E::ChiefCaptured { result: ChiefLoss::Lose } => chief_loss = Some("lose"),
            // The `princess` term implies the first three, and `stalemate` the other two.
            E::PrincessCaptured | E::ChiefTakesChief | E::NoMoves | E::Checkmate | E::LoneKings => {
            }
            // A table's values ignore the limits on a game's length.
            E::Countdown { .. } | E::Counting | E::Repetition | E::QuietLimit { .. } => {}
            E::ThreeKings | E::LastKing | E::LastArmy | E::QuietRounds { .. } | E::NoArmyMoves => {
                unreachable!("tablebases have two sides")
            }
        }
    }
    (baring, stalemate, chief_loss)
}

/// Returns the values of the terms `princess` and `escape`.
fn format_royal_rules(royal: PieceRules) -> (Option<&'static str>, &'static str) {
    // Movement and promotion have their own terms. The other ignored fields affect only the limits
    // or four-seat games.
    let PieceRules {
        captures,
        threats,
        escape,
        movement: _,
        promotes: _,
        triumphs: _,
        kingless: _,
        value: _,
    } = royal;
    let princess = match (threats, captures) {
        (Threats::Check, true) => None,
        (Threats::Guarded, false) => Some("guarded"),
        (Threats::Frightened, false) => Some("frightened"),
        (Threats::Ignored, false) => Some("unwary"),
        (Threats::Ignored, true) => Some("fighting"),
        // No ruleset has these combinations.
        (Threats::Check, false) => Some("check"),
        (Threats::Guarded, true) => Some("guarded-fighting"),
        (Threats::Frightened, true) => Some("frightened-fighting"),
    };
    let escape = match escape {
        Escape::Anywhere => "anywhere",
        Escape::Line => "line",
        Escape::None => "none",
    };
    (princess, escape)
}

fn format_movement(movement: Movement) -> String {
    let add_flags = |name: &str, flags: &[(bool, &str)]| {
        let flags = flags.iter().filter(|(is_set, _)| *is_set);
        flags.fold(name.to_owned(), |text, (_, flag)| text + "-" + flag)
    };
    match movement {
        Movement::Walk { directions, steps, may_stop_short, turns, jumps } => {
            let directions = match directions {
                Directions::Orthogonal => "orthogonal",
                Directions::Diagonal => "diagonal",
                Directions::Unmixed => "unmixed",
                Directions::Any => "any",
            };
            let flags = [(may_stop_short, "free"), (turns, "turns"), (jumps, "jumps")];
            add_flags(&format!("{steps}-{directions}"), &flags)
        }
        Movement::Thoat { either_order, may_stop_short, jumps } => add_flags(
            "thoat",
            &[(may_stop_short, "free"), (either_order, "either"), (jumps, "jumps")],
        ),
        Movement::Panthan { backward_diagonals } => {
            add_flags("panthan", &[(backward_diagonals, "seven")])
        }
        Movement::Pawn => "pawn".to_owned(),
        Movement::Ferz => "ferz".to_owned(),
        Movement::Alfil => "alfil".to_owned(),
        Movement::Dabbaba => "dabbaba".to_owned(),
        Movement::Silver => "silver".to_owned(),
        Movement::Knight => "knight".to_owned(),
        Movement::Rook => "rook".to_owned(),
        Movement::King => "king".to_owned(),
    }
}

/// Release 7ee710a wrote these signatures. If one changes, existing files are no longer found.
#[test]
fn signatures_match_version_1_files() {
    for line in include_str!("../../tests/samples/signatures.tsv").lines() {
        let [rules, file_name, expected] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let rules = TablebaseRules::new(rules.parse().unwrap()).unwrap();
        let (letters, rest) = expected.split_once(' ').unwrap();
        let (escapes, _) = rest.split_once(')').unwrap_or_default();
        let material = Material::parse(rules.ruleset, letters).unwrap();
        let material = material.with_escapes(['E', 'e'].map(|flag| escapes.contains(flag)));
        assert_eq!(format_signature(&rules, material), expected);
        assert_eq!(super::format::get_file_name(&rules, material), file_name);
    }
}
