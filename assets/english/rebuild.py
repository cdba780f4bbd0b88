#!/usr/bin/env python3
"""Rebuild words.txt from SCOWL: `apt-get install scowl`, then `python3 assets/english/rebuild.py [SCOWL_FOLDER]`.

An entry of words.txt is a capital that says how many letters the word shares with the one before (A is none, B one),
the rest of the word, and a digit that ranks it: 0 for SCOWL's size 10, the commonest words, up to 7 for size 70.
Sixteen such entries make a line.
"""

import os
import re
import sys
import unicodedata
from pathlib import Path

SIZES = [10, 20, 35, 40, 50, 55, 60, 70]
SPELLINGS = ["english", "american", "british", "british_z", "variant_1", "british_variant_1"]
ENTRIES_A_LINE = 16


def ranked_words(folder: Path) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for rank, size in enumerate(SIZES):
        for spelling in SPELLINGS:
            for entry in (folder / f"{spelling}-words.{size}").read_text(encoding="utf-8").split():
                word = "".join(c for c in unicodedata.normalize("NFD", entry) if not unicodedata.combining(c))
                # This leaves out possessives, anything with a capital, and the names of single letters.
                if re.fullmatch("[a-z]{2,25}", word):
                    ranks.setdefault(word, rank)
    return ranks


def main() -> None:
    ranks = ranked_words(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict/scowl"))
    words = sorted(ranks)
    entries = []
    for previous, word in zip(["", *words], words):
        shared = len(os.path.commonprefix([previous, word]))
        entries.append(f"{chr(ord('A') + shared)}{word[shared:]}{ranks[word]}")
    lines = ["".join(entries[start : start + ENTRIES_A_LINE]) for start in range(0, len(entries), ENTRIES_A_LINE)]
    Path(__file__).with_name("words.txt").write_text("\n".join(lines) + "\n", encoding="ascii")
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
