"""From a file's bytes to its pixels, within limits of time and memory."""

from __future__ import annotations

import faulthandler
import io
import math
import os
import re
import sys
from contextlib import suppress

from PIL import Image, ImageOps

from etchlink.base.artwork.paths import Picture
from etchlink.base.artwork.svg import read_svg
from etchlink.errors import InputError

MAX_PIXELS = 120_000_000
MAX_SECONDS = 15
MAX_MEMORY = 2 * 10**9
LONGEST_SIDE = 2_000
"""In pixels. A larger picture is reduced before it is traced."""

TOO_HEAVY = (
    f"It takes over {MAX_SECONDS} seconds or {MAX_MEMORY // 10**9} GB to draw, or nests too deeply. "
    "Simplify it, remove its filters, or save it as a small PNG."
)
RASTER = rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP"
MARKUP = rb"[^#.]{0,9}<"
"""How an SVG starts. The # and the . rule out a shape that is typed as a grid of those."""
OTHER_KINDS = {
    rb"%PDF": "a PDF or an Illustrator file",
    rb"%!PS|\xc5\xd0\xd3\xc6": "a PostScript (EPS) file",
    rb"GIF8": "a GIF",
    rb"II\*\0|MM\0\*": "a TIFF or a camera's raw file",
    rb"BM....\0\0": "a BMP",
    rb"....ftypavi": "an AVIF",
    rb"....ftyp(hei|mif)": "a HEIC photo",
    rb"....ftyp": "a video",
    rb"8BPS": "a Photoshop file",
    rb"\0\0\x01\0": "an icon file (ICO)",
    rb"\x1f\x8b": "compressed with gzip, as an SVGZ is",
    rb"PK\x03\x04": "a zip archive or an office document",
    rb"\s*0\s+SECTION|AC10": "a CAD drawing (DXF or DWG)",
    rb"(?i)\s*<(!doctype )?html": "a web page",
    rb"\Z": "empty",
}


def is_picture(content: bytes) -> bool:
    """Whether it is one that we read, or a file that we can call by its name."""
    return any(re.match(signature, content, re.DOTALL) for signature in (RASTER, MARKUP, *OTHER_KINDS))


def read_within_limits(content: bytes) -> Picture:
    """Read a picture under limits of time and memory. Only a worker process may, since they hold until it ends."""
    # What a decoder prints as it dies would only puzzle the user.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # This is by the clock, for Windows, which has no other limit. It leaves room for a busy machine.
    faulthandler.dump_traceback_later(8 * MAX_SECONDS, exit=True)
    if sys.platform != "win32":
        from resource import RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, setrlimit

        for limit, most in ((RLIMIT_CPU, MAX_SECONDS), (RLIMIT_DATA, MAX_MEMORY), (RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # The user's own limit is lower.
                setrlimit(limit, (most, most))
    # Our own limit comes with a clearer message.
    Image.MAX_IMAGE_PIXELS = None
    try:
        return read_picture(content)
    except (MemoryError, RecursionError):
        raise InputError(TOO_HEAVY) from None


def read_picture(content: bytes) -> Picture:
    """The picture in a file. The content says what kind of file it is, since names are often wrong."""
    if re.match(RASTER, content, re.DOTALL):
        try:
            return Picture(_decoded(content), is_raster=True)
        except (InputError, MemoryError):
            raise
        except Exception:  # Pillow meets a damaged file with many kinds of error.
            raise InputError("The picture is damaged or cut short. Save or download it again.") from None
    for signature, kind in OTHER_KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise InputError(f"It is {kind}. Give an SVG, PNG, JPEG or WebP.")
    return read_svg(content)


def _decoded(content: bytes) -> Image.Image:
    """A PNG, JPEG or WebP as grey and alpha, upright, and no larger than ``LONGEST_SIDE``."""
    image: Image.Image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
    # A large JPEG is decoded at a fraction of its size.
    image.draft("L", (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
    if image.width * image.height > MAX_PIXELS:
        raise InputError(f"It has over {MAX_PIXELS // 10**6} megapixels. Save a smaller copy.")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # A viewer too does without a profile that it cannot use.
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB") or image
    if image.mode == "I;16":
        # Pillow would clip 16 bits to 8, where they are to be scaled.
        clear, wide = image.info.pop("transparency", None), image.convert("I")
        image = wide.point([value >> 8 for value in range(2**16)], "L")
        image.putalpha(wide.point([0 if value == clear else 255 for value in range(2**16)], "L"))
    return image.convert("RGBA").convert("LA").reduce(math.ceil(max(image.size) / LONGEST_SIDE))
