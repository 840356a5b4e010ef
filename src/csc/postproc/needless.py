"""Changes that are never worth judging."""

import re

from csc.hanzi.words import split_gain
from csc.types import Change

# Spellings of one word that are all in good use.
_VARIANTS = """
其它/其他 惟一/唯一 惟有/唯有 惟独/唯独 惟恐/唯恐 想像/想象 身分/身份 成份/成分 作主/做主 交待/交代
笔划/笔画 定单/订单 定货/订货 定购/订购 定婚/订婚 磨练/磨炼 折衷/折中 喝采/喝彩 原由/缘由 忿忿/愤愤
架式/架势 人材/人才 叫作/叫做 当作/当做 看作/看做
"""
_SPELLINGS = [group.split("/") for group in _VARIANTS.split()]
_OTHER_SPELLING = dict(_SPELLINGS) | {second: first for first, second in _SPELLINGS}
_SIGNS = {
    "她": re.compile("[她女妈母姐妹奶婆姨姑婶嫂娘妻妇]|太太|夫人"),
    "他": re.compile("(?<!其)他|[男爸父哥兄弟爷叔伯舅]|先生|丈夫|老公|儿子"),
}


def is_needless(sentence: str, position: int, candidate: str) -> bool:
    """Another accepted spelling, or a guess at someone's sex with nothing to go by."""
    original = sentence[position]
    if {original, candidate} == _SIGNS.keys():
        return not _SIGNS[candidate].search(sentence)
    before, after = sentence[position - 1 : position], sentence[position + 1 : position + 2]
    return (
        _OTHER_SPELLING.get(before + original) == before + candidate
        or _OTHER_SPELLING.get(original + after) == candidate + after
    )


def only_doubles(sentence: str, position: int, candidate: str) -> bool:
    """Whether it repeats a neighbour where the character is rather one too many: 维为护, 维维护."""
    if candidate not in sentence[max(position - 1, 0) : position + 2]:
        return False
    dropped, replaced = (Change(position, position + 1, new) for new in ("", candidate))
    return split_gain(sentence, dropped) > split_gain(sentence, replaced)
