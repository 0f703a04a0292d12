"""Turns what a phone sends into a small, upright WebP in sRGB, which holds nothing but its pixels."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from itertools import chain, repeat
from math import ceil
from threading import BoundedSemaphore
from typing import IO

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from league.core.sizes import KB, MB
from rules.refusal import Refusal

MOST_MB = 15
# Either takes up to about 250 MB to read. Each row takes some memory too, however short it is.
MOST_FROM_A_CAMERA, MOST_PIXELS, LONGEST_SIDE = 50_000_000, 16_000_000, 20_000
TOO_LARGE = (
    f"That picture is too large. A camera’s own JPEG or HEIC can have {MOST_FROM_A_CAMERA // 10**6} million "
    f"pixels, and any other {MOST_PIXELS // 10**6} million, with at most {LONGEST_SIDE:,} along a side. "
    "Send a smaller copy, or a screenshot of it."
)
MOST_UPLOADED = MOST_MB * MB
# Pillow reads many more, some of them by running other programs.
FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "GIF")
KINDS = "JPEG, HEIC, PNG, WebP, AVIF or GIF"
PHOTOGRAPH_SIDE, PHOTOGRAPH_BYTES = 1280, 120 * KB
# The shape of the hexagon that shows it.
CREST_SIZE, CREST_BYTES = (288, 320), 30 * KB
# How much of that a logo can fill, and keep its corners.
LOGO_SIZE = (224, 200)

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

# The largest pictures take hundreds of megabytes to read, and a thread keeps hold of memory that it has used.
# So one thread reads them all in turn. Each that waits holds one of the server's threads, so only a few may.
_reader, _places = ThreadPoolExecutor(1), BoundedSemaphore(4)


def as_photograph(file: IO[bytes]) -> bytes:
    """It can take a second or two, so call it before an action and never within one."""
    picture = _read(file, enough=PHOTOGRAPH_SIDE)
    picture.thumbnail((PHOTOGRAPH_SIDE, PHOTOGRAPH_SIDE), Image.Resampling.LANCZOS)
    return _written(picture, most=PHOTOGRAPH_BYTES)


def as_crest(file: IO[bytes]) -> bytes:
    """A photograph fills the hexagon. A logo, which is known by its plain ground, stands whole inside it."""
    picture = _read(file, enough=2 * max(CREST_SIZE))
    if (ground := _ground_of(picture)) is None:
        return _written(ImageOps.fit(picture, CREST_SIZE, Image.Resampling.LANCZOS), most=CREST_BYTES)
    drawn = _drawn_on(ground, picture)
    logo, crest = picture.crop(drawn), Image.new("RGBA", CREST_SIZE, ground)
    shrink = max(logo.width / LOGO_SIZE[0], logo.height / LOGO_SIZE[1])
    size = ceil(logo.width / shrink), ceil(logo.height / shrink)
    corner = (crest.width - size[0]) // 2, (crest.height - size[1]) // 2
    crest.paste(logo.resize(size, Image.Resampling.LANCZOS), corner)
    return _written(crest, most=CREST_BYTES)


def size_of(data: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(data), formats=["WEBP"]).size


def _read(file: IO[bytes], *, enough: int) -> Image.Image:
    """Its first frame in RGBA, upright, and made smaller if it is far over `enough` pixels long."""
    if file.seek(0, 2) > MOST_UPLOADED:
        raise Refusal(f"A picture can be {MOST_MB} MB at most. Choose a smaller one.")
    file.seek(0)
    with _refusing():
        opened = Image.open(file, formats=FORMATS)
        most = MOST_FROM_A_CAMERA if _is_as_a_camera_saves(opened) else MOST_PIXELS
        if opened.width * opened.height > most or max(opened.size) > LONGEST_SIDE:
            raise Image.DecompressionBombError
    if not _places.acquire(blocking=False):
        raise Refusal("Touchline is busy with other people’s pictures. Send yours again in a moment.")
    try:
        return _reader.submit(_decoded, file, opened, enough).result()
    finally:
        _places.release()


def _is_as_a_camera_saves(opened: Image.Image) -> bool:
    """These take far less memory for each pixel than any other kind does."""
    if opened.format == "HEIF":
        return opened.mode == "RGB" and opened.info.get("chroma") == 420
    return opened.format in ("JPEG", "MPO") and not opened.info.get("progressive")


def _decoded(file: IO[bytes], opened: Image.Image, enough: int) -> Image.Image:
    with _refusing(), closing(opened):
        small = _reduced_heif(file, enough) if opened.format == "HEIF" else _reduced_other(opened, enough)
        small.info = {"exif": _orientation_of(opened)}
        return _in_srgb(ImageOps.exif_transpose(small), opened.info.get("icc_profile"))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError as error:
        raise Refusal(f"That file is not a picture that Touchline can read. Send a {KINDS}.") from error
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_LARGE) from error
    # Each decoder fails in ways of its own.
    except Exception as error:
        raise Refusal(
            "That picture is damaged, or was cut short. Send it again, or choose another."
        ) from error


def _reduced_heif(file: IO[bytes], enough: int) -> Image.Image:
    """Straight from the decoder's own pixels, all of which Pillow would copy first."""
    file.seek(0)
    heif = open_heif(file, remove_stride=False)
    pixels = memoryview(heif.data)

    def rows(top: int, bottom: int) -> Image.Image:
        size, band = (heif.size[0], bottom - top), bytes(pixels[top * heif.stride : bottom * heif.stride])
        return Image.frombytes(heif.mode, size, band, "raw", heif.mode, heif.stride)

    return _reduced(rows, heif.size, enough)


