<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-glyphstudio-project">
    <comment>Glyph Studio project</comment>
    <icon name="glyphstudio"/>
    <glob pattern="*.gstudio"/>
  </mime-type>
</mime-info>
