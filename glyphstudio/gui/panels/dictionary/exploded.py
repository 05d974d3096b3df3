"""A glyph with its parts drawn apart, beside the tree of its cuts."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from glyphstudio.arrays import Bytes
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_tile
from glyphstudio.gui.widgets.paper import shape_path
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import Shape


def _leaves(tree: Tree) -> list[int]:
    return [tree] if isinstance(tree, int) else [leaf for side in tree for leaf in _leaves(side)]


def _depth(tree: Tree) -> int:
    return 1 if isinstance(tree, int) else 1 + max(map(_depth, tree))


class Exploded(Figure):
    def __init__(self) -> None:
        super().__init__()
        self.tree: Tree = 0
        self._paths: dict[int, QPainterPath] = {}
        self._ways: dict[int, QPointF] = {}
        self._opening = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=600)
        self._opening.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._opening.valueChanged.connect(lambda: self.update())
        self.setToolTip("Hold the mouse button to put the parts together.")

    def show_parts(self, owners: Bytes, tree: Tree) -> None:
        """(H, W) part numbers. Paths are kept in a unit square about the origin."""
        scale, (height, width) = 1 / max(owners.shape), owners.shape
        self.tree = tree
        corner = -width * scale / 2, -height * scale / 2
        shapes = {n: Shape(outlines(owners == n), *corner, scale) for n in _leaves(tree) if n}
        self._paths = {part: shape_path(shape) for part, shape in shapes.items()}
        self._ways = {part: QPointF() for part in self._paths}
        self._push_apart(tree, 0.12)
        self._play(QVariantAnimation.Direction.Forward)

    def _push_apart(self, tree: Tree, distance: float) -> None:
        """Each cut moves its two sides away from each other; out of an enclosure, diagonally."""
        if isinstance(tree, int):
            return
        gap = self._bounds(tree[1]).center() - self._bounds(tree[0]).center()
        way = np.array([gap.x(), gap.y()]) if gap.manhattanLength() > 0.06 else np.array([1, 0.4])
        way = way * distance / np.hypot(*way)
        for sign, side in zip((-1, 1), tree, strict=True):
            for part in _leaves(side):
                self._ways[part] += QPointF(*(sign * way))
            self._push_apart(side, 0.6 * distance)

    def _bounds(self, tree: Tree) -> QRectF:
        bounds = QRectF()
        for part in _leaves(tree):
            bounds |= self._paths[part].boundingRect()
        return bounds

    def paint_figure(self, painter: QPainter) -> None:
        if not self._paths:
            return
        left, right = QRectF(self.rect()), QRectF(self.rect())
        left.setWidth(0.52 * self.width())
        right.setLeft(left.right())
        side = min(left.width(), left.height()) / 1.36
        for part, way in self._ways.items():
            middle = left.center() + way * side * self._opening.currentValue()
            self._draw(painter, part, middle, side)
        levels = _depth(self.tree)
        node = min(right.height() / levels / 1.3, right.width() / len(self._paths) / 1.15, 130)
        self._draw_tree(painter, self.tree, right, right.height() / levels, node)

    def _draw_tree(
        self, painter: QPainter, tree: Tree, room: QRectF, step: float, side: float
    ) -> QPointF:
        """Draw a node at the top of its room, and its sides below it. Gives its top middle."""
        colours = theme.colours()
        box = QRectF(room.center().x() - side / 2, room.top() + (step - side) / 2, side, side)
        x = room.left()
        for branch in () if isinstance(tree, int) else tree:
            width = room.width() * len(_leaves(branch)) / len(_leaves(tree))
            share = QRectF(x, room.top() + step, width, step)
            below = self._draw_tree(painter, branch, share, step, side)
            painter.setPen(QPen(QColor(colours.muted), 1))
            painter.drawLine(QPointF(box.center().x(), box.bottom()), below)
            x += width
        draw_tile(painter, box, colours.raised, 6, QPen(QColor(colours.line)))
        for part in _leaves(tree):
            self._draw(painter, part, box.center(), 0.86 * side)
        return QPointF(box.center().x(), box.top())

    def _draw(self, painter: QPainter, part: int, middle: QPointF, side: float) -> None:
        painter.save()
        painter.translate(middle)
        painter.scale(side, side)
        painter.fillPath(self._paths[part], QColor(theme.colours().series[part - 1]))
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._play(QVariantAnimation.Direction.Backward)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._play(QVariantAnimation.Direction.Forward)

    def _play(self, direction: QVariantAnimation.Direction) -> None:
        self._opening.setDirection(direction)
        self._opening.start()
        self.update()
