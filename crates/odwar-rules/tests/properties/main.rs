//! Properties that hold under any mix of options, in games and in scattered editor positions.

mod reference;

use std::collections::BTreeSet;

use odwar_rules::{
    Game, IllegalMove, Move, Piece, PieceKind, Position, Preset, Reason, Role, Rules, Setup, Side,
    Variant,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn any_rules() -> impl Strategy<Value = Rules> {
    (any::<Index>(), vec(any::<Index>(), Variant::Jetan.options().len())).prop_map(
        |(preset, picks)| {
            let presets: Vec<_> = Preset::all()
                .filter(|preset| matches!(preset.variant, Variant::Jetan | Variant::Chaturanga))
                .collect();
            let preset = *preset.get(&presets);
            let options = preset.variant.options().iter().zip(picks);
            options.fold(preset.rules(), |rules, (option, pick)| {
                let number = option.numbers.map(|_| (1 + pick.index(120)).to_string());
                let value = number.as_deref().unwrap_or(pick.get(option.values).name);
                rules.with(option.name, value).unwrap()
            })
        },
    )
}

/// Pieces dropped anywhere, keeping those that leave the position valid.
fn build_random_position(rules: Rules, drops: &[(Index, Index, bool)]) -> Position {
    let variant = rules.variant();
    let squares: Vec<_> = variant.squares().collect();
    let mut setup = Setup::start(rules);
    let is_royal = |kind: PieceKind| kind.role() == Role::Royal;
    for placed in Setup::start(rules).pieces().filter(|placed| !is_royal(placed.piece.kind)) {
        setup.remove(placed.square);
    }
    for (square, kind, south) in drops {
        let side = if *south { Side::South } else { Side::North };
        let piece = Piece::new(side, *kind.get(variant.piece_kinds()));
        let mut next = setup.clone();
        for old in setup.pieces().filter(|old| old.piece == piece && is_royal(piece.kind)) {
            next.remove(old.square);
        }
        let square = *square.get(&squares);
        if next.piece_at(square).is_none()
            && next.put(square, piece).is_ok()
            && next.find_errors().is_empty()
        {
            setup = next;
        }
    }
    Position::from_setup(&setup).unwrap()
}

fn any_game() -> impl Strategy<Value = Game> {
    let drops = proptest::option::weighted(0.6, vec(any::<(Index, Index, bool)>(), 4..60));
    (any_rules(), drops, vec(any::<Index>(), 0..80)).prop_map(|(rules, drops, picks)| {
        let start = drops
            .map_or_else(|| Position::start(rules), |drops| build_random_position(rules, &drops));
        let mut game = Game::from_position(start);
        for pick in picks {
            let mut moves = game.legal_moves();
            // A finished game would have no moves to compare.
            moves.retain(|&mv| game.position().after(mv).unwrap().outcome().is_none());
            if !moves.is_empty() {
                game.play(*pick.get(&moves)).unwrap();
            }
        }
        game
    })
}

fn build_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1922),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(build_config(300))]

    #[test]
    fn generator_matches_reference(game in any_game()) {
        for position in [game.start(), game.position()].into_iter().filter(|position| position.outcome().is_none()) {
            let moves = position.legal_moves();
            let generated: BTreeSet<_> = moves.iter().map(|mv| mv.squares().unwrap()).collect();
            prop_assert_eq!(generated.len(), moves.len(), "a move came twice in {:?}", position);
            prop_assert_eq!(position.perft(1), moves.len() as u64);
            let setup = position.to_setup();
            prop_assert_eq!(generated, reference::legal_moves(&setup), "{:?}", position);
            if setup.rules().variant() == Variant::Jetan {
                for mv in moves {
                    let after = position.after(mv).unwrap();
                    prop_assert_eq!(mv.promotion(), reference::panthan_promotion(&setup, mv), "{} in {:?}", mv, position);
                    prop_assert_eq!(position.is_escape(mv), reference::is_escape(&setup, mv), "{} in {:?}", mv, position);
                    let took_leader = setup.piece_at(mv.to().unwrap()).is_some_and(|piece| matches!(piece.kind.role(), Role::Commander | Role::Royal));
                    let bared = after.outcome().filter(|outcome| outcome.reason == Reason::Bared).and_then(|outcome| outcome.winner);
                    prop_assert!(took_leader || bared == reference::winner_by_baring(&after.to_setup()), "{} in {:?}", mv, position);
                }
            }
        }
    }

    #[test]
    fn fens_and_rule_strings_round_trip(game in any_game()) {
        prop_assert_eq!(game.rules().to_string().parse(), Ok(game.rules()));
        for (position, _) in game.history() {
            let parsed = Position::from_fen(game.rules(), &position.fen()).unwrap();
            prop_assert_eq!(parsed.key(), position.key());
            prop_assert_eq!(&parsed, position);
        }
    }

    #[test]
    fn move_text_round_trips(game in any_game()) {
        let position = game.position();
        for mv in position.legal_moves() {
            for text in [mv.to_string(), position.notate(mv), format!("{}-{}", mv.from().unwrap(), mv.to().unwrap()).to_uppercase()] {
                prop_assert_eq!(position.parse_move(&text), Ok(mv), "{} in {:?}", text, position);
            }
        }
    }
}

