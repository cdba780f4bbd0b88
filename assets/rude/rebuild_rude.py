#!/usr/bin/env python3
"""Rebuild words.txt: `npm pack naughty-words@1.2.0`, then `python3 assets/rude/rebuild_rude.py naughty-words-1.2.0.tgz`.

A line of words.txt is a language's code and then its words, all parted by tabs.
"""

import json
import sys
import tarfile
import unicodedata
from pathlib import Path

NOT_LISTS = {"bower", "package", "package-lock"}
SHORTER_CODES = {"fr-CA-u-sd-caqc": "fr-CA"}


def is_spelt(entry: str) -> bool:
    """Whether a grid of letters can hold it: it has two letters or more, and no digit or symbol."""
    letters = [character for character in entry if character not in " -'"]
    return len(letters) > 1 and all(unicodedata.category(letter)[0] in "LM" for letter in letters)


def main() -> None:
    lines = []
    with tarfile.open(sys.argv[1]) as package:
        for member in package:
            name = Path(member.name)
            contents = package.extractfile(member)
            if contents and name.suffix == ".json" and name.stem not in NOT_LISTS:
                words = sorted({entry.strip() for entry in json.load(contents) if is_spelt(entry)})
                lines.append("\t".join([SHORTER_CODES.get(name.stem, name.stem), *words]))
    Path(__file__).with_name("words.txt").write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
    print(f"{len(lines)} languages")


if __name__ == "__main__":
    main()
