"""The pictures in a notebook: attached to a cell, pasted into its text, or drawn by its code."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from brewgrade.digests import digest
from brewgrade.limits import MEGABYTE
from brewgrade.model import Picture

PICTURE_BYTES = 5 * MEGABYTE
ALL_PICTURE_BYTES = 20 * MEGABYTE  # In one notebook.
PICTURES = 100

_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
# Smaller ones stay in the text.
_PASTED = re.compile(r"data:(image/[\w.+-]+);base64,([A-Za-z0-9+/=]{50000,})")
_BASE64 = re.compile(r"[A-Za-z0-9+/=]+")


class PictureReader:
    """Reads one notebook's pictures, all within one budget."""

    def __init__(self) -> None:
        self._bytes = self._count = 0

    def in_markdown(self, source: str, attachments: object) -> tuple[str, tuple[Picture, ...]]:
        """The text, with each large pasted picture made an attachment, and its attachments."""
        found = {}

        def detach(pasted: re.Match[str]) -> str:
            name = f"pasted-{_digest(pasted[2])}"
            found[name] = Picture(name, pasted[1], pasted[2])
            return f"attachment:{name}"

        source = _PASTED.sub(detach, source)
        for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
            if len(found) <= PICTURES and (picture := _picture(name, bundle)):
                found[name] = picture
        kept = []
        for picture in found.values():
            if not _mention(picture).search(source):
                continue
            if self._fits(picture):
                kept.append(picture)
            else:  # The digest makes another picture another answer.
                source += (
                    f"\n\n*A picture ({_digest(picture.base64)}) is past the limits, so it is not "
                    "shown. Open the notebook to see it.*"
                )
        return source, tuple(kept)

    def in_outputs(self, outputs: Sequence[object]) -> tuple[Picture, ...]:
        drawn = (_picture("", each.get("data")) for each in outputs if isinstance(each, dict))
        return tuple(picture for picture in drawn if picture and self._fits(picture))

    def _fits(self, picture: Picture) -> bool:
        size = len(picture.base64) * 3 // 4
        if size > min(PICTURE_BYTES, ALL_PICTURE_BYTES - self._bytes) or self._count >= PICTURES:
            return False
        self._bytes += size
        self._count += 1
        return True


def with_pictures(markdown: str, pictures: Sequence[Picture]) -> str:
    """The text with its attachments inside it. Each goes in once, so its size stays bounded."""
    for picture in pictures:
        markdown = _mention(picture).sub(_address(picture), markdown, count=1)
    return markdown


def as_markdown(pictures: Sequence[Picture]) -> str:
    return "\n\n".join(f"![A figure]({_address(picture)})" for picture in pictures)


def _picture(name: str, bundle: object) -> Picture | None:
    for media_type in _TYPES if isinstance(bundle, dict) and name.isprintable() else ():
        data = bundle.get(media_type)  # type: ignore[attr-defined]
        text = "".join(map(str, data)) if isinstance(data, list) else data
        if isinstance(text, str) and _BASE64.fullmatch(text := text.replace("\n", "")):
            return Picture(name, media_type, text)
    return None


def _mention(picture: Picture) -> re.Pattern[str]:
    names = "|".join(map(re.escape, (picture.name, quote(picture.name))))
    return re.compile(rf"attachment:(?:{names})(?![\w.-])")


def _address(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{picture.base64}"


def _digest(text: str) -> str:
    return digest(text.encode(), 12)
