"""Random worksheets, as screenshots and as photos, in fonts that the networks have never seen."""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import choice, choices, gauss, randint, random, randrange, uniform

import cv2
import numpy as np
from alphabets import ALPHABETS
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

HELD_OUT = [
    "karla",
    "cantarell",
    "crosextra-caladea",
    "paratype",
    "mononoki",
    "smc-chilanka",
    "sora",
    "oxygen",
    "junction",
]
UNWANTED = re.compile("Ital|Obli|[57]6F|Thin|ExtraLight")
CAP_HEIGHT = 26
DICE = [*string.ascii_uppercase.replace("Q", ""), *"AAEEEIINOORSST", "Qu"]
LOOK_ALIKES = dict(zip("EOFCGPNMUVBDRH", "FQEGCRMNVUROBN"))

Cell = tuple[int, int]
Point = tuple[float, float]


@dataclass
class Puzzle:
    rows: list[str]
    places: dict[str, list[Cell]]
    # Listed, though the grid lacks them or holds only a part of them.
    absent: list[str]


def random_words(script: str) -> tuple[list[str], str]:
    """Words of random letters in one language of a script other than English, and its letters."""
    known = [one for one in ALPHABETS if one.script == script and one.capitals]
    alphabet = choices(known, [one.share for one in known])[0]
    # Puzzles have no ß, and Greek ones no accents.
    letters = re.sub("[ßΆΈΉΊΌΎΏΪΫ]", "", alphabet.capitals) + (string.ascii_uppercase * 2 if script == "Latin" else "")
    return ["".join(choices(letters, k=randint(4, 9))) for _ in range(200)], letters


