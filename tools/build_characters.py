"""Rebuilds the two tables in `csc/hanzi/resources`. See docs/data.md for the inputs."""

import argparse
import bz2
import lzma
import re
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.ndimage import gaussian_filter

from csc.hanzi import characters, glyphs
from csc.text.han import is_common, is_han
from csc.text.vocabulary import Vocabulary

LANGUAGES = ("kMandarin", "kCantonese", "kKorean", "kJapaneseOn", "kVietnamese")
OPERATORS = {"a": "⿰", "d": "⿱", "s": "⿴", "st": "⿵", "sb": "⿶", "sl": "⿷", "stl": "⿸"}
OPERATORS |= {"str": "⿹", "sbl": "⿺"}
OVERLAID = "⿻"
SMALLEST_CORE = 3  # Parts of fewer strokes are shared by too many characters to say anything.


class Decompositions:
    """cjk-decomp's lines, such as `请:a(讠,青)` and `林:ra(木)`."""

    def __init__(self, path: Path) -> None:
        lines = re.findall(r"^(.+):([^/(]+).*\((.*)\)", path.read_text("utf-8"), re.M)
        self.parts = {name: self._expand(kind, parts) for name, kind, parts in lines}
        self.strokes = cache(self._strokes)

    @staticmethod
    def _expand(kind: str, listed: str) -> tuple[str, list[str]]:
        parts = listed.split(",") if listed else []
        if repeated := re.fullmatch(r"r(?!ef|ot)(\d?)(.*)", kind):
            kind, parts = repeated[2], parts * int(repeated[1] or 2)
        return OPERATORS.get(kind, OVERLAID), parts

    def _strokes(self, name: str) -> str:
        operator, parts = self.parts.get(name, ("", []))
        if not parts:
            return name if len(name) == 1 else "㇐"
        return (operator if len(parts) > 1 else "") + "".join(map(self.strokes, parts))

    def size(self, name: str) -> int:
        return len(re.sub("[⿰-⿻]", "", self.strokes(name)))

    def cores(self, chars: list[str]) -> dict[str, str]:
        cores = {}
        for char in chars:
            _, parts = self.parts.get(char, ("", []))
            # The right or lower part wins a tie, as phonetics mostly stand there.
            largest = max(reversed(parts), key=self.size, default=char)
            cores[char] = largest if self.size(largest) >= SMALLEST_CORE else char
        # A character that heads a series (青) belongs to that series, not to its own part's.
        members = defaultdict(list)
        for char, core in cores.items():
            members[core].append(char)
        return {char: char if len(members[char]) > 2 else core for char, core in cores.items()}


def lookalikes(chars: list[str], images: np.ndarray, strokes: list[str]) -> list[str]:
    """Ranks by bitmaps and strokes together: strokes alone underrate 己/已 and 人/入."""
    squares = images.reshape(len(chars), glyphs.FONTS, glyphs.SIDE, glyphs.SIDE).astype(np.float32)
    blurred = gaussian_filter(squares, sigma=(0, 0, 0.7, 0.7)).reshape(len(chars), -1)
    blurred -= blurred.mean(0)
    blurred /= np.linalg.norm(blurred, axis=1, keepdims=True)
    by_strokes = cdist(strokes, strokes, scorer=Levenshtein.normalized_similarity, workers=-1)
    likeness = 0.6 * blurred @ blurred.T + 0.4 * by_strokes
    # Rare and Traditional characters would crowd out the ones that people mistype.
    likeness[:, [not is_common(char) for char in chars]] -= 0.15
    np.fill_diagonal(likeness, -np.inf)
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, : characters.LOOKALIKES]
    return ["".join(chars[index] for index in row) for row in nearest]


def unihan_readings(path: Path) -> dict[tuple[str, str], str]:
    text = bz2.decompress(path.read_bytes()).decode()
    return {
        (chr(int(code, 16)), field): unicodedata.normalize("NFD", value.lower()).replace(" ", ",")
        for code, field, value in re.findall(r"^U\+(\w+)\t(\w+)\t(.+)", text, re.M)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vocabulary", type=Path, required=True, help="BERT's vocab.txt")
    parser.add_argument("--fonts", nargs=glyphs.FONTS, required=True)
    parser.add_argument("--decompositions", type=Path, required=True, help="cjk-decomp.txt")
    parser.add_argument("--unihan", type=Path, required=True, help="Unihan_Readings.txt.bz2")
    args = parser.parse_args()

    tokens = Vocabulary.load(args.vocabulary).tokens
    han = sorted({*filter(is_han, tokens), *filter(is_common, map(chr, range(0x4E00, 0xA000)))})
    others = "".join(map(chr, range(0x21, 0x7F))) + "，。、；：！？（）《》〈〉「」『』【】·"
    table = glyphs.GlyphTable.draw("".join(han) + others, args.fonts)
    table.save(glyphs.SHIPPED_TABLE)

    decompositions, readings = Decompositions(args.decompositions), unihan_readings(args.unihan)
    strokes, cores = [decompositions.strokes(char) for char in han], decompositions.cores(han)
    alike = lookalikes(han, table.images[: len(han)], strokes)
    with lzma.open(characters.SHIPPED_TABLE, "wt", encoding="utf-8") as file:
        for char, its_strokes, its_lookalikes in zip(han, strokes, alike, strict=True):
            spoken = ";".join(readings.get((char, language), "") for language in LANGUAGES)
            print(char, its_strokes, cores[char], its_lookalikes, spoken, sep="\t", file=file)


if __name__ == "__main__":
    main()
