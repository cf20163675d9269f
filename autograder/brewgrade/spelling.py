"""The ways in which platforms and spreadsheets spell one name or one id."""

import re
import unicodedata
from fnmatch import fnmatchcase


def bare(value: str) -> str:
    """An id without what keeps it text in a spreadsheet: `#007`, `'007` or `="007"`."""
    return re.sub(r"""^[#']|^="(.*)"$""", r"\1", value)


def fold_id(value: str) -> str:
    return unicodedata.normalize("NFC", value).casefold()


def unpadded(value: str) -> str:
    return re.sub(r"^0*(\d+?)(?:\.0+)?$", r"\1", fold_id(value)) if len(value) < 40 else value


def fold_name(name: str) -> str:
    """Platforms drop spaces, punctuation and accents when they put a name into a file's name."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    letters = "".join(c for c in plain if unicodedata.category(c)[0] in "LMN")
    return letters or plain


def spellings(name: str) -> set[str]:
    """The name with the family name first and last, wherever that begins."""
    parts = name.split(",", 1) if "," in name else name.split()
    return {fold_name("".join(parts[i:] + parts[:i])) for i in range(len(parts))}


def may_be_garbled(given: str, listed: str) -> bool:
    """Whether they agree in all that every encoding reads alike: the ASCII letters."""
    # A character of two bytes may end in an ASCII one, so a wrong reading can add or swallow that.
    marked = re.sub(r"[^ -~]+[@-~]?", "*", listed[:100])
    words = marked.split(",", 1) if "," in marked else marked.split()
    for start in range(len(words)):
        turned = re.sub(r"[^\w*]|_", "", "".join(words[start:] + words[:start])).casefold()
        # With no letter to go by, a name in Latin letters is someone else's.
        if fnmatchcase(fold_name(given), turned) and (turned.strip("*") or not given.isascii()):
            return True
    return False


def same_name(given: str, listed: str) -> bool:
    """Whether the name on a file may be the listed one. It is too weak to join on without an id."""
    words = [fold_name(word) for word in re.findall(r"\w+", listed)]
    shared = sum(word in fold_name(given) for word in words)
    # A sheet saved in a narrow encoding has "?", or some other letter, for all that is not ASCII.
    masked = {re.sub(r"[^ -~]", "?", name) for name in (given, listed)}
    is_garbled = len(masked) == 1 and bool(re.search(r"[A-Za-z?]", listed))
    return is_garbled or shared > 1 or fold_name(given) in spellings(listed)
