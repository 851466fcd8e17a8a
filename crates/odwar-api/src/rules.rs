//! The catalog, and the description of one rule string.

use odwar_analysis::material::{PAWN_VALUE, get_exchange_value};
use odwar_rules::options::{ChiefLoss, QuietResult};
use odwar_rules::variants::jetan::menus;
use odwar_rules::{BoardPattern, EndingRule, PieceKind, Reason, RuleOption, Rules, Variant};
use serde_json::{Value, json};

use crate::context::{RequestContext, to_json};
use crate::levels::MAX_LEVEL;
use crate::messages::*;
use crate::problem::ApiResult;

pub(crate) fn get_catalog(_: EmptyParams, _: &RequestContext) -> ApiResult<Catalog> {
    let view_entry = |entry: menus::MenuEntry| MenuEntry {
        group: entry.group,
        title: entry.title,
        rules: entry.rules.to_string(),
        empty_board: entry.empty_board,
    };
    Ok(Catalog {
        families: Variant::ALL.into(),
        games: Variant::ALL.map(view_game).into(),
        presets: odwar_rules::Preset::all().map(view_preset).collect(),
        options: Variant::ALL.into_iter().flat_map(view_options).collect(),
        museum: menus::list_museum_rulesets().into_iter().map(view_entry).collect(),
        zillions: menus::list_zillions_rulesets().into_iter().map(view_entry).collect(),
    })
}

fn view_game(variant: Variant) -> GameInfo {
    GameInfo {
        family: variant,
        name: variant.name(),
        capabilities: view_capabilities(variant),
        default_preset: variant.presets()[0].name,
        seats: variant.seats().into(),
        levels: MAX_LEVEL,
    }
}

fn view_capabilities(variant: Variant) -> Capabilities {
    Capabilities { two_player: variant.is_two_player(), features: variant.capabilities() }
}

fn view_preset(preset: &'static odwar_rules::Preset) -> Preset {
    Preset {
        name: preset.name,
        family: preset.variant,
        summary: preset.rules().rename_pieces(preset.summary),
        source: preset.source,
        overrides: preset.overrides,
    }
}

/// The options of `variant`, with a placeholder for each piece name that some preset replaces.
fn view_options(variant: Variant) -> Vec<Value> {
    let rulesets: Vec<_> = variant.presets().iter().map(odwar_rules::Preset::rules).collect();
    let mut kinds = variant.piece_kinds().to_vec();
    kinds.retain(|&kind| rulesets.iter().any(|&rules| is_renamed(rules, kind)));
    let insert_placeholder =
        |text: String, kind: &PieceKind| text.replace(kind.name(), &format!("{{{}}}", kind.id()));
    let view_option = |option: &RuleOption| {
        let text = kinds.iter().fold(to_json(option), insert_placeholder);
        serde_json::from_str(&text).expect("piece names occur only inside strings")
    };
    variant.options().iter().map(view_option).collect()
}

fn is_renamed(rules: Rules, kind: PieceKind) -> bool {
    rules.piece_name(kind) != kind.name()
}

fn format_name_key(rules: Rules, kind: PieceKind) -> String {
    let key = format!("piece.{}", kind.id());
    if is_renamed(rules, kind) { format!("{key}.as.{}", rules.preset().name) } else { key }
}

pub(crate) fn get_rules_info(params: RulesRequest, _: &RequestContext) -> ApiResult<RulesInfo> {
    let rules: Rules = params.rules.parse()?;
    let (variant, start) = (rules.variant(), odwar_rules::Setup::start(rules));
    let view_piece = |(kind, piece_rules): (PieceKind, _)| PieceInfo {
        kind,
        role: kind.role(),
        symbol: kind.symbol(),
        name: rules.piece_name(kind),
        name_key: format_name_key(rules, kind),
        letter: kind.letter(),
        faces: rules.dice().map(|dice| dice.faces_for(kind)).unwrap_or_default(),
        worth: get_exchange_value(rules, kind)
            .filter(|_| !variant.capabilities().scores)
            .map(|value| value as f32 / PAWN_VALUE as f32),
        rules: piece_rules,
    };
    let view_ending = |rule: EndingRule| EndingInfo {
        rule,
        reason: find_reason(rule),
        provenance: rule.provenance(variant),
    };
    Ok(RulesInfo {
        text: rules.to_string(),
        preset: rules.preset().name,
        family: variant,
        capabilities: view_capabilities(variant),
        notation: match variant.notation() {
            odwar_rules::Notation::San => Notation::San,
            odwar_rules::Notation::LongAlgebraic => Notation::LongAlgebraic,
        },
        settings: rules.settings().map(|(option, value)| (option.name, value)).collect(),
        overrides: rules.overrides().map(|(option, _)| option.name).collect(),
        board: view_board(rules),
        seats: rules.seats().into(),
        pieces: rules.pieces().map(view_piece).collect(),
        dice: rules.dice(),
        has_escape: rules.has_escape(),
        start: Setup::from(&start),
        start_fen: start.fen(),
        endings: rules.endings().into_iter().map(view_ending).collect(),
        levels: MAX_LEVEL,
    })
}

fn find_reason(rule: EndingRule) -> Option<Reason> {
    match rule {
        EndingRule::QuietRounds { .. } => Some(Reason::QuietLimit),
        EndingRule::NoArmyMoves => Some(Reason::NoMoves),
        _ => serde_json::from_value(json!(rule)["kind"].take()).ok(),
    }
}

fn view_board(rules: Rules) -> BoardShape {
    let (variant, pattern) = (rules.variant(), rules.board_pattern());
    let has_marks = pattern == BoardPattern::Ashtapada;
    BoardShape {
        kind: variant.board_kind(),
        files: variant.board_size(),
        ranks: variant.board_size(),
        pattern,
        marked: variant.squares().filter(|square| has_marks && square.is_marked()).collect(),
    }
}

pub(crate) fn suggest_fewer_draws(
    params: FewerDrawsRequest,
    _: &RequestContext,
) -> ApiResult<Option<RuleChange>> {
    let rules: Rules = params.rules.parse()?;
    if rules.chief_loss().is_some_and(|result| result != ChiefLoss::Lose) {
        let changed = rules.with("chief-loss", "lose")?;
        let mut presets = rules.variant().presets().iter().map(odwar_rules::Preset::rules);
        let rules = presets.find(|&preset| preset == changed).unwrap_or(changed).to_string();
        return Ok(Some(RuleChange { rules, change: ChangeKind::Chief }));
    }
    if params.reason == Reason::QuietLimit
        && rules.quiet_result() == Some(QuietResult::Draw)
        && let Ok(changed) = rules.with("quiet-result", "value")
    {
        return Ok(Some(RuleChange { rules: changed.to_string(), change: ChangeKind::Value }));
    }
    // In a game with the option `bare-king`, only these two settings clearly add draws.
    let is_drawish = rules.get("bare-king").is_none_or(|value| value == "off")
        || rules.get("promotion").is_some_and(|value| value == "mantri");
    let recommended = params.recommended.filter(|name| is_drawish && *name != rules.to_string());
    Ok(recommended.map(|rules| RuleChange { rules, change: ChangeKind::Recommended }))
}
