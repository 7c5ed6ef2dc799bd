"""Prints the table of docs/performance.md:  python -m benchmarks DATA [GROUP...]"""

import sys
from pathlib import Path

from benchmarks import casual_typing, classroom, commands, in_python, page, peer
from benchmarks.measuring import Data

GROUPS = {
    "python": in_python.rows,
    "page": page.rows,
    "commands": commands.rows,
    "class": classroom.rows,
    "peer": peer.rows,
    "typing": casual_typing.rows,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= GROUPS.keys():
        sys.exit(f"{__doc__}\nDATA holds train.tsv.gz and test.tsv.gz. The groups are: {', '.join(GROUPS)}.")
    print("| What | s2s | Beside it | Ratio | Target |\n|---|---|---|---|---|")
    for name in sys.argv[2:] or GROUPS:
        for row in GROUPS[name](Data(Path(sys.argv[1]))):
            print("|", " | ".join(row), "|", flush=True)
