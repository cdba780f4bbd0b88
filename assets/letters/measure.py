"""Measures the program's accuracy on random worksheets.

    python measure.py BINARY FONTS WORDS

FONTS holds each held-out package of worksheets.py, unpacked in a folder of its name. WORDS has a word a line.
"""

import argparse
import json
import random
import string
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import worksheets
from PIL import Image


@dataclass(frozen=True)
class Kind:
    """A kind of picture. Without a script it is in English; without a capture, half are screenshots and half photos."""

    capture: Callable[[np.ndarray], np.ndarray] | None = None
    script: str | None = None
    absent_share: float = 0
    circled: bool = False
    dice: bool = False


KINDS = {
    "screenshots": Kind(worksheets.screenshot),
    "photos": Kind(worksheets.photo),
    "absent": Kind(absent_share=0.5),
    "thumbnails": Kind(worksheets.thumbnail, absent_share=0.5),
    "circled": Kind(circled=True),
    "latin": Kind(script="Latin"),
    "cyrillic": Kind(script="Cyrillic"),
    "greek": Kind(script="Greek"),
    "dice": Kind(dice=True),
}


def fold(text: str) -> str:
    return text.replace("İ", "I").upper()


def score(rows: list[list[str]], hidden: set[str], absent: set[str], report: dict[str, Any]) -> dict[str, int]:
    """A grid of the wrong size has no letter right."""
    grid = [[fold(cell or "") for cell in row] for row in report["grid"]]
    is_sized = list(map(len, grid)) == list(map(len, rows))
    letters = sum(map(len, rows))
    right = is_sized * sum(a == fold(b) for got, want in zip(grid, rows) for a, b in zip(got, want))
    listed = {fold(entry["word"]).replace(" ", "") for entry in report.get("words", [])}
    printed = set(map(fold, hidden | absent))
    is_exact = right == letters and listed == printed
    return {
        "letters": letters,
        "letters right": right,
        "words": len(printed),
        "words right": len(listed & printed),
        "words invented": len(listed - printed),
        "exact": is_exact,
        "exact with a note": is_exact and bool(report.get("notes")),
        "silently wrong": not is_exact and not report.get("notes"),
    }


def measure(kind: Kind, args: argparse.Namespace, english: list[str], file: Path) -> dict[str, int]:
    """Draws one picture into the file, and scores the program's reading of it."""
    hidden: set[str] = set()
    absent: set[str] = set()
    if kind.dice:
        rows, page = worksheets.print_dice(args.fonts)
        picture = worksheets.photo(page, may_turn=False)
    else:
        words, filler = worksheets.random_words(kind.script) if kind.script else (english, string.ascii_uppercase)
        puzzle = worksheets.make_puzzle(words, filler, kind.absent_share)
        rows, hidden, absent = list(map(list, puzzle.rows)), set(puzzle.places), set(puzzle.absent)
        capture = kind.capture or random.choice((worksheets.screenshot, worksheets.photo))
        picture = capture(worksheets.print_page(puzzle, args.fonts, kind.circled))
    Image.fromarray(picture).save(file, quality=80)
    file.with_suffix(".json").write_text(json.dumps({"rows": rows, "hidden": list(hidden), "absent": list(absent)}))
    command = [args.binary, "show" if kind.dice else "solve", file, "--format", "json"]
    done = subprocess.run(command, capture_output=True, check=False)
    if not done.stdout:
        done = subprocess.run([args.binary, "show", *command[2:]], capture_output=True, check=False)
    return score(rows, hidden, absent, json.loads(done.stdout)) if done.stdout else {"refused": 1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("binary", "fonts", "words"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--count", type=int, default=60, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to leave the pictures in, with what each shows")
    args = parser.parse_args()
    listed = args.words.read_text(encoding="latin-1").upper().split()
    english = [word for word in listed if word.isascii() and word.isalpha() and 3 <= len(word) <= 10]
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.kinds:
            random.seed(f"{name} {args.seed}")
            np.random.seed(args.seed)
            totals: Counter[str] = Counter()
            for index in range(args.count):
                totals.update(measure(KINDS[name], args, english, (args.keep or Path(scratch)) / f"{name}-{index}.jpg"))
            print(name, dict(totals), flush=True)


if __name__ == "__main__":
    main()
