//! The fast board agrees with the reference implementation, and no text causes a panic.

use odwar_rules::{Game, Move, Position, Rules, Square, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::reference::{Reference, format_square};

fn build_config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1030);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    prop::collection::vec(any::<Index>(), Variant::Chaturaji.options().len()).prop_map(|picks| {
        Variant::Chaturaji.options().iter().zip(picks).fold(
            Variant::Chaturaji.default_rules(),
            |rules, (option, pick)| {
                let value = match option.numbers {
                    Some(_) => pick.get(&["1", "3", "25"]),
                    None => &pick.get(option.values).name,
                };
                rules.with(option.name, value).unwrap()
            },
        )
    })
}

/// Four kings and a scatter of other pieces. Half of the time it is a crowd of boats, for triumphs.
fn any_board() -> impl Strategy<Value = Reference> {
    let spread = prop_oneof![Just((8, "PPPPBHE")), Just((5, "BBBBBBP"))];
    (any_rules(), spread).prop_flat_map(|(rules, (width, letters))| {
        let squares: Vec<_> = (0..width * width).map(|n| (7 - n % width, n / width)).collect();
        let picks = prop::collection::vec(any::<Index>(), 4..=width as usize * 4 - 4);
        (Just(squares).prop_shuffle(), picks).prop_map(move |(squares, picks)| {
            let piece = |(n, pick): (usize, &Index)| {
                (squares[n], n % 4, if n < 4 { 'K' } else { *pick.get(letters.as_bytes()) as char })
            };
            Reference::new(rules, &picks.iter().enumerate().map(piece).collect::<Vec<_>>())
        })
    })
}

/// Plays the same moves in both implementations, and compares every position.
fn assert_same_play(mut reference: Reference, picks: &[Index]) {
    let rules = reference.rules;
    let mut game = Game::from_position(Position::from_fen(rules, &reference.fen()).unwrap());
    if !reference.can_move() {
        reference.pass();
    }
    for pick in picks {
        let position = game.position();
        assert_eq!(position.fen(), reference.fen());
        assert_eq!(position.outcome().map(|outcome| outcome.reason.name()), reference.ending);
        assert_eq!(position.must_roll(), reference.must_roll());
        assert_eq!(Position::from_fen(rules, &position.fen()).as_ref(), Ok(position));
        if reference.must_roll() {
            let dice = rules.dice().unwrap();
            let faces = dice.faces;
            let index = pick.index(faces.len() * faces.len());
            let rolled =
                [faces[index % faces.len()], faces[index / faces.len()]][..dice.count].to_vec();
            game.play_text(&rolled.iter().map(u8::to_string).collect::<String>()).unwrap();
            reference.roll(rolled);
            continue;
        }
        let moves = reference.moves();
        let mut texts: Vec<_> =
            moves.iter().map(|&(from, to)| format_square(from) + &format_square(to)).collect();
        texts.extend(reference.may_pass().then(|| "pass".to_owned()));
        assert_moves_are(position, texts.clone(), pick);
        if texts.is_empty() {
            break;
        }
        let chosen = pick.index(texts.len());
        game.play_text(&texts[chosen]).unwrap();
        match moves.get(chosen) {
            Some(&(from, to)) => reference.play(from, to),
            None => reference.pass(),
        }
    }
}

fn assert_moves_are(position: &Position, mut expected: Vec<String>, pick: &Index) {
    let moves = position.legal_moves();
    let mut actual: Vec<_> = moves.iter().map(Move::to_string).collect();
    actual.sort();
    expected.sort();
    assert_eq!(actual, expected, "{position:?}");
    for &mv in &moves {
        assert_eq!(position.parse_move(&position.notate(mv)), Ok(mv));
    }
    // Every other move is illegal.
    let pieces: Vec<_> = position.pieces().collect();
    for to in (0..81).filter_map(|n| Square::new(n % 9, n / 9)) {
        let mv = Move::new(pick.get(&pieces).square, to);
        assert_eq!(position.after(mv).is_ok(), moves.contains(&mv));
    }
}

fn picks(count: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), count)
}

fn mutate(text: &str, edits: &[(Index, u8, Index)]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let alphabet: Vec<char> = "0123456789swneKEHBPabh-x:=/ \"[]{}()\né四".chars().collect();
    for (at, kind, letter) in edits {
        let (at, letter) = (at.index(letters.len()), *letter.get(&alphabet));
        match kind {
            0 => letters[at] = letter,
            1 if letters.len() > 1 => drop(letters.remove(at)),
            _ => letters.insert(at, letter),
        }
    }
    letters.into_iter().collect()
}

fn edits() -> impl Strategy<Value = Vec<(Index, u8, Index)>> {
    prop::collection::vec((any::<Index>(), 0..3_u8, any::<Index>()), 1..4)
}

proptest! {
    #![proptest_config(build_config(40))]

    #[test]
    fn full_games_match_reference(
        rules in any_rules(), picks in picks(700),
    ) {
        prop_assert_eq!(Position::start(rules).fen(), Reference::start(rules).fen());
        assert_same_play(Reference::start(rules), &picks);
    }
}

proptest! {
    #![proptest_config(build_config(300))]

    #[test]
    fn random_boards_match_reference(reference in any_board(), picks in picks(40)) {
        assert_same_play(reference, &picks);
    }

    #[test]
    fn mutated_text_does_not_panic(reference in any_board(), edits in edits()) {
        if let Ok(position) = Position::from_fen(reference.rules, &mutate(&reference.fen(), &edits)) {
            prop_assert_eq!(position.legal_moves().is_empty(), position.outcome().is_some());
        }
        let rolled = Position::start("chaturaji-diceless".parse().unwrap());
        for text in ["Hb1-c3", "a3", "S:31", "b7xa8=B"] {
            if let Ok(mv) = rolled.parse_move(&mutate(text, &edits)) {
                prop_assert!(rolled.legal_moves().contains(&mv));
            }
        }
        if let Ok(rules) = mutate(&reference.rules.to_string(), &edits).parse::<Rules>() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
}
