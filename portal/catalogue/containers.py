"""The formats that some devices cannot play."""

from collections.abc import Iterable
from typing import NamedTuple


class Container(NamedTuple):
    label: str
    media_types: tuple[str, ...]
    """The media types of the format. A browser is asked whether it plays the first."""


CONTAINERS = {
    # Browsers play most QuickTime files as MP4, though few say so when asked.
    "mp4": Container("MP4", ("video/mp4", "video/x-m4v", "video/quicktime")),
    "webm": Container("WebM", ("video/webm", "audio/webm")),
    "ogv": Container("Ogg Theora", ('video/ogg; codecs="theora"', "video/ogg")),
    "mkv": Container("Matroska", ("video/x-matroska", "video/matroska")),
    "avi": Container("AVI", ("video/x-msvideo", "video/avi")),
    "mpeg": Container("MPEG", ("video/mpeg",)),
    "wmv": Container("Windows Media", ("video/x-ms-wmv", "audio/x-ms-wma")),
    "flash": Container("Flash", ("application/x-shockwave-flash", "video/x-flv")),
    "mp3": Container("MP3", ("audio/mpeg", "audio/mp3")),
    "aac": Container("AAC", ("audio/mp4", "audio/aac", "audio/x-m4a")),
    "ogg": Container("Ogg", ("audio/ogg", "audio/opus")),
    "flac": Container("FLAC", ("audio/flac", "audio/x-flac")),
    "wav": Container("WAV", ("audio/wav", "audio/x-wav")),
}
_NAMES = {kind: name for name, container in CONTAINERS.items() for kind in container.media_types}
_BITS = {name: 1 << place for place, name in enumerate(CONTAINERS)}


def container_of(media_type: str) -> str:
    return _NAMES.get(media_type, "")


def container_bits(names: Iterable[str]) -> int:
    return sum({_BITS.get(name, 0) for name in names})
