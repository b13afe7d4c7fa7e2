#!/usr/bin/env python3
"""Time klogmask beside ripgrep replacing one regex, each writing to a file.

    benches/speed.py [LOG] [--real LOG] [--many-names LOG] [--tenfold LOG] [--runs N]

Without LOG, 200 MB are built from the fixtures. Needs ripgrep and GNU time. $KLOGMASK names the
binary; otherwise the release build is made and used.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RIPGREP = ["rg", "--no-unicode", "--passthru", "-r", "X", r"\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}"]
VALUE = re.compile(r"(10\.\d+\.\d+\.\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|avocet-3|ledger-db-login)")


@dataclass
class Work:
    """One command, and what its runs took."""

    command: list[str]
    piped_from: Path | None = None
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0

    def run(self, scratch: Path) -> None:
        output, memory = scratch / "out.log", scratch / "memory"
        output.unlink(missing_ok=True)
        with output.open("wb") as sink:
            started = time.perf_counter()
            cat = subprocess.Popen(["cat", self.piped_from or os.devnull], stdout=subprocess.PIPE)
            timed = ["time", "--format=%M", f"--output={memory}", *self.command]
            subprocess.run(timed, stdin=cat.stdout, stdout=sink, stderr=subprocess.DEVNULL, check=True)
            self.seconds.append(time.perf_counter() - started)
            cat.wait()
        self.megabytes = max(self.megabytes, int(memory.read_text()) * 1024 / 1e6)


def build_log(path: Path, size: int) -> None:
    """Repeat the fixture with fresh audit IDs, 2,000 addresses and 500 names of each kind."""
    rng = random.Random(1)
    parts = VALUE.split((ROOT / "fixtures/apiserver.log").read_text())
    originals = parts[1::2]

    def fresh(old: str) -> str:
        if "." in old:
            return f"10.62.{rng.randrange(8)}.{rng.randrange(250)}"
        return str(uuid.UUID(int=rng.getrandbits(128))) if len(old) == 36 else f"{old}{rng.randrange(500)}"

    with path.open("w") as log:
        while size > 0:
            values = {old: fresh(old) for old in dict.fromkeys(originals)}
            parts[1::2] = [values[old] for old in originals]
            size -= log.write("".join(parts))


def binary() -> str:
    if "KLOGMASK" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    return os.environ.get("KLOGMASK", str(ROOT / "target/release/klogmask"))


def comparisons(args: argparse.Namespace, scratch: Path) -> list[tuple[str, Work, Work]]:
    klogmask = [binary(), "--isolated", "--ephemeral"]
    log, one_line = args.log or scratch / "built.log", scratch / "one-line.log"
    if not args.log:
        build_log(log, 200_000_000)
    one_line.write_bytes(log.read_bytes().replace(b"\n", b" "))

    def cleaning(path: Path, *options: str) -> Work:
        return Work([*klogmask, *options, str(path)])

    base = cleaning(log)
    rows = [
        ("the log, against ripgrep", base, Work([*RIPGREP, str(log)])),
        ("-j 1, against -j 2", cleaning(log, "-j1"), cleaning(log, "-j2")),
        ("as one line, against the log", cleaning(one_line), base),
    ]
    if args.real:
        rows.append(("real logs, against ripgrep", cleaning(args.real), Work([*RIPGREP, str(args.real)])))
    if args.many_names:
        rows.append(("many names, against the log", cleaning(args.many_names), base))
    if args.tenfold:
        rows.append(("tenfold, against the log", cleaning(args.tenfold), base))
        rows.append(("tenfold, both on stdin", Work(klogmask, args.tenfold), Work(klogmask, log)))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("log", nargs="?", type=Path)
    for option in ("--real", "--many-names", "--tenfold"):
        parser.add_argument(option, type=Path, metavar="LOG")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        rows = comparisons(args, Path(directory))
        works = {id(work): work for _, *pair in rows for work in pair}
        # In turns, so that a busy moment hits every side alike.
        for _ in range(args.runs):
            for work in works.values():
                work.run(Path(directory))
    for label, work, other in rows:
        ours, theirs = statistics.median(work.seconds), statistics.median(other.seconds)
        print(f"{label:30} {ours:6.2f} s {theirs:6.2f} s {ours / theirs:6.2f}x {work.megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
