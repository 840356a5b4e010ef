"""Each character as three 16×16 images."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from csc.errors import InputError

SIDE = 16
FONTS = 3
PIXELS = FONTS * SIDE * SIDE
SHIPPED_TABLE = Path(__file__).parent / "resources" / "glyphs.npz"

_OVERSAMPLING = 4
_GREY_STEP = 17  # Sixteen greys halve the file and lose nothing that shows at this size.


@dataclass(frozen=True)
class GlyphTable:
    chars: str
    images: np.ndarray
    """uint8 [chars, 768]: the fonts' images, flattened and joined. 255 is ink."""

    @classmethod
    def load(cls, file: str | Path | None = None) -> Self:
        path = file or SHIPPED_TABLE
        try:
            with np.load(path) as arrays:
                return cls("".join(map(chr, arrays["code_points"])), arrays["images"])
        except (OSError, ValueError, KeyError, BadZipFile) as error:
            raise InputError(path, None, f"not a glyph table ({error})") from error

    @classmethod
    def draw(cls, chars: str, fonts: Sequence[str]) -> Self:
        """`fonts` are three font files; `file.ttc#2` picks a face of a collection."""
        return cls(chars, np.hstack([_draw(chars, font) for font in fonts]))

    def save(self, path: Path) -> None:
        code_points = np.array([ord(char) for char in self.chars], np.int32)
        with path.open("wb") as file:
            np.savez_compressed(file, code_points=code_points, images=self.images)


def _draw(chars: str, font_name: str) -> np.ndarray:
    from PIL import Image, ImageDraw, ImageFont

    path, _, face = font_name.partition("#")
    side = SIDE * _OVERSAMPLING
    try:
        font = ImageFont.truetype(path, side, index=int(face or 0))
    except (OSError, ValueError) as error:
        raise InputError(font_name, None, f"not a font that can be read ({error})") from error
    # Fonts put the baseline in different places; centring 国 lines their boxes up.
    _, top, _, bottom = font.getbbox("国", anchor="ms")
    origin = (side / 2, (side - top - bottom) / 2)
    rows = []
    for char in chars:
        image = Image.new("L", (side, side))
        ImageDraw.Draw(image).text(origin, char, fill=255, font=font, anchor="ms")
        rows.append(np.asarray(image.reduce(_OVERSAMPLING)).ravel())
    return (np.round(np.array(rows) / _GREY_STEP) * _GREY_STEP).astype(np.uint8)
