"""Whatever a phone sends comes out small, upright, in sRGB and with nothing but its pixels."""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor, as_completed
from io import BytesIO
from threading import Event

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from league.core.pictures import encoding
from league.core.pictures.encoding import as_crest, as_photograph
from rules.refusal import Refusal
from tests.pictures.samples import BLUE, GREEN, RED, YELLOW, noise, quarters, saved

KINDS = ["JPEG", "PNG", "HEIF", "AVIF", "WEBP", "GIF"]
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def made(data, encode=as_photograph):
    return Image.open(BytesIO(encode(BytesIO(data))))


def near(*colours):
    return [pytest.approx(each, abs=14) for each in colours]


def corners(picture):
    """In reading order."""
    spots = [(picture.width * x // 4, picture.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return [picture.convert("RGB").getpixel(spot) for spot in spots]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("encode", [as_photograph, as_crest])
def test_nothing_but_the_pixels_is_kept(kind, encode):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist] = "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret"
    text.add_text("Author", "Secret")
    more = {"exif": exif.tobytes(), "xmp": b"<x>Secret</x>", "comment": b"Secret", "pnginfo": text}
    sent = saved(quarters(), kind, icc_profile=SRGB, **more)
    kept = encode(BytesIO(sent))
    assert b"Secret" in sent
    # A WebP that starts with its pixels, and is no longer than them, has no other part.
    assert (kept[8:16], len(kept)) == (b"WEBPVP8 ", 20 + int.from_bytes(kept[16:20], "little"))
    assert corners(Image.open(BytesIO(kept))) == near(RED, GREEN, BLUE, YELLOW)


# From the EXIF standard's table of which sides the first row and the first column are.
UPRIGHT = {
    1: (RED, GREEN, BLUE, YELLOW),
    2: (GREEN, RED, YELLOW, BLUE),
    3: (YELLOW, BLUE, GREEN, RED),
    4: (BLUE, YELLOW, RED, GREEN),
    5: (RED, BLUE, GREEN, YELLOW),
    6: (BLUE, RED, YELLOW, GREEN),
    7: (YELLOW, GREEN, BLUE, RED),
    8: (GREEN, YELLOW, RED, BLUE),
}


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_it_is_turned_upright(kind):
    for orientation, expected in UPRIGHT.items():
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        picture = made(saved(quarters(), kind, exif=exif.tobytes()))
        assert picture.size == ((120, 80) if orientation < 5 else (80, 120)), orientation
        assert corners(picture) == near(*expected), orientation


def test_colours_are_converted_by_their_profile():
    """In this one, red and blue have changed places."""
    swapped = SRGB.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert corners(made(saved(quarters(), icc_profile=swapped))) == near(BLUE, GREEN, RED, YELLOW[::-1])


@pytest.mark.parametrize(
    "sent",
    [
        saved(quarters().convert("CMYK"), "JPEG"),
        saved(quarters().quantize(4)),
        saved(quarters(), "JPEG", progressive=True),
        saved(quarters(), "JPEG", icc_profile=b"not a profile"),
        saved(quarters(), "JPEG", exif=b"Exif\0\0not EXIF"),
        *(
            saved(quarters(), kind, save_all=True, append_images=[Image.new("RGB", (120, 80))])
            for kind in ("MPO", "GIF", "PNG", "WEBP", "HEIF")
        ),
    ],
    ids=["CMYK", "palette", "progressive", "bad profile", "bad EXIF", "MPO", "GIF", "APNG", "WebP", "burst"],
)
def test_an_unusual_picture_comes_out_as_one_plain_frame(sent):
    picture = made(sent)
    assert (picture.n_frames, corners(picture)) == (1, near(RED, GREEN, BLUE, YELLOW))


@pytest.mark.parametrize("kind", ["PNG", "HEIF"])
def test_a_grey_of_sixteen_bits_stays_grey(kind):
    assert corners(made(saved(Image.new("I;16", (40, 40), 0x8080), kind))) == near(*[(128, 128, 128)] * 4)


def test_a_large_and_busy_photograph_is_made_small():
    assert len(as_photograph(BytesIO(saved(noise((900, 600)), "JPEG")))) <= 120 * 1024
    picture = made(saved(quarters((4001, 3001))))
    assert (picture.size, corners(picture)) == ((1280, 960), near(RED, GREEN, BLUE, YELLOW))


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (255, 255, 255, 255)])
def test_a_wide_logo_stands_whole_in_the_hexagon(ground):
    logo = Image.new("RGBA", (900, 900), ground)
    logo.paste(quarters((800, 200)), (20, 30))
    crest = made(saved(logo), as_crest).convert("RGBA")
    assert crest.getpixel((144, 100))[3] == crest.getpixel((10, 160))[3] == ground[3]
    assert corners(crest.crop((32, 132, 256, 188))) == near(RED, GREEN, BLUE, YELLOW)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000)])
