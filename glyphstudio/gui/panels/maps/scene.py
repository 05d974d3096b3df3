"""What a map shows, and how it is painted: markers from afar, and the glyphs up close."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.labels import rows_by_class
from glyphstudio.compute.pixels import boxes
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.gui import theme
from glyphstudio.gui.panels.maps.legend import write
from glyphstudio.gui.panels.maps.markers import FADED, Canvas, markers_for
from glyphstudio.gui.widgets.figure import draw_tile, elided
from glyphstudio.gui.widgets.pictures import Picture, draw_picture
from glyphstudio.project.stages.colouring import Colouring
from glyphstudio.project.stages.maps import Mapped
from glyphstudio.project.stages.placing import Placed

THUMBNAIL = 28
MOST_VECTORS = 60_000
"""An export with more points in view than this holds them as a bitmap."""
PIN = 28
"""How far above its place a placed glyph is shown."""
MOST_NAMED = 60
_MOST_FACTS = 4
MOST_PLACED_TILES = 150


@dataclass(frozen=True)
class Camera:
    """The map's point (x, y) is in the middle of `box`, and a unit is `scale` pixels."""

    box: QRectF
    x: float
    y: float
    scale: float

    def project(self, points: Floats) -> Floats:
        middle = self.box.center()
        across = (points[:, 0] - self.x) * self.scale + middle.x()
        return np.stack([across, (self.y - points[:, 1]) * self.scale + middle.y()]).T

    def inside(self, places: Floats) -> Ints:
        (xs, ys), box = places.T, self.box
        return np.flatnonzero(
            (xs >= 0) & (xs < box.right()) & (ys >= box.top()) & (ys < box.bottom())
        )


