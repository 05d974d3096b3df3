"""The window: the only place that knows Qt."""

import os

# PySide builds classes and enums on first use, which is not safe while a worker imports a panel.
os.environ.setdefault("PYSIDE6_OPTION_LAZY", "0")
