"""Pictures to send."""

from functools import cache
from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from league.core.pictures.encoding import as_crest, as_photograph

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 180, 30), (30, 30, 220), (230, 230, 30)


def quarters(size=(120, 80)):
    """Red and green above, blue and yellow below."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata([RED, GREEN, BLUE, YELLOW])
    return picture.resize(size, Image.Resampling.NEAREST)


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def upload(data=None, name="IMG_0001.jpg"):
    return SimpleUploadedFile(name, saved(quarters(), "JPEG") if data is None else data)


@cache
def crest():
    return as_crest(BytesIO(saved(quarters())))


@cache
def photograph():
    return as_photograph(BytesIO(saved(quarters())))


def noise(size):
    """As hard to compress as a picture can be."""
    return Image.frombytes("RGB", size, Random(1).randbytes(size[0] * size[1] * 3))