def test_any_shape_will_do(size):
    for ground in ("red", (0, 0, 0, 0)):
        sent = saved(Image.new("RGBA", size, ground))
        assert (made(sent, as_crest).size, min(made(sent).size)) == ((288, 320), 1)


@pytest.mark.parametrize(
    "sent",
    [b"", b"a,b\n1,2", b"%PDF-1.7", b"<svg/>", saved(quarters(), "TIFF"), saved(quarters(), "EPS")],
    ids=["empty", "text", "PDF", "SVG", "TIFF", "EPS"],
)
def test_anything_else_is_refused_with_what_would_do(sent):
    with pytest.raises(Refusal, match=r"not a picture .* JPEG, HEIC, PNG"):
        made(sent)


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_cut_short_is_refused_and_never_an_error(kind):
    whole = saved(noise((64, 64)), kind)
    for length in (5, 40, len(whole) // 2):
        with pytest.raises(Refusal, match=r"not a picture|cut short"):
            made(whole[:length])


def claiming(width, height):
    """A PNG with that size in its heading, and too few pixels for it."""
    whole, heading = saved(quarters()), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return whole[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + whole[33:]


@pytest.mark.parametrize("size", [(4_000, 4_001), (1, 20_001), (60_000, 60_000)])
def test_too_many_pixels_are_refused_before_any_is_read(size, monkeypatch):
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    with pytest.raises(Refusal, match=r"too large.* 50 million .* 16 million.* 20,000"):
        made(claiming(*size))


def test_only_what_a_camera_saves_can_have_the_most_pixels(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_PIXELS", 120 * 80 - 1)
    monkeypatch.setattr(encoding, "MOST_FROM_A_CAMERA", 120 * 80)
    for kind in ("JPEG", "HEIF"):
        assert made(saved(quarters(), kind)).size == (120, 80)
    assert made(saved(quarters(), "MPO", save_all=True, append_images=[quarters()])).size == (120, 80)
    for sent in (
        *(saved(quarters(), kind) for kind in ("PNG", "AVIF", "WEBP", "GIF")),
        saved(quarters((120, 81)), "JPEG"),
        saved(quarters(), "JPEG", progressive=True),
        saved(quarters(), "HEIF", chroma=444),
        saved(quarters().convert("RGBA"), "HEIF"),
    ):
        with pytest.raises(Refusal, match="too large"):
            made(sent)


def test_fifteen_megabytes_are_taken_and_no_more():
    padded = saved(quarters(), "JPEG").ljust(15 * 2**20, b"\0")
    assert made(padded).size == (120, 80)
    with pytest.raises(Refusal, match="15 MB at most"):
        made(padded + b"\0")


def test_one_picture_is_read_at_a_time_and_only_three_wait(monkeypatch):
    reading, go_on, real = [], Event(), encoding.ImageOps.exif_transpose

    def slowly(picture):
        reading.append(picture)
        go_on.wait(30)
        return real(picture)

    monkeypatch.setattr(encoding.ImageOps, "exif_transpose", slowly)
    with ThreadPoolExecutor(5) as pool:
        sent = [pool.submit(made, saved(quarters())) for _ in range(5)]
        first, at_once = next(as_completed(sent)), len(reading)
        go_on.set()
    assert ("busy" in str(first.exception()), at_once <= 1) == (True, True)
    assert [each.result().size for each in sent if each is not first] == [(120, 80)] * 4
