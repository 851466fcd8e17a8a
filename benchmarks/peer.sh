#!/usr/bin/env bash
# Measures Odwar beside Fairy-Stockfish in one run, one thread each, and prints the ratios.
# Takes about two minutes; run it on an idle Linux machine. PEER names another peer binary.
set -euo pipefail
cd "$(dirname "$0")/.."

peer=${PEER:-$(PATH=$PATH:/usr/games command -v fairy-stockfish || true)}
[ -x "$peer" ] || { echo "error: fairy-stockfish was not found; install it or set PEER" >&2; exit 1; }
cargo build --release --locked --quiet
odwar=target/release/odwar
engine=target/release/odwar-engine
positions=crates/odwar-search/src/bench_positions.txt

get_microseconds() { echo "${EPOCHREALTIME/[.,]/}"; }

start_engine() {
    coproc UCI { exec "$1"; }
    send_command uci uciok
    # Fairy-Stockfish silently plays chess when asked for a variant that it lacks.
    grep -qE "var $2( |\$)" <<<"$reply" || { echo "error: $1 does not play $2" >&2; exit 1; }
    send_command "setoption name UCI_Variant value $2"$'\n'isready readyok
}

# Sends $1 and keeps in $reply all lines up to the one that begins with $2.
send_command() {
    echo "$1" >&"${UCI[1]}"
    reply=
    while IFS= read -r line <&"${UCI[0]}"; do
        reply+=$line$'\n'
        [[ $line == "$2"* ]] && return
    done
    echo "error: the engine exited without sending $2" >&2
    exit 1
}

stop_engine() {
    local pid=$UCI_PID
    peak_kb=$(awk '/VmHWM/ { print $2 }' "/proc/$pid/status")
    echo quit >&"${UCI[1]}"
    wait "$pid"
}

# Sets $speed to the nodes a second over the benchmark's positions, one second each.
measure_search() {
    local nodes=0 millis=0 last
    start_engine "$1" "$2"
    while read -r fen; do
        send_command $'ucinewgame\nisready' readyok
        send_command "position fen $fen"$'\ngo movetime 1000' bestmove
        last=$(grep ' nodes ' <<<"$reply" | tail -n 1)
        [[ $last =~ \ nodes\ ([0-9]+) ]] && nodes=$((nodes + BASH_REMATCH[1]))
        [[ $last =~ \ time\ ([0-9]+) ]] && millis=$((millis + BASH_REMATCH[1]))
    done < <(awk -F'\t' -v rules="$2" '$1 == rules { print $2 }' "$positions")
    stop_engine
    speed=$((nodes * 1000 / millis))
}

# Sets $count and $speed, the start of the process included.
measure_perft() {
    local start_time
    start_time=$(get_microseconds)
    count=$("$odwar" perft --rules "$1" --depth "$2" 2>/dev/null | tail -n 1)
    speed=$((count * 1000000 / ($(get_microseconds) - start_time)))
}

print_row() { awk -v name="$1" -v ours="$2" -v peer="$3" \
    'BEGIN { printf "| %s | %.2f M/s | %.2f M/s | %.1f× |\n", name, ours / 1e6, peer / 1e6, ours / peer }'; }

start_engine "$peer" shatranj
start_time=$(get_microseconds)
send_command $'position startpos\ngo perft 7' 'Nodes searched'
peer_count=${line##* }
peer_perft=$((peer_count * 1000000 / ($(get_microseconds) - start_time)))
stop_engine

echo "| Measure | Odwar | Peer, on shatranj | Ratio |"
echo "|---|---|---|---|"
measure_perft shatranj 7
[ "$count" = "$peer_count" ] || { echo "error: perft gave $count, the peer $peer_count" >&2; exit 1; }
print_row "perft 7, \`shatranj\`" "$speed" "$peer_perft"
measure_perft jetan 5
print_row "perft 5, \`jetan\`" "$speed" "$peer_perft"

measure_search "$peer" shatranj
peer_search=$speed
for rules in shatranj jetan-modern; do
    measure_search "$engine" "$rules"
    print_row "search, \`$rules\`" "$speed" "$peer_search"
done

start_time=$(get_microseconds)
for _ in {1..100}; do "$odwar" show >/dev/null; done
echo
echo "odwar show, from start to exit: $((($(get_microseconds) - start_time) / 100)) µs"
start_time=$(get_microseconds)
for _ in {1..100}; do "$engine" <<<uci >/dev/null; done
echo "odwar-engine, from start through uci to exit: $((($(get_microseconds) - start_time) / 100)) µs"
echo "Peak memory searching Jetan with a 16 MB table: $((peak_kb / 1024)) MB"
"$odwar" bench --depth 1 | sed -n 1p
