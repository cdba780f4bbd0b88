"""Random worksheets, as screenshots and as photos, in fonts that the networks have never seen."""

import re
import string
from dataclasses import dataclass
from pathlib import Path
from random import choice, gauss, randint, random, randrange, uniform

import cv2
import numpy as np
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
LOOK_ALIKES = dict(zip("EOFCGPNMUVBDRH", "FQEGCRMNVUROBN"))

Cell = tuple[int, int]


@dataclass
class Puzzle:
    rows: list[str]
    places: dict[str, list[Cell]]
    # Listed in place of a hidden word, from which it differs by a letter.
    typo: str


def make_puzzle(dictionary: list[str]) -> Puzzle:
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
    rows = ["".join(letters.get((y, x)) or choice(string.ascii_uppercase) for x in range(width)) for y in range(height)]
    word = max(places, key=len)
    del places[word]
    at = randrange(1, len(word))
    return Puzzle(rows, places, word[:at] + LOOK_ALIKES.get(word[at], "E") + word[at + 1 :])


def any_font(root: Path, cap_height: float) -> ImageFont.FreeTypeFont:
    path = choice(
        [p for p in sorted((root / f"fonts-{choice(HELD_OUT)}").rglob("*.[ot]tf")) if not UNWANTED.search(p.name)]
    )
    probe = ImageFont.truetype(path, 100).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(path, 100 * cap_height / -probe) if probe < 0 else any_font(root, cap_height)


def print_page(puzzle: Puzzle, fonts: Path) -> np.ndarray:
    pitch, list_height = CAP_HEIGHT * uniform(1.5, 2.6), CAP_HEIGHT * uniform(0.65, 1.05)
    width, height = pitch * len(puzzle.rows[0]), pitch * len(puzzle.rows)
    grid_font, list_font, style = (
        any_font(fonts, CAP_HEIGHT),
        any_font(fonts, list_height),
        choice((str.upper, str.lower, str.title)),
    )
    words = sorted(map(style, [*puzzle.places, puzzle.typo]))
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
    ruled, case = random() < 0.4, str.lower if random() < 0.15 else str.upper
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


def photo(page: np.ndarray) -> np.ndarray:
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
    return np.rot90(picture.clip(0, 255).astype(np.uint8), choice((0, 0, 0, 1, 2, 3)))