@dataclass(frozen=True, eq=False)
class Scene:
    mapped: Mapped
    colouring: Colouring | None = None
    placed: Placed | None = None
    _thumbnails: dict[tuple[int, str, int], QImage] = field(default_factory=dict, init=False)

    @cached_property
    def points(self) -> Floats:
        """The map's own, and then the placed ones."""
        return np.vstack([part.coordinates for part in (self.mapped, self.placed) if part])

    def locate(self, row: int) -> tuple[GlyphSet, Floats, int]:
        """The set and the vectors that a row of `points` belongs to, and its row among them."""
        own = self.mapped.glyphs
        if self.placed and row >= len(own):
            return self.placed.glyphs, self.placed.vectors, row - len(own)
        return own, self.mapped.described.features.vectors, row

    def glyph(self, row: int) -> tuple[Picture, str]:
        """Its image, and what is known about it."""
        glyphs, _, row = self.locate(row)
        columns = (glyphs.labels, glyphs.writers, glyphs.files)
        # The marks keep a right-to-left label from turning the whole line round.
        facts = [f"\u200e{column[row]}\u200e" for column in columns if column]
        facts += [f"\u200e{fact}\u200e" for fact in glyphs.facts_of(row)[:_MOST_FACTS]]
        return glyphs.images[row], " · ".join(
            facts + ["placed"] * (glyphs is not self.mapped.glyphs)
        )

    @cached_property
    def bounds(self) -> QRectF:
        xs, ys = self.mapped.coordinates.T
        return QRectF(QPointF(xs.min(), ys.min()), QPointF(xs.max(), ys.max()))

    @cached_property
    def classes(self) -> Ints:
        return self.colouring.classes if self.colouring else np.zeros(len(self.mapped.glyphs), int)

    @cached_property
    def _turns(self) -> Ints:
        """Each glyph's turn at becoming a thumbnail: by lot, so that every part of the set gets its
        share, and drawn once, so that thumbnails stay as the map is moved."""
        return np.random.default_rng(0).permutation(len(self.mapped.glyphs))

    @cached_property
    def _homes(self) -> Floats:
        """For each class, the one of its points that lies nearest to the others."""
        homes = []
        for members in rows_by_class(self.classes):
            some = self.mapped.coordinates[members[:: 1 + len(members) // 30]]
            homes.append(
                some[np.sqrt(np.abs(some[:, None] - some).sum(axis=2)).sum(axis=1).argmin()]
            )
        return np.array(homes)

    def paint(self, painter: QPainter, camera: Camera, lit: Bools | None, *, export: bool) -> None:
        """Points that are not `lit` fade."""
        places = camera.project(self.mapped.coordinates)
        rows = camera.inside(places)
        room = camera.box.width() * camera.box.height() / max(len(rows), 1)
        radius = min(max(round(0.36 * room**0.5) / 2, 1), 3)
        side = THUMBNAIL * (1.3 if room > 8 * THUMBNAIL**2 else 1)
        tiled = rows[:0]
        if room > THUMBNAIL**2 / 1.5 and self.mapped.glyphs.pictured:
            rows = rows[self._turns[rows].argsort()]
            rows = rows if lit is None else rows[np.argsort(~lit[rows], kind="stable")]
            shows_strays = bool(self.colouring and self.colouring.gathers)
            chosen, covered = _tiling(places[rows], self.classes[rows] * shows_strays, side)
            tiled, rows = rows[chosen], rows[~covered]

        markers = markers_for(self.colouring)
        kinds = self.classes % len(markers)
        for row in tiled.tolist():
            colour = markers[kinds[row]].colour if lit is None or lit[row] else theme.colours().line
            self._paint_thumbnail(painter, row, QPointF(*places[row].tolist()), side, colour)
        layers = [(rows, 1.0)] if lit is None else [(rows[~lit[rows]], FADED), (rows[lit[rows]], 1)]
        if export and len(rows) <= MOST_VECTORS:
            for layer, opacity in layers:
                painter.setOpacity(opacity)
                for kind, marker in enumerate(markers):
                    marker.draw(painter, places[layer[kinds[layer] == kind]], radius)
        else:
            corner = camera.box.bottomRight().toPoint()
            scale = 3 if export else painter.device().devicePixelRatio()
            canvas = Canvas(corner.x(), corner.y(), scale)
            for layer, opacity in layers:
                canvas.stamp(places[layer], kinds[layer], markers, radius, opacity)
            canvas.paint(painter)

        if self.colouring and self.colouring.gathers and not len(tiled):
            self._paint_names(painter, camera, self.colouring.names)
        if self.placed:
            self._paint_placed(painter, camera, self.placed)

    def _paint_thumbnail(
        self, painter: QPainter, row: int, place: QPointF, side: float, colour: str
    ) -> None:
        pixels = round(side * painter.deviceTransform().m11())
        if (key := (row, colour + theme.colours().surface, pixels)) not in self._thumbnails:
            if len(self._thumbnails) > 3000:
                self._thumbnails.clear()
            tile = QImage(pixels, pixels, QImage.Format.Format_RGB32)
            tile.fill(QColor(theme.colours().surface))
            with QPainter(tile) as on_tile:
                on_tile.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                glyph = _closer(self.mapped.glyphs.images[row])
                draw_picture(on_tile, QRectF(tile.rect()), glyph, colour)
            self._thumbnails[key] = tile
        box = square(place, side)
        box.moveTopLeft(QPointF(box.topLeft().toPoint()))
        painter.drawImage(box, self._thumbnails[key])

    def _paint_names(self, painter: QPainter, camera: Camera, names: tuple[str, ...]) -> None:
        """Beside each class, where classes keep to places of their own and there is room."""
        accuracy = self.mapped.chart.accuracy
        if not 1 < len(names) <= MOST_NAMED or accuracy is None or accuracy < 0.6:
            return
        colours, metrics = theme.colours(), painter.fontMetrics()
        homes = [QPointF(x, y) for x, y in camera.project(self._homes).tolist()]
        taken = [square(home, 8) for home in homes]
        for name, home in zip(names, homes, strict=True):
            text = elided(painter, name, 90)
            width = metrics.horizontalAdvance(text) + 4
            for x, y in (8, -8), (-8 - width, -8), (-width / 2, -23), (-width / 2, 8):
                box = QRectF(home.x() + x, home.y() + y, width, 15)
                if camera.box.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    painter.fillRect(box, theme.wash(colours.surface, 0.6))
                    write(painter, box.translated(2, 0), text, colours.text)
                    break

    def _paint_placed(self, painter: QPainter, camera: Camera, placed: Placed) -> None:
        places = camera.project(placed.coordinates)
        rows = camera.inside(places)
        if len(rows) <= MOST_PLACED_TILES:
            for row in rows:
                pin = QPointF(*places[row])
                tile = square(pin - QPointF(0, PIN), 30)
                paint_tile(painter, tile, placed.glyphs.images[row])
                painter.drawLine(pin, QPointF(pin.x(), tile.bottom()))
                painter.drawEllipse(pin, 2.5, 2.5)
        else:
            painter.setPen(QPen(QColor(theme.colours().text), 2))
            painter.drawPointsNp(*np.ascontiguousarray(places[rows].T, float))


def square(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def paint_tile(painter: QPainter, box: QRectF, image: Picture) -> None:
    """A glyph in a frame, which stands out from the map."""
    draw_tile(painter, box, theme.colours().surface, edge=QPen(QColor(theme.colours().text), 1.2))
    draw_picture(painter, box.adjusted(2, 2, -2, -2), image)


def _closer(image: Bytes) -> Bytes:
    """With up to half of each side cut away, where that is empty margin."""
    (top, bottom), (left, right) = boxes(image[None] > 0)[0].astype(int)
    height, width = image.shape
    cut = max(min(top, left, height - bottom, width - right, 1 + min(height, width) // 4) - 1, 0)
    return image[cut : height - cut, cut : width - cut]


def _tiling(places: Floats, classes: Ints, side: float) -> tuple[list[int], Bools]:
    """Of (n, 2) places, earlier first, those whose squares stay apart, and those hidden.

    A square hides only its own class, since a stray is what a reader of the map looks for.
    """
    xs, ys = np.ascontiguousarray(places.T)
    clearance, chosen = np.full(len(places), np.inf, np.float32), []
    hidden = np.zeros(len(places), bool)
    while (free := clearance >= side).any():
        chosen.append(first := int(free.argmax()))
        apart = np.maximum(np.abs(xs - xs[first]), np.abs(ys - ys[first]))
        np.minimum(clearance, apart, out=clearance)
        hidden |= (apart < side / 2 + 3) & (classes == classes[first])
    return chosen, hidden
