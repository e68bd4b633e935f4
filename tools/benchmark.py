"""Time shiwake beside a peer, in turn, and print times, peak memory, ratios and stages.

    python tools/benchmark.py FOLDER -k 9 --peer sklearn_lsa.py [--earlier BINARY] [-- FLAGS]

FOLDER is any folder of .txt articles. The peer is run as `PYTHON PEER FOLDER K`.
FLAGS go to `shiwake cluster`.
"""

import argparse
import re
import sys
from pathlib import Path
from statistics import median

from measure import RELEASE_BINARY, Measurement, measure


def stage_seconds(runs: list[Measurement]) -> dict[str, float]:
    stages: dict[str, list[float]] = {}
    for run in runs:
        for name, seconds in re.findall(r"stage (.+?) +([\d.]+) s", run.stderr):
            stages.setdefault(name, []).append(float(seconds))
    return {name: median(seconds) for name, seconds in stages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder")
    parser.add_argument("-k", required=True)
    parser.add_argument("--peer", required=True, type=Path)
    parser.add_argument("--python", default=sys.executable, help="one with the peer's packages")
    parser.add_argument("--binary", default=RELEASE_BINARY)
    parser.add_argument("--earlier", help="another build of shiwake, to run beside them")
    parser.add_argument("--runs", type=int, default=5)
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args, flags = parser.parse_args(sys.argv[1:cut]), sys.argv[cut + 1 :]

    ours = [args.binary, "cluster", args.folder, "--format", "jsonl", "--timings"]
    ours += flags if "-k" in flags else ["-k", args.k, *flags]
    peer = [args.python, str(args.peer), args.folder, args.k]
    commands = {"shiwake": ours, args.peer.name: peer}
    if args.earlier:
        commands["earlier shiwake"] = [args.earlier, *ours[1:]]
    measure(ours)  # fills the page cache for all
    rounds = [[measure(command) for command in commands.values()] for _ in range(args.runs)]
    own_runs = [own for own, *_ in rounds]
    own_seconds, own_megabytes = (
        median(r.seconds for r in own_runs),
        median(r.megabytes for r in own_runs),
    )
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        times = [run.seconds for run in runs]
        seconds, megabytes = median(times), median(run.megabytes for run in runs)
        print(
            f"{name:18} {seconds:7.2f} s ({min(times):.2f}-{max(times):.2f}) {megabytes:5.0f} MB;"
            f" shiwake has {seconds / own_seconds:.2f}x the speed"
            f" in {own_megabytes / megabytes:.2f}x the memory"
        )
    for stage, seconds in stage_seconds(own_runs).items():
        print(f"  {stage:10} {seconds:6.3f} s")


if __name__ == "__main__":
    main()
