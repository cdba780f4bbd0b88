"""Synthetic training pictures, ink bright on dark, framed as the program frames real ones."""

import random
import string
import unicodedata
from dataclasses import dataclass
from random import choice, gauss, randint, uniform

import cv2
import numpy as np
from alphabets import ALPHABETS, LETTERS, TILES, UNKNOWN, UNKNOWN_CAPITALS, UNKNOWN_OTHERS, class_of
from glyphs import CAP_HEIGHT, PUNCTUATION, SYMBOLS, Bitmap, Face, Glyph, paste

SHAPES = "".join(dict.fromkeys(map(class_of, LETTERS))) + string.digits + UNKNOWN
# A cell may hold no letter (".") or one that is not upright ("^").
CELL_CLASSES = ".^" + SHAPES + "".join(TILES)
# "_" is the blank of connectionist temporal classification.
LINE_CLASSES = "_ " + SHAPES + PUNCTUATION
CELL_SIDE = 32
LINE_HEIGHT, LINE_INK_HEIGHT, LINE_STRETCH = 24, 16, 1.3

COMMON_LETTERS = string.ascii_uppercase * 2 + "EEEEAAAIIIOOTTNNRRSSLLCUDMH"
SCRIPTS = {
    script: [one for one in ALPHABETS if one.script == script and one.capitals for _ in range(one.share)]
    for script in ("Latin", "Cyrillic", "Greek")
}
NOISE = np.random.default_rng(0).standard_normal((512, 512)).astype(np.float32)
SHADE = cv2.GaussianBlur(NOISE, (0, 0), 9) * 30


def chance(share: float) -> bool:
    return random.random() < share


def window(field: np.ndarray, height: int, width: int) -> np.ndarray:
    y, x = randint(0, 511 - height), randint(0, 511 - width)
    return field[y : y + height, x : x + width]


def reweigh(canvas: Bitmap) -> Bitmap:
    if chance(0.2):
        return np.asarray(cv2.dilate(canvas, np.ones((randint(1, 3), randint(2, 4)), np.uint8)))
    if chance(0.12):
        return np.asarray(cv2.addWeighted(canvas, 0.35, cv2.erode(canvas, np.ones((2, 2), np.uint8)), 0.65, 0))
    return canvas


def photograph(canvas: Bitmap, coarsest: float) -> Bitmap:
    """Halves a double-size picture, through a camera or a scanner of random quality."""
    height, width = canvas.shape[0] // 2, canvas.shape[1] // 2
    if chance(0.12):
        for _ in range(randint(3, canvas.size // 60)):
            x, y, size = randint(0, 2 * width), randint(0, 2 * height), randint(1, 3)
            canvas[y : y + size, x : x + size] = choice((0, 150, 255, 255))
    picture: np.ndarray = cv2.resize(canvas, (width, height), interpolation=cv2.INTER_AREA)
    coarse = chance(0.45)
    scale = uniform(coarsest, 0.9) if coarse else 1
    if coarse:
        picture = cv2.resize(canvas, (round(width * scale), round(height * scale)), interpolation=cv2.INTER_AREA)
    if chance(0.35):
        picture = cv2.GaussianBlur(picture, (5, 5), uniform(0.4, 1.15) * scale)
    if chance(0.05) and scale > 0.6:
        picture = cv2.threshold(picture, int(picture.max()) * uniform(0.3, 0.55), 255, cv2.THRESH_BINARY)[1]
    contrast = uniform(0.15, 0.8)
    light = picture * np.float32(contrast) + 30
    if chance(0.5):
        light += window(SHADE, *picture.shape) * (contrast * uniform(0, 22))
    if chance(0.6):
        light += window(NOISE, *picture.shape) * (contrast * abs(gauss(0, 12)) * scale)
    picture = cv2.convertScaleAbs(light)
    if chance(0.2):
        coded = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, randint(35 if scale > 0.6 else 60, 90)))[1]
        picture = np.asarray(cv2.imdecode(coded, cv2.IMREAD_GRAYSCALE))
    return np.asarray(cv2.resize(picture, (width, height))) if coarse else picture


