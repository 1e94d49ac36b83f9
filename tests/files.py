"""Small real files."""

import io
import wave
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

SUBRIP = "1\r\n00:00:00,000 --> 00:00:09,000\r\nA quiet hum, ¿no?\r\n"


def pdf(pages):
    first, *rest = (Image.new("RGB", (300, 400), (40 * page % 256, 0, 0)) for page in range(pages))
    content = io.BytesIO()
    first.save(content, "PDF", save_all=True, append_images=rest)
    return content.getvalue()


def wav(seconds):
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([128, 129]) * 4000 * seconds)
    return content.getvalue()


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def stored(data):
    return default_storage.save("uploads/file", ContentFile(data))


def upload(name, data):
    return SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
