#!/usr/bin/env bash
# Plays the published study on all cores, and rewrites all that is made from it: its measurements in
# crates/odwar-lab/published.json, and the tables and plots in docs/study.
# Usage: [SETTING=VALUE]... benchmarks/study.sh, with the settings below.
# The same command resumes, and larger numbers of games add to those already played. A changed
# engine, seed, NODES or CONTEMPT is rejected: remove the directory, or name another.
# shellcheck disable=SC2086 # each word of a list is a rule string
set -euo pipefail
cd "$(dirname "$0")/.."

# The app's text (lab.meaning.draw_rate) assumes a contempt of 200.
: "${OUTPUT_DIRECTORY:=target/study}" "${SEED:=1}" "${NODES:=3000}" "${CONTEMPT:=200}"
# For each ruleset.
: "${GAMES:=120}" "${SKILL_GAMES:=40}" "${ODDS_GAMES:=10}"
: "${SWEEP_GAMES:=3000}" "${CHATURANGA_SWEEP_GAMES:=1500}" "${SWEEP_NODES:=1000}"
# A ruleset of our own that has no preset.
: "${OWN:=jetan-free-civil,chief-loss=lose}"
: "${CHECK_NODES:=9000}"
# The leaders and the best known rulesets have more even games, and three more cells.
: "${CHECK:=jetan jetan-modern jetan-decisive chaturanga chaturanga-adli chaturanga-biruni shatranj
    jetan-free-civil,flier=odwar}" "${CHECK_MAIN_GAMES:=200}" "${CHECK_GAMES:=100}"
# The ruleset that we recommend has more games, and skill games in every cell.
: "${BEST:=jetan-helium}" "${BEST_GAMES:=400}" "${BEST_SKILL_GAMES:=120}"

if [ -z "${ODWAR:-}" ]; then
    cargo build --release --locked --quiet --bin odwar
    ODWAR=${CARGO_TARGET_DIR:-target}/release/odwar
fi

# Takes a title, the even games and the skill games for each ruleset, and then what to play.
run_study() {
    echo "== $1" >&2
    "$ODWAR" lab run --out "$OUTPUT_DIRECTORY" --extend --seed "$SEED" --nodes "$NODES" --contempt "$CONTEMPT" \
        --games "$2" --skill-games "$3" --odds-games "$ODDS_GAMES" "${@:4}"
}
default_counts=("$GAMES" "$SKILL_GAMES")

run_study "the rulesets" "${default_counts[@]}" --study presets museum zillions elephants
run_study "our best" "$BEST_GAMES" "$BEST_SKILL_GAMES" --check "$BEST" --check-nodes "$CHECK_NODES" \
    --check-games "$BEST_GAMES" --check-skill-games "$BEST_SKILL_GAMES"
run_study "our other rulesets" "${default_counts[@]}" --rules $OWN
run_study "Jetan's options" "${default_counts[@]}" --sweep jetan --sweep-games "$SWEEP_GAMES" --sweep-nodes "$SWEEP_NODES"
run_study "chaturanga's options" "${default_counts[@]}" --sweep chaturanga --sweep-games "$CHATURANGA_SWEEP_GAMES" \
    --sweep-nodes "$SWEEP_NODES"
run_study "other players" "$CHECK_MAIN_GAMES" "$SKILL_GAMES" --check $CHECK --check-nodes "$CHECK_NODES" \
    --check-games "$CHECK_GAMES"

publish() { cargo run --release --locked --quiet -p odwar-lab --example publish -- "$@"; }
publish "$OUTPUT_DIRECTORY"
rm -f docs/study/*.svg
publish
echo "Wrote crates/odwar-lab/published.json and docs/study. Build again to put them into the app." >&2
