#!/usr/bin/env bash
# Times cleaning a bundle from .tar.gz to .tar.gz beside merely recompressing it, and measures memory.
#
#     benches/bundle.sh [DIRECTORY]
#
# Without a directory it builds one from the fixtures. Needs hyperfine and python3.
# KLOGMASK names the binary to measure; otherwise the release build is made and used.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
export KLOGMASK_KEY="a key for the benchmark only"

if [[ -z ${KLOGMASK:-} ]]; then
    cargo build --quiet --release --manifest-path "$root/Cargo.toml"
    KLOGMASK=$root/target/release/klogmask
fi

bundle=${1:-$work/bundle}
if [[ $# -eq 0 ]]; then
    python3 - "$root/fixtures/bundle" "$bundle" <<'PYTHON'
import pathlib, random, re, sys

source, target = map(pathlib.Path, sys.argv[1:])
random.seed(1)
for copy in range(500):
    for path in sorted(source.rglob("*.log")):
        # Fresh times, or the bundle would compress far better than a real one.
        text = re.sub(r"\.\d{6} ", lambda _: f".{random.randrange(10**6):06} ", path.read_text() * 200)
        out = target / str(copy) / path.relative_to(source)
        out.parent.mkdir(parents=True)
        out.write_text(text)
PYTHON
fi
tar -czf "$work/in.tar.gz" -C "$(dirname "$bundle")" "$(basename "$bundle")"

hyperfine --warmup 1 --runs "${RUNS:-10}" --export-json "$work/times.json" \
    --prepare "rm -f '$work/out.tar.gz'" \
    -n klogmask "'$KLOGMASK' -q '$work/in.tar.gz' -o '$work/out.tar.gz'" \
    -n 'gzip -dc | gzip -6' "gzip -dc '$work/in.tar.gz' | gzip -6 > '$work/out.tar.gz'"

python3 - "$KLOGMASK" "$bundle" "$work" <<'PYTHON'
import json, os, sys

klogmask, bundle, work = sys.argv[1:]
ours, theirs = (result["median"] for result in json.load(open(f"{work}/times.json"))["results"])
print(f"\nmedian wall time: {ours:.2f} s against {theirs:.2f} s, {ours / theirs:.2f}x")
for label, source, output in [
    ("directory to directory", bundle, "copy"),
    (".tar.gz to .tar.gz", f"{work}/in.tar.gz", "copy.tar.gz"),
]:
    child = os.spawnvp(os.P_NOWAIT, klogmask, [klogmask, "-q", source, "-o", f"{work}/{output}"])
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"{label} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory, {label}: {peak / 1e6:.0f} MB")
PYTHON
