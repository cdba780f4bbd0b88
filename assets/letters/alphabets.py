"""The letters that the networks know, from the two tables that the program reads too."""

import string
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Alphabet:
    """For the Latin script, `capitals` and `smalls` hold only the letters besides A to Z."""

    script: str
    language: str
    share: int
    capitals: str = ""
    smalls: str = ""


def table(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


ALPHABETS = [Alphabet(script, name, int(share), *rest) for script, name, share, *rest in table("alphabets.txt")]
CLASS_OF = {letter: group[0] for line in table("look-alikes.txt") for group in line for letter in group}
LETTERS = "".join(dict.fromkeys(string.ascii_letters + "".join(one.capitals + one.smalls for one in ALPHABETS)))

# The class of every other letter, and those that stand for it in training: letters close to known ones, then
# Armenian, Georgian, Hebrew, Arabic and Thai.
UNKNOWN = "\ufffd"
UNKNOWN_CAPITALS = "ẠẢẤẦẬẮẶẸẺẾỀỆỈỊỌỎỐỒỘƠỚỢỤỦƯỨỰỴĈĜĤĴŜŬṢṬḌḤṆṚƏƁƊƘŊƆŦҒҚҢҰҖҲҶҠѢԱԲԳԴԵԶԹԺԽԾԿՀՁՃՄՆՇՉՊՋՎՐՑՔՖ"
UNKNOWN_OTHERS = "აბგდევზთკლმნჟრტფქღშჩცძწხჯאבגדהחטכלמנעפצקשתبتثجخذسشصضطعغفقكيกขคงจฉชญฐณดตถธผภมยลวศษสหอฮ"

# The classes of the Boggle dice that bear two letters.
TILES = {"①": "Qu", "②": "Th", "③": "He", "④": "In", "⑤": "Er", "⑥": "An"}


def class_of(character: str) -> str:
    if character.isalpha() and character not in LETTERS:
        return UNKNOWN
    return CLASS_OF.get(character, character)
