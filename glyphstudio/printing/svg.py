"""A page as SVG, at true size, and outlines as SVG."""

import re
from html import escape

from glyphstudio.glyphs.curves import Outline
from glyphstudio.printing.outline import rectangles
from glyphstudio.printing.page import PAPERS, Cells, Curves, Group, Line, Mark, Page, Shape, Text

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_bytes(page: Page, title: str, metadata: str = "") -> bytes:
    width, height = PAPERS[page.paper]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">\n'
        f"{title_element(title)}\n<metadata>{escape(metadata)}</metadata>\n"
        f"{_element(Group(page.marks))}\n</svg>\n"
    ).encode()


def svg_start(width: float, height: float) -> str:
    """The opening tag of a drawing that is measured in pixels."""
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n'


def title_element(title: str) -> str:
    return f"<title>{escape(_NOT_XML.sub('', title))}</title>"


def outline_element(outline: Outline, colour: str, title: str = "") -> str:
    steps = (verb + " ".join(f"{round(v, 3):g}" for v in xy) for verb, xy in outline.steps())
    return f'<path fill="{colour}" d="{"".join(steps)}">{title and title_element(title)}</path>'


def _element(mark: Mark) -> str:
    match mark:
        case Group():
            inner = "\n".join(map(_element, mark.marks))
            return f'<g transform="translate({mark.x:g} {mark.y:g})">\n{inner}\n</g>'
        case Cells() if mark.band:
            (x, y, width, height), corners, side = mark.windows()
            path = f"M{x:g} {y:g}h{width:g}v{height:g}h-{width:g}z"
            path += "".join(f"M{x} {y}h{side:g}v{side:g}h-{side:g}z" for x, y in corners.tolist())
            return _filled(path, mark.x + mark.band, mark.y + mark.band, mark.side, 0)
        case Cells():
            boxes = rectangles(mark.toner).tolist()
            path = "".join(f"M{x} {y}h{w}v{h}h-{w}z" for x, y, w, h in boxes)
            return _filled(path, mark.x, mark.y, mark.side, 0)
        case Shape():
            loops = (" ".join(f"{value:g}" for value in loop.ravel()) for loop in mark.polygons)
            path = "".join(f"M{loop}z" for loop in loops)
            return _filled(path, mark.x, mark.y, mark.scale, mark.grey)
        case Curves():
            placed = mark.outline.scaled(mark.scale).moved(mark.x, mark.y)
            return outline_element(placed, _colour(mark.grey))
        case Line():
            points = " ".join(f"{x:g},{y:g}" for x, y in mark.points)
            dash = f' stroke-dasharray="{mark.dash:g}"' if mark.dash else ""
            pen = f'stroke="{_colour(mark.grey)}" stroke-width="{mark.width:g}"{dash}'
            return f'<polyline points="{points}" fill="none" {pen}/>'
        case Text():
            anchor = {"left": "start", "centre": "middle", "right": "end"}[mark.align]
            return (
                f'<text x="{mark.x:g}" y="{mark.y:g}" font-size="{mark.size:g}" '
                f'font-weight="{700 if mark.bold else 400}" text-anchor="{anchor}" '
                f'fill="{_colour(mark.grey)}">{escape(mark.text)}</text>'
            )


def _filled(path: str, x: float, y: float, scale: float, grey: float) -> str:
    place = f"translate({x:g} {y:g}) scale({scale:g})"
    return f'<path transform="{place}" fill="{_colour(grey)}" fill-rule="evenodd" d="{path}"/>'


def _colour(grey: float) -> str:
    return "#" + f"{round(255 * grey):02x}" * 3
