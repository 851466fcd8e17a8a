#!/usr/bin/env bash
# Plays the matches behind docs/performance.md, on an idle machine with two cores.
# Usage: benchmarks/matches.sh [plain] [level-3] [peer] [threads] [levels] [oranj=ENGINE]
# The games go to target/matches, so the same command resumes. Remove that directory after a rebuild.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/games

cargo build --release --locked --quiet --bins --example plain_alpha_beta
output_directory=target/matches
mkdir -p "$output_directory"

play_match() {
    echo "== $1"
    target/release/odwar match --concurrency "${concurrency:-2}" --pgn "$output_directory/$1.pgn" "${@:2}"
}

long_match=(--games 300 --clock 2+0.02)

[ $# -gt 0 ] || set -- plain level-3 peer threads levels
for name; do
    case $name in
    plain)
        play_match plain --rules jetan-modern --games 100 --movetime 15 \
            --second target/release/examples/plain_alpha_beta
        ;;
    level-3)
        play_match level-3 --rules jetan --games 100 --movetime 15 --second "option.Skill Level=3"
        ;;
    peer)
        # Its defaults are made for longer games, and would waste much of this clock.
        peer=(fairy-stockfish "option.Move Overhead=10" "option.Minimum Thinking Time=0")
        play_match shatranj --rules shatranj "${long_match[@]}" --resign 500 --second "${peer[@]}"
        printf '%s\n' '[oldindia:shatranj]' 'extinctionValue = none' \
            'startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1' >"$output_directory/variants.ini"
        play_match chaturanga-fairy --rules chaturanga-fairy "${long_match[@]}" --resign 500 \
            --second "${peer[@]}" "option.VariantPath=$output_directory/variants.ini" variant=oldindia
        ;;
    threads)
        concurrency=1 play_match shatranj-threads --rules shatranj --games 140 --clock 1+0.01 --resign 500 \
            --first option.Threads=2
        concurrency=1 play_match threads --rules jetan-modern "${long_match[@]}" --resign 500 --first option.Threads=2
        ;;
    levels)
        for rules in chaturanga jetan-modern; do
            play_match "$rules-level-1" --rules "$rules" --games 100 --movetime 1 \
                --first "option.Skill Level=1" option.Seed=1 --second target/release/examples/plain_alpha_beta
            for level in 2 3 4 5 6 7 8; do
                # Only level 8 has no depth limit.
                limit=depth=99
                [ $level -lt 8 ] || limit=nodes=250000
                play_match "$rules-level-$level" --rules "$rules" --games $((level < 8 ? 100 : 40)) \
                    --depth 99 --option Seed=1 --first "option.Skill Level=$level" $limit \
                    --second "option.Skill Level=$((level - 1))"
            done
        done
        ;;
    oranj=*)
        play_match oranj --rules shatranj --games 400 --clock 2+0.02 --resign 500 --second "${name#*=}"
        play_match oranj-slow --rules shatranj --games 100 --clock 8+0.08 --resign 500 --second "${name#*=}"
        ;;
    *)
        echo "error: there is no match called \"$name\"; see the top of $0" >&2
        exit 2
        ;;
    esac
done
