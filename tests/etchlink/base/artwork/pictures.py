"""Pictures to test with, and a quick way to read them."""

import io
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from etchlink.base.artwork.pixels import read_picture
from etchlink.base.artwork.tracing import traced

CASES = Path(__file__).parent / "logos"


def read(content, as_outline=False):
    """In this process, and so with no limit of time or memory."""
    return traced(read_picture(content.encode() if isinstance(content, str) else content), as_outline)


def darkness_at(art, x, y):
    """At shares of the artwork's width and height."""
    left, top, right, bottom = art.bounds
    point = left + x * (right - left), top + y * (bottom - top)
    return sum(darkness * shapely.contains_xy(polygon, *point) for polygon, darkness in art.areas)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def portrait():
    """A stand-in for a photograph: a pale face with dark eyes, before a ground that darkens to the right, in grain."""
    image = Image.fromarray(np.tile(np.linspace(150, 20, 240).astype(np.uint8), (300, 1)))
    pen = ImageDraw.Draw(image)
    pen.ellipse((50, 50, 190, 240), fill=215)
    pen.ellipse((80, 110, 110, 135), fill=25)
    pen.ellipse((130, 110, 160, 135), fill=25)
    grain = np.random.default_rng(1).normal(0, 6, (300, 240))
    return Image.fromarray(
        (np.asarray(image.filter(ImageFilter.GaussianBlur(4))) + grain).clip(0, 255).astype(np.uint8)
    )


def svg(body: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 100 100">{body}</svg>'
    )


INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="100mm" height="100mm" viewBox="0 0 100 100" xmlns="http://www.w3.org/2000/svg"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
<sodipodi:namedview id="view" pagecolor="#ffffff"/>
<defs><marker id="tip"><path d="M0 0H90V90Z"/></marker>
<linearGradient id="stops"><stop offset="0" style="stop-color:#808080"/><stop offset="1" style="stop-color:#808080"/>
</linearGradient><linearGradient id="grey" xlink:href="#stops"/></defs>
<g inkscape:groupmode="layer" style="display:none"><rect width="100" height="100"/></g>
<g inkscape:groupmode="layer" transform="translate(-10,-20)">
<path id="leaf" style="fill:#000000;stroke:none" d="m 20,30 c 20,-10 30,0 30,20 a 15,10 20 0 1 -30,0 z"/>
<use xlink:href="#leaf" transform="matrix(-1,0.2,0.3,1,105,0)"/>
<ellipse style="fill:url(#grey)" cx="60" cy="95" rx="9mm" ry="15" transform="rotate(-10 60 95)"/>
<circle cx="-300" cy="0" r="20"/></g></svg>"""

ILLUSTRATOR = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" xmlns:xlink="http://www.w3.org/1999/xlink" x="0px" y="0px"
 viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" xml:space="preserve">
<style type="text/css"><![CDATA[ .st0{fill:#FFFFFF;} .st1,.st2{fill:#333333;} /* dark */
.st2{clip-path:url(#SVGID_2_);} .st3{fill:none;stroke:#000;stroke-width:8;stroke-linecap:round} .st4{display:none}]]>
</style><symbol id="dot" viewBox="-5 -5 10 10"><circle r="5"/></symbol>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"/><g i:extraneous="self">
<polygon class="st1" points="5,5 60,5 60,60 5,60 "/><circle class="st0" cx="30" cy="30" r="15"/>
<defs><rect id="SVGID_1_" x="65" y="5" width="30" height="25"/></defs>
<clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
<circle class="st2" cx="70" cy="25" r="22"/><path class="st3" d="M10,85c10-20,30,10,45-5s10-5,12-20"/>
<rect class="st4" width="99" height="99"/><use xlink:href="#dot" x="75" y="70" width="20" height="20"/>
</g></switch></svg>"""

FIGMA = """<svg width="100" height="100" viewBox="0 0 100 100" fill="none" xmlns="http://www.w3.org/2000/svg">
<g clip-path="url(#clip0_1_2)"><rect width="100" height="100" fill="white"/>
<path fill-rule="evenodd" clip-rule="evenodd" d="M10 10H50V50H10ZM20 20H40V40H20Z" fill="black"/>
<path d="M55 10H95V50H55ZM65 20H85V40H65Z" fill="#555555"/><circle cx="90" cy="90" r="25" fill="black"/>
<mask id="mask0" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" width="100" height="100">
<rect x="10" y="60" width="40" height="30" rx="10" fill="#D9D9D9"/></mask>
<g mask="url(#mask0)"><path d="M30 52L45 98L5 68H55L15 98Z" fill="black" fill-opacity="0.6"/></g>
<path d="M60 30H90" stroke="white" stroke-width="2"/></g>
<defs><clipPath id="clip0_1_2"><rect width="100" height="100" fill="white"/></clipPath></defs></svg>"""

FILES = {"inkscape": INKSCAPE, "illustrator": ILLUSTRATOR, "figma": FIGMA}