def scribble(canvas: Bitmap, reach: float) -> None:
    """A pen's loop, a highlighter's band or a line through the middle of a cell."""
    angle = choice((0, 1, 2, 3)) * np.pi / 4 + gauss(0, 0.06)
    along, across = np.array((np.cos(angle), np.sin(angle))), np.array((-np.sin(angle), np.cos(angle)))
    middle = np.array(canvas.shape[::-1]) / 2 + across * gauss(0, 2)
    ends = [middle - along * (90 if chance(0.7) else 0), middle + along * 90][:: choice((1, -1))]
    start, end = (tuple(int(v) for v in point) for point in ends)
    layer = np.zeros_like(canvas)
    kind = random.random()
    if kind < 0.45:
        cv2.line(layer, start, end, randint(90, 255), int(2 * reach) + randint(3, 7))
        cv2.line(layer, start, end, 0 if chance(0.8) else 60, int(2 * reach))
    elif kind < 0.8:
        cv2.line(layer, start, end, randint(30, 140), int(2 * reach * uniform(0.6, 1.1)))
    else:
        cv2.line(layer, start, end, randint(70, 220), randint(1, 4))
    np.maximum(canvas, layer, out=canvas)


def clip_art(canvas: Bitmap) -> None:
    def point() -> tuple[int, int]:
        return randint(-20, canvas.shape[1] + 20), randint(-20, canvas.shape[0] + 20)

    for _ in range(randint(1, 5)):
        if chance(0.5):
            cv2.line(canvas, point(), point(), randint(80, 255), randint(1, 10))
        else:
            axes = (randint(24, 70), randint(4, 60))
            cv2.ellipse(canvas, point(), axes, randint(0, 180), 0, 360, randint(80, 255), choice((-1, 2, 3, 6)))


@dataclass(frozen=True)
class Writing:
    """A face, and the letters that a sample draws from."""

    face: Face
    capitals: str
    smalls: str


def writing(faces: list[Face], marked_share: float) -> Writing:
    """In a Latin alphabet other than English, `marked_share` of the letters are those that English lacks."""
    script = random.choices(("English", "Latin", "Cyrillic", "Greek", "unknown"), (42, 29, 15, 10, 4))[0]
    if script == "English":
        return Writing(choice(faces), COMMON_LETTERS, COMMON_LETTERS.lower())
    if script == "unknown":
        capitals, smalls = choice([(UNKNOWN_CAPITALS, UNKNOWN_CAPITALS.lower())] * 2 + [(UNKNOWN_OTHERS,) * 2])
    else:
        alphabet = choice(SCRIPTS[script])
        capitals, smalls = alphabet.capitals, alphabet.smalls
    wanted = choice(smalls)
    face = choice(faces)
    while wanted not in face.glyphs or not any(letter in face.glyphs for letter in capitals):
        face, wanted = choice(faces), wanted if chance(0.95) else choice(smalls)

    def pool(letters: str, plain: str) -> str:
        letters = "".join(letter for letter in letters if letter in face.glyphs)
        count = round(len(letters) * (1 / marked_share - 1)) if script in ("Latin", "unknown") else 0
        return letters + "".join(random.choices(plain, k=count))

    return Writing(face, pool(capitals, COMMON_LETTERS), pool(smalls, COMMON_LETTERS.lower()))


