"""Measures the program's accuracy on random worksheets.

    python measure.py BINARY FONTS WORDS

FONTS holds each held-out package of worksheets.py, unpacked in a folder of its name. WORDS has a word a line.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import worksheets
from PIL import Image


def score(puzzle: worksheets.Puzzle, output: bytes) -> dict[str, int]:
    """A grid of the wrong size has no letter right."""
    report = json.loads(output) if output else {"grid": [], "words": []}
    rows = ["".join(cell or "." for cell in row).upper() for row in report["grid"]]
    sized = list(map(len, rows)) == list(map(len, puzzle.rows))
    statuses = {entry["word"].upper(): entry["status"] for entry in report["words"]}
    return {
        "pictures": 1,
        "of the right size": sized,
        "letters": len("".join(puzzle.rows)),
        "letters right": sized * sum(a == b for a, b in zip("".join(rows), "".join(puzzle.rows))),
        "words": len(puzzle.places),
        "words located": sum(statuses.get(word) == "found" for word in puzzle.places),
        "words not printed": len(statuses.keys() - {*puzzle.places, puzzle.typo}),
        "typos kept": statuses.get(puzzle.typo) == "absent",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("binary", "fonts", "words"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--count", type=int, default=60, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random.seed(args.seed)
    np.random.seed(args.seed)
    listed = args.words.read_text(encoding="latin-1").upper().split()
    dictionary = [word for word in listed if word.isascii() and word.isalpha() and 3 <= len(word) <= 10]
    for capture in (worksheets.screenshot, worksheets.photo):
        totals: Counter[str] = Counter()
        for _ in range(args.count):
            puzzle = worksheets.make_puzzle(dictionary)
            with tempfile.NamedTemporaryFile(suffix=".jpg") as file:
                Image.fromarray(capture(worksheets.print_page(puzzle, args.fonts))).save(file.name, quality=80)
                command = [args.binary, "solve", file.name, "--format", "json"]
                totals.update(score(puzzle, subprocess.run(command, capture_output=True, check=False).stdout))
        print(capture.__name__, dict(totals), flush=True)


if __name__ == "__main__":
    main()