proptest! {
    #![proptest_config(build_config(60))]

    #[test]
    fn legality_test_matches_generator(game in any_game()) {
        let position = game.position();
        let legal: BTreeSet<_> = position.legal_moves().iter().map(|mv| mv.squares().unwrap()).collect();
        for from in Variant::Jetan.squares() {
            for to in Variant::Jetan.squares() {
                let mv = Move::new(from, to);
                prop_assert_eq!(position.is_legal(mv), legal.contains(&(from, to)), "{} in {:?}", mv, position);
                // Every illegal move has an explanation, and any blockers in it exist.
                if position.piece_at(from).is_some() && let Err(IllegalMove::Blocked { blockers, .. }) = position.check_move(mv) {
                    prop_assert!(!blockers.is_empty() && blockers.iter().all(|&square| position.piece_at(square).is_some()));
                }
            }
        }
    }

    #[test]
    fn walks_reach_and_escapes_match_moves(game in any_game()) {
        let (position, setup) = (game.position(), game.position().to_setup());
        let moves = position.legal_moves();
        for &mv in &moves {
            let walk = position.walk(mv).unwrap();
            prop_assert_eq!((walk[0], walk[walk.len() - 1]), (mv.from().unwrap(), mv.to().unwrap()));
            prop_assert_eq!(walk.iter().collect::<BTreeSet<_>>().len(), walk.len());
            prop_assert!(walk.len() == 2 || walk.windows(2).all(|step| step[0].distance(step[1]) == 1));
        }
        let jetan_movers = setup.pieces().filter(|placed| {
            placed.piece.seat == setup.turn && placed.piece.kind.variant() == Variant::Jetan && !moves.is_empty()
        });
        for from in jetan_movers.map(|placed| placed.square) {
            let ends = |escape| {
                let from_here = moves.iter().filter(|&&mv| mv.from().unwrap() == from && position.is_escape(mv) == escape);
                from_here.map(|mv| mv.to().unwrap()).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
            };
            prop_assert_eq!((setup.reach(from), setup.escapes(from)), (ends(false), ends(true)));
        }
    }

    #[test]
    fn undo_restores_the_game(game in any_game(), pick in any::<Index>()) {
        let moves = game.legal_moves();
        prop_assume!(!moves.is_empty());
        let mut longer = game.clone();
        longer.play(*pick.get(&moves)).unwrap();
        prop_assert_eq!(longer.undo(), Some(*pick.get(&moves)));
        prop_assert_eq!(longer, game);
    }
}
