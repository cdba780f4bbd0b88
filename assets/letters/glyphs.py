"""The training fonts, as ready bitmaps of every character that they have."""

import random
import re
import string
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from alphabets import LETTERS, UNKNOWN_CAPITALS, UNKNOWN_OTHERS
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import ImageFont

Bitmap: TypeAlias = NDArray[np.uint8]

CAP_HEIGHT = 32
PUNCTUATION = "-'.,:()/&!?"
SYMBOLS = "*#+=%@•·-_.□■○●"
UNKNOWN_LETTERS = UNKNOWN_CAPITALS + UNKNOWN_CAPITALS.lower() + UNKNOWN_OTHERS
CHARACTERS = LETTERS + string.digits + " " + PUNCTUATION + SYMBOLS + UNKNOWN_LETTERS
# Symbol, script, small-capital and hairline faces.
UNWANTED = re.compile(
    r"[Ss]ymbol|Smallcaps|D050000L|Z003|Math|Initials|_I\.|_K\.|SC|Hairline|Thin|ding|marlett|/(courier|fixedsys|ms_sans|small|system)\w*\.ttf"
)
SLANTED = re.compile(r"Ital|Obli|It\.|I\.", re.IGNORECASE)


@dataclass(frozen=True)
class Glyph:
    """A bitmap, and where its corner lies from the pen's place on the baseline."""

    bitmap: Bitmap
    left: int
    top: int
    advance: float


@dataclass(frozen=True)
class Face:
    glyphs: dict[str, Glyph]
    capitals_only: bool


def load_face(path: Path, capitals_only: bool) -> Face | None:
    known = TTFont(path, lazy=True).getBestCmap() or {}
    if not all(ord(letter) in known for letter in string.ascii_uppercase + " "):
        return None
    probe = ImageFont.truetype(path, 100, layout_engine=ImageFont.Layout.BASIC)
    size = 100 * CAP_HEIGHT / -probe.getbbox("H", anchor="ls")[1]
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    glyphs = {}
    slanted = SLANTED.search(path.name)
    for character in CHARACTERS:
        # In italics, Cyrillic small letters take the shapes of other, Latin ones.
        if ord(character) in known and not (slanted and "а" <= character <= "ґ" and character.islower()):
            mask, (left, top) = font.getmask2(character, mode="L", anchor="ls")
            bitmap = np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])
            if bitmap.any() or character == " ":
                glyphs[character] = Glyph(bitmap, left, top, font.getlength(character))
    return Face(glyphs, capitals_only or not all(letter in glyphs for letter in string.ascii_lowercase))


def load_faces(root: Path) -> list[Face]:
    """The faces under root/PACKAGE, each repeated by its share, so that a uniform choice is a weighted one."""
    faces: list[Face] = []
    for line in (Path(__file__).parent / "fonts.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        package, share, *flags = line.split()
        files = sorted(p for p in (root / package).rglob("*.[ot]tf") if not p.is_symlink())
        family = []
        for path in {p.stem: p for p in files if not UNWANTED.search(str(p.relative_to(root)))}.values():
            if face := load_face(path, bool(flags)):
                family += [face] * (1 if SLANTED.search(path.name) else 6)
        faces += random.choices(family, k=int(share) * 60)
    return faces


def paste(canvas: Bitmap, bitmap: Bitmap, x: float, y: float) -> None:
    left, top = round(x), round(y)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + bitmap.shape[1], canvas.shape[1]), min(top + bitmap.shape[0], canvas.shape[0])
    if x0 < x1 and y0 < y1:
        target = canvas[y0:y1, x0:x1]
        np.maximum(target, bitmap[y0 - top : y1 - top, x0 - left : x1 - left], out=target)