def _reduced_other(opened: Image.Image, enough: int) -> Image.Image:
    opened.draft(None, (enough, enough))
    opened.load()
    return _reduced(lambda top, bottom: opened.crop((0, top, opened.width, bottom)), opened.size, enough)


def _reduced(rows: Callable[[int, int], Image.Image], size: tuple[int, int], enough: int) -> Image.Image:
    """A few rows at a time, so that there is never a second copy at full size."""
    (width, height), factor = size, max(1, max(size) // enough)
    mode, step = "CMYK" if rows(0, 1).mode == "CMYK" else "RGBA", 16 * factor
    small = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    for top in range(0, height, step):
        part = rows(top, min(top + step, height))
        if part.mode.startswith("I"):
            # Converting 16 bits to 8 would clip them, and leave it nearly all white.
            part = part.point(lambda level: level / 257)
        small.paste(part.convert(mode).reduce(factor), (0, top // factor))
    return small


def _orientation_of(picture: Image.Image) -> bytes:
    """EXIF that says nothing else, since a camera's own cannot always be written again."""
    only = Image.Exif()
    with suppress(SyntaxError):
        if (turn := picture.getexif().get(ExifTags.Base.Orientation)) in range(1, 9):
            only[ExifTags.Base.Orientation] = turn
    return only.tobytes()


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile that is broken, or does not suit the picture, is passed over as a browser would."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            mode = "RGB" if picture.mode == "CMYK" else "RGBA"
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert("RGBA")


def _ground_of(picture: Image.Image) -> tuple[int, ...] | None:
    """Clear, or the one colour that is all round its edge."""
    if picture.getchannel("A").histogram()[0]:
        return 0, 0, 0, 0
    colour = tuple(picture.crop((0, 0, 1, 1)).tobytes())
    left, top, right, bottom = _drawn_on(colour, picture)
    return colour if left and top and right < picture.width and bottom < picture.height else None


def _drawn_on(ground: tuple[int, ...], picture: Image.Image) -> tuple[int, int, int, int]:
    """The box around all that differs from the ground by more than a JPEG's speckles do."""
    differs = ImageChops.difference(picture, Image.new("RGBA", picture.size, ground))
    shown = differs.convert("RGB") if ground[3] else differs.getchannel("A")
    return shown.point(lambda level: level > 12).getbbox() or (0, 0, *picture.size)


def _written(picture: Image.Image, *, most: int) -> bytes:
    """Rougher, and then smaller, until it fits."""
    picture.info = {}
    for quality in chain((82, 65), repeat(50)):
        picture.save(file := BytesIO(), "WEBP", quality=quality, alpha_quality=quality + 18, method=2)
        if file.tell() <= most:
            break
        if quality == 50:
            picture = ImageOps.scale(picture, 0.8)
    return file.getvalue()
