#!/usr/bin/env bash
# Measures the figures of docs/performance.md, beside a peer that takes YaneuraOu's options.
set -euo pipefail
export LC_ALL=C

all=(perft speed memory time threads blitz strength nodes)
if [[ $# -lt 4 || $1 == -* ]]; then
    cat >&2 <<END
usage: tools/performance.sh PEER NETWORK POSITIONS OPENINGS [PART...]
  PEER       the other engine's program: YaneuraOu, or an earlier Narigoma
  NETWORK    a folder with nn.bin, for both engines
  POSITIONS  middle games, as "sfen ..." on each line; the first 20 are searched
  OPENINGS   as for arena's --openings
  PART       any of: ${all[*]} (default: all)
Matches are kept in target/performance under the opponent's file name, and the same command continues them.
Remove that folder before measuring another build or network.
USI names another build of Narigoma to measure, and GAMES shortens the matches for a trial.
END
    exit 2
fi
peer=$(realpath -e "$1")
network=$(realpath -e "$2")
positions=$(realpath -e "$3")
openings=$(realpath -e "$4")
shift 4
parts=("${@:-${all[@]}}")
for part in "${parts[@]}"; do
    [[ " ${all[*]} " == *" $part "* ]] || { echo "error: $part is not one of: ${all[*]}" >&2; exit 2; }
done
usi=${USI:+$(realpath -e "$USI")}
cd "$(dirname "$0")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
cargo build --release --locked --quiet --package narigoma --package arena
usi=${usi:-$target/release/usi}

options=("EvalDir=$network" USI_Hash=64 Threads=1 USI_OwnBook=false NetworkDelay=0 NetworkDelay2=0)
matsuri='sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1'

send() { printf '%s\n' "$@" >&"${engine[1]}"; }

# Reads up to a line that starts with $1. Leaves the last count of nodes in `nodes`.
await() {
    local line
    while IFS= read -r -t 600 line <&"${engine[0]}"; do
        [[ $line =~ ( nodes|^Nodes\ searched:)\ ([0-9]+) ]] && nodes=${BASH_REMATCH[2]}
        [[ $line == "$1"* ]] && return
    done
    echo "error: $program did not answer with $1" >&2
    exit 1
}

# run PROGRAM THREADS GO ANSWER POSITION...
# Prints the nodes, seconds and peak kilobytes so far of each search, from an empty table.
run() {
    local program=$1 threads=$2 go=$3 answer=$4 option position start nodes pid
    shift 4
    coproc engine { exec "$program"; }
    pid=$!
    send usi && await usiok
    for option in "${options[@]}" "Threads=$threads"; do
        send "setoption name ${option%%=*} value ${option#*=}"
    done
    for position; do
        send isready && await readyok
        send usinewgame "position $position"
        start=$EPOCHREALTIME nodes=0
        send "go $go" && await "$answer"
        ((nodes > 0)) || { echo "error: $program searched nothing in: $position" >&2; exit 1; }
        awk -v n="$nodes" -v from="$start" -v to="$EPOCHREALTIME" \
            '/^VmHWM/ { print n, to - from, $2 }' "/proc/$pid/status"
    done
    send quit
    wait "$pid"
}

median() { sort -g | awk '{ all[NR] = $1 } END { printf "%.2f\n", (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

# ratio PROGRAM THREADS OTHER GO ANSWER POSITION...
# The median of the first's nodes a second over those of the other on one thread. They take turns.
ratio() {
    local first=$1 threads=$2 other=$3 go=$4 answer=$5 position
    shift 5
    for position; do
        for _ in 1 2 3 4 5; do
            run "$first" "$threads" "$go" "$answer" "$position"
            run "$other" 1 "$go" "$answer" "$position"
        done
    done | paste - - | awk '{ print $1 / $2 / ($4 / $5) }' | median
}

# play NAME GAMES OPPONENT FLAG...
play() {
    local name=$1 games=${GAMES:-$2} opponent=$3
    shift 3
    "$target/release/arena" match "$usi" "$opponent" --games "$games" --openings "$openings" \
        --out "$target/performance/${opponent##*/}/$name-$games" "$@"
}

mapfile -t -n 20 middle_games < <(grep -ao 'sfen [[:print:]]*' "$positions")
((${#middle_games[@]} > 0)) || { echo "error: no line of $positions has \"sfen ...\"" >&2; exit 1; }
contest=("${options[@]/#/--option=}" --margin 1000 --adjudicate-win 2000 --adjudicate-moves 2 --max-moves 256)

for part in "${parts[@]}"; do
    printf '\n== %s\n' "$part"
    case $part in
    perft)
        echo -n "Start position, depth 6, over the peer: "
        ratio "$usi" 1 "$peer" 'perft 6' 'Nodes searched' startpos
        echo -n "Matsuri position, depth 4, over the peer: "
        ratio "$usi" 1 "$peer" 'perft 4' 'Nodes searched' "$matsuri"
        ;;
    speed)
        echo -n "Nodes a second over the peer: "
        ratio "$usi" 1 "$peer" 'movetime 300' bestmove "${middle_games[@]}"
        echo -n "Two threads over one: "
        ratio "$usi" 2 "$usi" 'movetime 300' bestmove "${middle_games[@]}"
        ;;
    memory)
        run "$usi" 1 'movetime 300' bestmove "${middle_games[@]}" |
            awk 'END { printf "Peak resident memory, table and network included: %.0f MB\n", $3 / 1024 }'
        ;;
    time)
        play increment 200 "$usi" --time 2000 --increment 20 --margin 0 -j 2
        play byoyomi 50 "$usi" --byoyomi 100 --margin 0 -j 2
        ;;
    threads) play threads 200 "$usi" "${contest[@]}" --option 1:Threads=2 --movetime 200 ;;
    blitz) play blitz 600 "$peer" "${contest[@]}" --movetime 100 -j 2 ;;
    strength) play strength 200 "$peer" "${contest[@]}" --movetime 1000 -j 2 ;;
    nodes)
        play nodes-10k 600 "$peer" "${contest[@]}" --nodes 10000 -j 2
        play nodes-100k 200 "$peer" "${contest[@]}" --nodes 100000 -j 2
        play nodes-1M 50 "$peer" "${contest[@]}" --nodes 1000000 -j 2
        ;;
    esac
done
