"""A text file's bytes as text.

Detectors of legacy encodings go by the statistics of prose, and on a few names they guess wrong: they take
Chinese for Cyrillic. So each likely encoding is tried, and the one whose words look most like names wins.
"""

import codecs
import re
from collections.abc import Callable
from statistics import fmean

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from games.leagues.roster.problems import BadRoster, wrong_kind

WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
BREAK = re.compile("[\x00-@\\[-`{-\x7f\xa0€£°№–—“”„«»’、。，；：（）\u3000]+")
LATIN = re.compile("[a-zß-öø-ž]+")
WESTERN = re.compile("[a-zßàáâãäåæçèéêëíîïñóôöøúü]+")
CYRILLIC = re.compile("[а-яёіїєґў]+")
HANGUL = re.compile("[가-힣]+")
HANZI = re.compile("[一-鿿]+")
# The same bytes often spell both Korean and Chinese, and only the common family names tell which.
KOREAN_FAMILIES = "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민진나"
CHINESE_FAMILIES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾蔡肖田董潘袁蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万武钱戴严"
)
SAMPLE = 200  # lines
CREDIBLE = 0.4  # on a scale where a word that is just like a name scores 1


def decode(content: bytes, notes: list[str]) -> str:
    if content.count(0) * 10 > len(content):  # UTF-16 has a zero in every letter of an address
        if not (match := from_bytes(content, cp_isolation=WIDE, threshold=1).best()):
            raise wrong_kind()
        return str(match)
    content = content.replace(b"\0", b"")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = len(error.object[: error.start + 1].splitlines())
    if not content.startswith(codecs.BOM_UTF8) and (encoding := _likeliest(content)):
        message = _("The file is not in UTF-8, and was read as %(encoding)s. Check the names.")
        notes.append(message % {"encoding": encoding})
        return content.decode(encoding)
    message = _("Row %(row)d has letters that cannot be read. Save the file as xlsx or as “CSV UTF-8”.")
    raise BadRoster(message % {"row": row})


def _likeliest(content: bytes) -> str | None:
    lines = [line[:1000] for line in content.splitlines() if not line.isascii()][:SAMPLE]
    if any(_latin(word) for line in lines for word in _words(line, "utf-8") if "\ufffd" not in word):
        return None  # UTF-8 with lines in something else
    scores = {}
    for encoding, likeness in LEGACY.items():
        try:
            content.decode(encoding)
        except UnicodeDecodeError:
            continue
        words = _words(b"\n".join(lines), encoding)
        scores[encoding] = fmean(map(likeness, words)) if words else 1
    best = max(scores, key=scores.__getitem__)  # Mac Roman decodes anything, so there is one
    return best if scores[best] >= CREDIBLE else None


def _words(content: bytes, encoding: str) -> list[str]:
    return [word for word in BREAK.split(content.decode(encoding, "replace")) if not word.isascii()]


def _case(word: str) -> float:
    if word.istitle() or word.islower():
        return 1 if len(word) > 1 else 0.7
    return 0.6 if word.isupper() else 0


def _latin(word: str) -> float:
    if not LATIN.fullmatch(word.lower()) or sum(not letter.isascii() for letter in word) > len(word) // 2 + 1:
        return 0
    return _case(word) * (1 if WESTERN.fullmatch(word.lower()) else 0.8)


def _cyrillic(word: str) -> float:
    return _case(word) if CYRILLIC.fullmatch(word.lower()) else 0


def _korean(word: str) -> float:
    if not HANGUL.fullmatch(word) or len(word.encode("euc_kr")) > 2 * len(word):  # rare syllables take more
        return 0
    return 1 if word[0] in KOREAN_FAMILIES else 0.75


def _chinese(word: str) -> float:
    if not HANZI.fullmatch(word):
        return 0
    if word[0] in CHINESE_FAMILIES:
        return 1
    return 0.7 if len(word.encode("gb2312", "ignore")) == 2 * len(word) else 0.2


LEGACY: dict[str, Callable[[str], float]] = {  # the first wins a tie
    "Windows-1252": _latin,
    "Windows-1251": _cyrillic,
    "Macintosh": _latin,
    "Windows-1250": _latin,
    "CP949": _korean,
    "GB18030": _chinese,
}
