"""Han characters that are not Chinese prose: in addresses, in paths, in Japanese and Korean."""

import re

from csc.text.han import HAN, HAN_RANGES

_KANA_OR_HANGUL = re.compile("[\u3041-\u3096\u30a1-\u30fa\uac00-\ud7a3]")
_LINE = re.compile(r"[^\r\n]+")
# Kana or Hangul for each Han character. A Chinese line may quote a whole foreign sentence.
_FOREIGN_SENTENCE, _FOREIGN_LINE = 0.15, 0.5

_REST = r"[^\s，。；！？、（）《》“”‘’<>\"',;]"
_ADDRESS = re.compile(
    # Han straight after a host name is prose again; after a slash it is part of the address.
    rf"(?:(?<=[a-z])://|www\.)[\w.:@-]{{0,255}}?[/?]{_REST}*"
    rf"|(?:(?<=[a-z])://|www\.|@)[{HAN_RANGES}]{{1,20}}\.\w+"
    rf"|(?:(?<![a-z])[a-z]:[\\/]|\\\\|(?<![a-z0-9/])/(?=[a-z_.][a-z0-9_.-]*/)|~/|\.[\\/]){_REST}*",
    re.I,
)
# Nothing marks where the name of a file or mailbox starts, so what leads up to its end is spared.
_NAME_END = re.compile(
    r"\.(?:txt|md|html?|pdf|docx?|xlsx?|pptx?|csv|json|xml|ya?ml|log|zip|rar|png|jpe?g|gif|svg"
    rf"|mp[34]|wav|srt|vtt|py|js|exe)(?![a-z0-9])|(?<=[{HAN_RANGES}])@(?=[\w-]{{1,63}}\.\w)",
    re.I,
)
_NAME_BACKWARDS = re.compile(
    rf"(?:[\w.-]{{0,30}}[\\/])+\w{{0,4}}|(?:[a-z0-9.]{{0,9}}[_-])*[0-9]*[{HAN_RANGES}]{{0,8}}", re.I
)
_LONGEST_NAME = 200


def address_positions(text: str) -> set[int]:
    positions = {index for match in _ADDRESS.finditer(text) for index in range(*match.span())}
    for match in _NAME_END.finditer(text):
        end = match.start()
        name = _NAME_BACKWARDS.match(text[max(end - _LONGEST_NAME, 0) : end][::-1])
        positions.update(range(end - len(name[0] if name else ""), end))
    return positions


def is_foreign(text: str, share: float = _FOREIGN_SENTENCE) -> bool:
    foreign = len(_KANA_OR_HANGUL.findall(text))
    return foreign > 0 and foreign > share * len(HAN.findall(text))


def foreign_line_positions(text: str) -> set[int]:
    """A sentence of nothing but kanji is known by its line."""
    lines = (match for match in _LINE.finditer(text) if is_foreign(match[0], _FOREIGN_LINE))
    return {index for match in lines for index in range(*match.span())}
