//! Random rules and start positions for training games, so that one network covers every ruleset.

use odwar_rules::{BoardKind, Game, Position, Role, Rules, Setup, Side, Variant};
use odwar_search::network::get_evaluation_rules;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// Samples a common preset, any preset, or a preset with random options.
pub fn sample_rules(variant: Variant, rng: &mut impl Rng) -> Rules {
    // Cumulative percentages. Jetan's options have more effect, so random options get more games.
    let (common_presets, shares) = match variant.board_kind() {
        BoardKind::TenByTen => (["jetan-helium", "jetan-modern", "jetan-decisive"], [5, 9, 21, 30]),
        _ => (["chaturanga", "chaturanga-fairy", "shatranj"], [8, 14, 74, 82]),
    };
    let presets = variant.presets();
    let named = |name: &str| name.parse().expect("a preset's name");
    let percentile = rng.random_range(0..100);
    get_evaluation_rules(match shares.iter().position(|&share| percentile < share) {
        Some(index @ 0..3) => named(common_presets[index]),
        Some(_) => presets.choose(rng).expect("each game has presets").rules(),
        None => {
            // These options only limit the length of a game.
            let ignored = ["repetition", "quiet-limit", "quiet-result"];
            let options = variant.options().iter().filter(|option| !ignored.contains(&option.name));
            let preset = presets.choose(rng).expect("each game has presets").rules();
            options.fold(preset, |rules, option| {
                let value = option.values.choose(rng).expect("each option has values");
                let changed =
                    rules.with(option.name, value.name).expect("a value from the catalog");
                if is_refinement(option.name) && rng.random_ratio(7, 8) { rules } else { changed }
            })
        }
    })
}

/// These options are sampled less often, because they override the main ones or end games early.
fn is_refinement(option: &str) -> bool {
    option.ends_with("-steps") || ["princess-walk", "panthan-promotion", "baring"].contains(&option)
}

/// The start position, often with pieces removed, after a few random moves. The removals train
/// piece values and produce endings that full games rarely reach.
pub fn sample_position(rules: Rules, rng: &mut impl Rng) -> Option<Position> {
    let mut setup = Setup::start(rules);
    let army = 2 * usize::from(rules.variant().board_size());
    let (from_each, extra) = match rng.random_range(0..100) {
        0..70 => (0, 0),
        70..88 => (rng.random_range(0..4), 1),
        _ => (rng.random_range(4..army - 4), 1),
    };
    for side in Side::ALL {
        for _ in 0..from_each + rng.random_range(0..=extra) {
            remove_piece(&mut setup, side, rng);
        }
        setup.set_escape(side, rng.random_ratio(7, 8));
    }

    let mut game = Game::from_position(Position::from_setup(&setup).ok()?);
    for _ in 0..rng.random_range(4..=11) {
        let mut moves = game.legal_moves();
        moves.retain(|&mv| !game.position().is_escape(mv));
        game.play(*moves.choose(rng)?).ok()?;
    }
    game.outcome().is_none().then(|| game.position().clone())
}

fn remove_piece(setup: &mut Setup, side: Side, rng: &mut impl Rng) {
    let roles = [Role::Pawn, Role::Officer];
    let removable = setup
        .pieces()
        .filter(|placed| placed.piece.side() == side && roles.contains(&placed.piece.kind.role()));
    if let Some(placed) = removable.collect::<Vec<_>>().choose(rng) {
        setup.remove(placed.square);
    }
}
