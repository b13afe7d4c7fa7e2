#!/usr/bin/env python3
"""Feed `--follow` one record at a time, and show how long each waits and how memory grows.

    benches/follow.py [RECORDS]

Linux only. $KLOGMASK names the binary; otherwise the release build is made and used.
"""

import re
import statistics
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from speed import binary


def record(number: int, node: int) -> bytes:
    address = f"10.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}"
    pairs = f'node="avocet-{node}" srcIP="{address}" auditID="{uuid.uuid4()}"'
    return f'I0102 03:04:05.678901       1 httplog.go:132] "HTTP" {pairs}\n'.encode()


def peak_megabytes(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def measure(label: str, count: int, node_of: Callable[[int], int]) -> None:
    command = [binary(), "--isolated", "--ephemeral", "--quiet", "--follow"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as follower:
        assert follower.stdin and follower.stdout
        for half in range(2):
            waits = []
            for number in range(half * count // 2, (half + 1) * count // 2):
                started = time.perf_counter()
                follower.stdin.write(record(number, node_of(number)))
                follower.stdin.flush()
                if b"host-" not in follower.stdout.readline():
                    sys.exit(f"record {number} was not cleaned")
                waits.append((time.perf_counter() - started) * 1000)
            print(
                f"{label:18} half {half + 1}: median {statistics.median(waits):5.2f} ms, "
                f"longest {max(waits):4.0f} ms, peak {peak_megabytes(follower.pid):4.0f} MB"
            )


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 400_000
    measure("500 nodes", count, lambda number: number % 500)
    measure("a new node in each", count // 4, lambda number: number)


if __name__ == "__main__":
    main()
