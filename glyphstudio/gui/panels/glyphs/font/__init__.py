"""The way to a font in four steps, each a panel: choose, print, scan and try."""