def tile_glyph(face: Face, text: str) -> Glyph:
    """Two letters side by side, the second perhaps a smaller capital, shrunk as on a die."""
    first, canvas = face.glyphs[text[0]], np.zeros((60, 110), np.uint8)
    capital = face.capitals_only or chance(0.2)
    second = face.glyphs[text[1].upper() if capital else text[1]]
    paste(canvas, first.bitmap, 0, 42 + first.top)
    shrink = uniform(0.6, 1) if capital or chance(0.4) else 1
    bitmap = np.asarray(cv2.resize(second.bitmap, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8)
    left = first.bitmap.shape[1] + randint(0, 4)
    paste(canvas, bitmap, left, 42 + second.top * shrink)
    down = uniform(0.72, 1)
    joined = canvas[:, : left + bitmap.shape[1]]
    across = down * uniform(0.75, 1)
    bitmap = np.asarray(cv2.resize(joined, None, fx=across, fy=down, interpolation=cv2.INTER_AREA), np.uint8)
    return Glyph(bitmap, 0, round(-CAP_HEIGHT / 2 - (42 - CAP_HEIGHT / 2) * down), bitmap.shape[1])


def cell(faces: list[Face]) -> tuple[Bitmap, int]:
    """One cell among its neighbours, and its class."""
    written, side, middle = writing(faces, 0.8), 88, 44
    face = written.face
    small = chance(0.3) and not face.capitals_only
    letters = written.smalls if small else written.capitals
    if written.capitals is COMMON_LETTERS:
        letters = string.ascii_lowercase if small else string.ascii_uppercase
    shown, kind = choice(letters), random.random()
    if kind < 0.035:
        shown = choice(string.digits)
    elif kind < 0.085:
        shown = choice((" ", " ", " ", choice(SYMBOLS)))
    elif kind < 0.105:
        shown, small = choice("①" * 5 + "".join(TILES)), False
    if shown not in face.glyphs and shown not in TILES:
        shown = " "
    label = class_of(shown) if shown.isalnum() else "."
    if label != "." and chance(0.09):
        label = "^"
    own = tile_glyph(face, TILES[shown]) if shown in TILES else face.glyphs[shown]
    canvas = np.zeros((side, side), np.uint8)
    down = CAP_HEIGHT * (uniform(1.3, 2.0) if chance(0.65) else uniform(2.0, 2.8))
    across = max(down * uniform(0.7, 1.2), face.glyphs["M"].advance * 1.02, own.advance * (1.3 if shown in TILES else 0.9))
    baseline = middle + (CAP_HEIGHT * 0.42 if small else CAP_HEIGHT / 2)
    for row, column in ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)):
        if (row or column) and chance(0.15):
            continue
        glyph = face.glyphs[choice(letters)] if row or column else own
        x = middle + column * across - glyph.bitmap.shape[1] / 2
        paste(canvas, glyph.bitmap, x, baseline + row * down + glyph.top)
    if shown in "MWNZ" and chance(0.12):
        # Dice underline the letters that look like others when turned.
        top, half_width = int(baseline) + randint(2, 5), randint(5, 15)
        canvas[top : top + randint(2, 4), middle - half_width : middle + half_width] = 255
    canvas = reweigh(canvas)
    if chance(0.1):
        canvas = np.asarray(cv2.convertScaleAbs(canvas, alpha=uniform(0.4, 0.8)), np.uint8)
    if chance(0.45):
        ink, thickness, all_sides = randint(50, 255), choice((1, 1, 2, 2, 3, 5)), chance(0.7)
        shift_x, shift_y, half = gauss(0, 2), gauss(0, 2.5), max(across, 40) / 2
        for sign in (-1, 1):
            x, y = max(int(middle + shift_x + sign * half), 0), max(int(middle + shift_y + sign * down / 2), 0)
            if all_sides or chance(0.3):
                canvas[:, x : x + thickness] = ink
            if all_sides or chance(0.3):
                canvas[y : y + thickness] = ink
    elif chance(0.15):
        # A tile or a disc, on a ground of another shade.
        ground, half = np.full_like(canvas, randint(40, 255)), max(min(across, down) * uniform(0.42, 0.5), 23)
        if chance(0.4):
            cv2.circle(ground, (middle, middle), int(half) + 3, 0, -1)
        else:
            cv2.rectangle(ground, (int(middle - half),) * 2, (int(middle + half),) * 2, 0, -1)
        np.maximum(canvas, ground, out=canvas)
    for share in (0.15, 0.03):
        if chance(share):
            scribble(canvas, uniform(17, 28))
    if shown == " " and chance(0.4):
        clip_art(canvas)
    elif label not in ".^" and chance(0.025):
        canvas, label = 255 - canvas, "."
    zoom = 1 / uniform(0.8, 1.25)
    warp = np.array(((zoom * np.exp(gauss(0, 0.13)), gauss(0, 0.06), 0), (gauss(0, 0.04), zoom, 0)))
    if chance(0.12):
        warp[:, :2] = cv2.getRotationMatrix2D((0, 0), gauss(0, 7), 1)[:, :2] @ warp[:, :2]
    warp[:, 2] = (middle + gauss(0, 2.4), middle + gauss(0, 2.2)) - warp[:, :2] @ (CELL_SIDE, CELL_SIDE)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    framed = cv2.warpAffine(canvas, warp, (2 * CELL_SIDE,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    picture = photograph(np.asarray(framed), 0.4)
    return np.rot90(picture, randint(1, 3)) if label == "^" else picture, CELL_CLASSES.index(label)


def phrase(written: Writing) -> str:
    """Random letters, not words: a reader that knew spelling would mend printed typos."""
    capitals, smalls = written.capitals, written.smalls
    styles = [(capitals, capitals)] * 2 + [(smalls, smalls)] * 2 + [(capitals, smalls)]
    initials, others = styles[0] if written.face.capitals_only else choice(styles)
    text = f"{randint(1, 30)}{choice('..)')} " if chance(0.05) else ""
    while len(text) < 30:
        word = choice(initials)
        for _ in range(randint(1, 9)):
            word += word[-1] if word[-1] in others and chance(0.05) else choice(others)
        word = str(randint(0, 9999)) if chance(0.03) else word
        text += word + (choice((", ", ", ", "-", "'", ". ", choice(PUNCTUATION))) if chance(0.25) else " ")
    return "".join(character for character in text if character in written.face.glyphs)


def line(faces: list[Face], width: int) -> tuple[Bitmap, list[int]]:
    """A strip of text between its neighbouring lines, and its classes."""
    written, baseline = writing(faces, 0.35), 60
    face, text = written.face, phrase(written)
    stretch = LINE_STRETCH * np.exp(gauss(0, 0.14))
    tracking = uniform(3, 9) if chance(0.12) else gauss(0, 1.2)
    space = max(face.glyphs[" "].advance * uniform(0.9, 1.6), 11) + max(tracking, 0)
    canvas = np.zeros((100, int(width * 3.6 / stretch) + 60), np.uint8)
    pen = 30.0
    if chance(0.06):
        cv2.rectangle(canvas, (30, baseline - 28), (56, baseline - 2), 255, 2)
        pen += uniform(36, 50)
    elif chance(0.04):
        cv2.circle(canvas, (42, baseline - 14), randint(4, 13), 255, choice((-1, 2)))
        pen += uniform(32, 50)
    top, bottom, shown = -20, 0, ""
    framed_without_accents, slack, margin = chance(0.6), np.exp(gauss(0, 0.08)), uniform(4, 12)
    for character in text:
        glyph = face.glyphs[character]
        bare = face.glyphs.get(unicodedata.normalize("NFD", character)[0], glyph) if framed_without_accents else glyph
        high, low = min(top, bare.top), max(bottom, bare.top + bare.bitmap.shape[0])
        if (pen - 30 + glyph.advance) * stretch * slack * LINE_INK_HEIGHT / (low - high) > width - margin - 2:
            break
        paste(canvas, glyph.bitmap, pen + glyph.left, baseline + glyph.top)
        pen += space if character == " " else glyph.advance + tracking + gauss(0, 0.6)
        top, bottom, shown = high, low, shown + character
    for side in (-1, 1):
        if chance(0.3):
            x, y = uniform(0, 60), baseline + side * uniform(41, 56)
            for character in text[::-1][: randint(3, 10)]:
                glyph = face.glyphs[character]
                paste(canvas, glyph.bitmap, x, y + glyph.top)
                x += glyph.advance
    canvas = reweigh(canvas)
    if chance(0.1):
        level = baseline + choice((-13, -13, 5, 9, -40))
        cv2.line(
            canvas, (20, level + randint(-3, 3)), (int(pen), level + randint(-3, 3)), randint(100, 255), randint(1, 3)
        )
    if chance(0.06):
        canvas[:, (edge := randint(8, 22)) : edge + randint(1, 4)] = 255
    if chance(0.02):
        canvas[:], shown = 0, ""
        clip_art(canvas)
    step = (bottom - top) / (2 * LINE_INK_HEIGHT * slack)
    warp = np.array(((step / stretch, gauss(0, 0.07), 0), (gauss(0, 1.2) / width, step, 0)))
    warp[0, 2] = 30 - warp[0, :2] @ (2 * margin, LINE_HEIGHT)
    warp[1, 2] = baseline + (top + bottom) / 2 + gauss(0, 1.5) - warp[1, :2] @ (width, LINE_HEIGHT)
    framed = cv2.warpAffine(canvas, warp, (2 * width, 2 * LINE_HEIGHT), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    coarsest = 0.36 if shown.isupper() else 0.45
    return photograph(np.asarray(framed), coarsest), [LINE_CLASSES.index(class_of(one)) for one in shown.strip()]
