"""Text that the back row can read, in any of the pupils' scripts."""

from PySide6.QtCore import QSize

from glyphstudio.gui import theme


def projector_style(screen: QSize) -> str:
    colours, unit = theme.colours(), min(screen.height() / 720, screen.width() / 1100)
    small, usual, point, large = (max(round(size * unit), 9) for size in (17, 24, 32, 38))
    return f"""
        * {{ font-size: {small}px; }}
        QLabel[role="title"] {{ font-size: {large}px; }}
        QLabel[role="point"] {{ font-size: {point}px; }}
        QLabel[role="words"], QLabel[role="outcome"], Board, QLineEdit {{ font-size: {usual}px; }}
        QLabel[role="outcome"] {{ color: {colours.accent}; font-weight: 600; }}
        QLineEdit {{ min-width: {20 * usual}px; padding: {usual // 4}px; }}
        QPushButton:checked {{ background: {colours.accent}; color: {colours.on_accent}; }}
    """