def make_puzzle(dictionary: list[str], filler: str, absent_share: float) -> Puzzle:
    """One word is misprinted. Up to `absent_share` of the rest lack their end in the grid, or are not there at all."""
    height, width = randint(8, 20), randint(8, 20)
    letters: dict[Cell, str] = {}
    places: dict[str, list[Cell]] = {}
    while len(places) < min(20, height * width // 10):
        word, row, column = choice(dictionary), randrange(height), randrange(width)
        down, across = choice(((0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0)))
        cells = {(row + i * down, column + i * across): letter for i, letter in enumerate(word)}
        if all(0 <= y < height and 0 <= x < width and letters.get((y, x), c) == c for (y, x), c in cells.items()):
            letters |= cells
            places[word] = list(cells)
    rows = ["".join(letters.get((y, x)) or choice(filler) for x in range(width)) for y in range(height)]
    word = max(places, key=len)
    del places[word]
    at = randrange(1, len(word))
    absent = [word[:at] + LOOK_ALIKES.get(word[at], choice(filler.replace(word[at], ""))) + word[at + 1 :]]
    for word in list(places)[: int(len(places) * uniform(absent_share / 2, absent_share))]:
        del places[word]
        other = choice(dictionary)
        absent.append(choice((other, other, word + other[: randint(1, 3)], other[: randint(1, 3)] + word)))
    return Puzzle(rows, places, absent)


@cache
def characters_of(path: Path) -> set[str]:
    return set(map(chr, TTFont(path, lazy=True).getBestCmap() or ()))


def any_font(root: Path, cap_height: float, text: str = "") -> ImageFont.FreeTypeFont:
    """A font that has every character of the text."""
    paths = sorted((root / f"fonts-{choice(HELD_OUT)}").rglob("*.[ot]tf"))
    path = choice([path for path in paths if not UNWANTED.search(path.name)])
    probe = ImageFont.truetype(path, 100).getbbox("H", anchor="ls")[1]
    if probe >= 0 or not set(text) <= characters_of(path):
        return any_font(root, cap_height, text)
    return ImageFont.truetype(path, 100 * cap_height / -probe)


def small(text: str) -> str:
    return text.replace("İ", "i").lower()


def pen_loop(start: Point, end: Point, radius: float) -> list[Point]:
    """A loop around a word, as an unsteady hand draws it."""
    heading = np.arctan2(end[1] - start[1], end[0] - start[0])
    points = []
    for (x, y), first in ((end, heading - np.pi / 2), (start, heading + np.pi / 2)):
        reach = radius * uniform(0.85, 1.15)
        points += [(x + reach * np.cos(a), y + reach * np.sin(a)) for a in np.linspace(first, first + np.pi, 9)]
    return [*points, points[0]]


def print_page(puzzle: Puzzle, fonts: Path, circled: bool) -> np.ndarray:
    pitch, list_height = CAP_HEIGHT * uniform(1.5, 2.6), CAP_HEIGHT * uniform(0.65, 1.05)
    width, height = pitch * len(puzzle.rows[0]), pitch * len(puzzle.rows)
    letters = "".join(puzzle.rows + puzzle.absent)
    grid_font, list_font = (any_font(fonts, size, letters + small(letters)) for size in (CAP_HEIGHT, list_height))
    style: Callable[[str], str] = choice((str.upper, small, lambda word: word[0] + small(word[1:])))
    words = sorted(map(style, [*puzzle.places, *puzzle.absent]))
    column, leading = max(map(list_font.getlength, words)) + 3 * list_height, list_height * uniform(1.6, 2.4)
    left, top, columns = (
        (100 + width, 180.0, 1) if random() < 0.35 else (60.0, 220 + height, max(1, int(width // column)))
    )
    size = (
        int(max(60 + width, left + columns * column) + 60),
        int(max(160 + height, top + len(words) / columns * leading) + 130),
    )
    paper, ink = choice([("white", "black")] * 4 + [("lightyellow", "darkgreen"), ("midnightblue", "white")])
    page = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(page, "RGBA")

    def centre(cell: Cell) -> tuple[float, float]:
        return 60 + (cell[1] + 0.5) * pitch, 160 + (cell[0] + 0.5) * pitch

    draw.text((60, 110), "Word Search", ink, any_font(fonts, uniform(26, 44)), "ls")
    draw.text((60, size[1] - 30), "Find all the hidden words in the grid.", ink, any_font(fonts, 16), "ls")
    for cells in list(puzzle.places.values())[: choice((0, 0, 0, 0, 5))]:
        draw.line((centre(cells[0]), centre(cells[-1])), choice(("#ffe60080", "#ff50a070")), 34)
    for cells in list(puzzle.places.values())[: randint(4, 10) if circled else 0]:
        loop = pen_loop(centre(cells[0]), centre(cells[-1]), min(pitch * 0.48, CAP_HEIGHT))
        draw.line(loop, choice((ink, "#2030b0", "#c02020", "#707070")), randint(2, 4), "curve")
    ruled, case = random() < 0.4, small if random() < 0.15 else str.upper
    for y, row in enumerate(puzzle.rows):
        for x, letter in enumerate(row):
            across, down = centre((y, x))
            draw.text((across, down + 0.45 * CAP_HEIGHT), case(letter), ink, grid_font, "ms")
            if ruled:
                draw.rectangle(
                    (across - pitch / 2, down - pitch / 2, across + pitch / 2, down + pitch / 2), outline=ink
                )
    for index, word in enumerate(words):
        draw.text((left + index % columns * column, top + index // columns * leading), word, ink, list_font, "ls")
    return np.array(page)


def screenshot(page: np.ndarray) -> np.ndarray:
    zoom = uniform(9, 26) / CAP_HEIGHT
    return cv2.resize(page, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def thumbnail(page: np.ndarray) -> np.ndarray:
    zoom = 300 / page.shape[1]
    return cv2.resize(page, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def print_dice(fonts: Path) -> tuple[list[list[str]], np.ndarray]:
    """A board's faces, and its tray of dice, each lying loose and any way up."""
    side, pitch = choice((4, 4, 5)), 110
    faces = [[choice(DICE) for _ in range(side)] for _ in range(side)]
    tray = Image.new("RGB", (side * pitch + 60,) * 2, choice(("navy", "darkorange", "#202020")))
    font, ink = any_font(fonts, uniform(36, 50)), choice(("black", "navy"))
    for row, column in np.ndindex(side, side):
        die, text = Image.new("RGBA", (96, 96)), faces[row][column]
        draw = ImageDraw.Draw(die)
        draw.rounded_rectangle((0, 0, 95, 95), 20, "ivory")
        own_font = font.font_variant(size=font.size * 0.8) if len(text) > 1 else font
        baseline = 48 - own_font.getbbox("H", anchor="ls")[1] / 2
        draw.text((48, baseline), text, ink, own_font, "ms", stroke_width=1)
        die = die.rotate(90 * randrange(4) + gauss(0, 3), Image.Resampling.BICUBIC)
        tray.paste(die, (37 + column * pitch + randint(-4, 4), 37 + row * pitch + randint(-4, 4)), die)
    return faces, np.array(tray)


def photo(page: np.ndarray, may_turn: bool = True) -> np.ndarray:
    """Curved, tilted, shaded, blurred, grainy and perhaps on its side."""
    height, width = page.shape[:2]
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    page = cv2.remap(
        page, x, y + np.exp(-3 * x / width) * uniform(-30, 30), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    corners = np.array(((0, 0), (width, 0), (width, height), (0, height)), np.float32)
    taper = uniform(0, 0.12) * width * np.array(((1, 0), (-1, 0), (0, 0), (0, 0)))
    turn = cv2.getRotationMatrix2D((0, 0), gauss(0, 8), uniform(17, 32) / CAP_HEIGHT)[:, :2]
    seen = (corners + taper + np.random.uniform(-0.04, 0.04, (4, 2)) * min(width, height)) @ turn
    seen += 60 - seen.min(0)
    size = [int(side) + 60 for side in seen.max(0)]
    camera = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    picture = cv2.warpPerspective(page, camera, size, borderValue=(110, 80, 50))
    light = cv2.resize(np.random.uniform(0.5, 1, (3, 3)), size, interpolation=cv2.INTER_CUBIC)
    if random() < 0.4:
        shadow = cv2.circle(np.ones(size[::-1]), (randrange(size[0]), size[1]), size[1] // 2, uniform(0.45, 0.7), -1)
        light = light * cv2.blur(shadow, (30, 30))
    picture = cv2.GaussianBlur((picture * 0.8 + 35) * light[..., None], (0, 0), uniform(0.6, 1.3))
    picture = picture + np.random.normal(0, uniform(1, 7), (*size[::-1], 1))
    return np.rot90(picture.clip(0, 255).astype(np.uint8), choice((0, 0, 0, 1, 2, 3)) if may_turn else 0)
