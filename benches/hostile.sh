#!/usr/bin/env bash
# Cleans each input of hostile.txt at two sizes, on one line and on many, under limits on memory and
# processor time. Linear work takes four times as long at the larger size, and quadratic work sixteen.
#
#   benches/hostile.sh [NAME-REGEX [KLOGMASK-ARGUMENT...]]
#
# Fails if a run crashes, passes a limit, or leaves the address that follows the input.
# Needs GNU time. $KLOGMASK names a binary; otherwise one is built. $SMALL is the smaller size.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
if [[ -z ${KLOGMASK:-} ]]; then
    cargo build --release --locked --quiet --manifest-path "$repository/Cargo.toml"
    KLOGMASK=${CARGO_TARGET_DIR:-$repository/target}/release/klogmask
fi
wanted=${1:-}
arguments=("${@:2}")
small=${SMALL:-1000000}
most_kilobytes=$((1 << 20))
most_seconds=${MOST_SECONDS:-20}
export KLOGMASK_KEY="a key for this benchmark alone"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# write_input HEAD UNIT TAIL SIZE
write_input() {
    awk -v head="$1" -v unit="$2" -v tail="$3" -v size="$4" 'BEGIN {
        counter = unit ~ /&#/ ? 0 : index(unit, "#")
        if (!counter) while (length(unit) < 1000) unit = unit unit
        printf "%s", head
        for (written = 0; written < size; written += length(text)) {
            text = counter ? substr(unit, 1, counter - 1) (++count) substr(unit, counter + 1) : unit
            printf "%s", text
        }
        printf "%s\n\npeer 172.20.30.40\n", tail
    }' >"$scratch/input.log"
}

# Prints the processor seconds and the peak kilobytes of one run.
measure() {
    (
        ulimit -v "$most_kilobytes" -t "$most_seconds" -c 0
        command time --format '%U %S %M' --output "$scratch/time" \
            "$KLOGMASK" --isolated --quiet --jobs 1 "${arguments[@]}" "$scratch/input.log"
    ) </dev/null >"$scratch/output.log" || return 1
    ! grep -aqF 172.20.30.40 "$scratch/output.log" || return 1
    awk '{ print $1 + $2, $3 }' "$scratch/time"
}

failures=0
printf '%-28s %-5s %9s %9s %6s %8s\n' input lines "$((small / 1000)) kB" "$((small / 250)) kB" ratio peak
while IFS='|' read -r name head unit tail; do
    [[ $name != '#'* && $name =~ $wanted ]] || continue
    for lines in one many; do
        [[ $lines == many || $unit != *'\n' ]] || continue
        [[ $lines == one || $unit == *'\n' ]] || unit+='\n'
        printf '%-28s %-5s ' "$name" "$lines"
        if write_input "$head" "$unit" "$tail" "$small" && first=$(measure) &&
            write_input "$head" "$unit" "$tail" $((small * 4)) && second=$(measure); then
            awk '{ printf "%7.2f s %7.2f s %6.1f %5d MB\n", $1, $3, $3 / ($1 < 0.01 ? 0.01 : $1), $4 / 1000 }' \
                <<<"$first $second"
        else
            echo FAILED
            failures=$((failures + 1))
        fi
    done
done <"$repository/benches/hostile.txt"
((failures == 0))
