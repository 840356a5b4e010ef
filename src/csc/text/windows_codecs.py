"""GBK and Big5 as Windows writes them, which no single codec of Python's reads.

`gb18030` lacks Windows' one-byte euro sign. `cp950` lacks Hong Kong's characters, and `big5hkscs`
lacks the euro sign and takes a dozen marks for others.
"""

import codecs
import re
from functools import cache
from typing import Any

GBK, BIG5 = "windows-gbk", "windows-big5"


def _codec(name: str, base: str, windows: dict[str, bytes]) -> codecs.CodecInfo:
    """`base`, but with Windows' codes for some characters."""
    special = re.compile(f"([{''.join(windows)}])")
    misread = {code.decode(base, "ignore"): char for char, code in windows.items() if char != "€"}

    @cache
    def handler(errors: str, final: bool) -> str:
        def handle(error: Any) -> Any:
            if error.object.startswith(windows["€"], error.start):
                return "€", error.start + len(windows["€"])
            error.encoding = name
            return codecs.lookup_error(errors if final or not _is_cut(error) else "strict")(error)

        codecs.register_error(key := f"{name}/{errors}/{final}", handle)
        return key

    def decode(data: Any, errors: str = "strict", final: bool = True) -> tuple[str, int]:
        try:
            text = bytes(data).decode(base, handler(errors, final))
        except UnicodeDecodeError as error:
            if final or not _is_cut(error):
                raise
            return decode(data[: error.start], errors)
        for wrong, right in misread.items():
            text = text.replace(wrong, right)
        return text, len(data)

    def encode(text: str, errors: str = "strict") -> tuple[bytes, int]:
        parts = (windows.get(part) or part.encode(base, errors) for part in special.split(text))
        return b"".join(parts), len(text)

    class Decoder(codecs.BufferedIncrementalDecoder):
        def _buffer_decode(self, data: Any, errors: str, final: bool) -> tuple[str, int]:
            return decode(data, errors, final)

    class Encoder(codecs.IncrementalEncoder):
        def encode(self, text: str, final: bool = False) -> bytes:
            return encode(text, self.errors)[0]

    return codecs.CodecInfo(
        encode, decode, incrementalencoder=Encoder, incrementaldecoder=Decoder, name=name
    )


def _is_cut(error: UnicodeDecodeError) -> bool:
    return error.reason.startswith("incomplete")


def _find(normalised_name: str) -> codecs.CodecInfo | None:
    name = normalised_name.replace("_", "-")
    if name == GBK:
        return _codec(GBK, "gb18030", {"€": b"\x80"})
    if name == BIG5:
        return _codec(BIG5, "big5hkscs", {c: c.encode("cp950") for c in "€‧﹑¯～⊕⊙／＼￥￠￡▓"})
    return None


codecs.register(_find)
