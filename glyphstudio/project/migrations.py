"""The content of older project files, brought up to today's."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from glyphstudio.errors import UserError
from glyphstudio.inputs import files_of
from glyphstudio.records import restore


def _to_version_2(content: Any) -> Any:
    """Version 1 had one glyph set, corrections by row, and the time that each file was chosen."""
    recipe, results = content["recipe"], content["results"]
    pictures = recipe.pop("pictures", {})
    stamps = _stamps_of_pictures(pictures)
    for node in _nodes(content):
        node.pop("read_at", None)
    for part in (recipe, results):
        part.pop("sample-choice", None)
    for name, flag in {"dictionary": "dictionary", "recogniser": "model"}.items():
        if name in recipe:
            recipe[name][flag] = recipe[name].pop("file")
    for name, glyphs in {"encoding": "encoded-glyphs", "parts": "cut-glyphs"}.items():
        if name in recipe:
            recipe[glyphs] = {"text": recipe[name].pop("text")}
    if pictures.get("source"):
        recipe["pictures"] = {"as_glyphs": False}
        recipe["photos"] = {"source": pictures["source"], "files": pictures["files"]}
    read, new = results.pop("reading", {}), recipe.pop("reading", {}).get("new")
    if new:
        recipe["new-images"] = read.get("source") or new
    if read.get("found"):
        results |= {"new-images": read["glyphs"], "reading": read["found"]}
    recipe.pop("stock", None)
    if "compositions" in results:
        made = results["compositions"]["characters"]
        images = (made["kept"] | made["added"]) * np.uint8(255)
        results["compositions"] = {"ids": [""] * len(images), "images": images}
    if any(recipe.get("glyphs", {}).get(name) for name in ("rows", "exclude", "relabel")):
        _pick_by_identity(recipe, results)
    if content["panel"] == "blank-form":  # it is now a step on the way to a font
        content["panel"], recipe["form-subject"] = "font", {"subject": "glyphs"}
    sets = [{"recipe": recipe, "results": results, "stamps": stamps}]
    return content | {"sets": sets, "current": 0, "kept": [], "secrets_left_out": False}


def _stamps_of_pictures(choice: Any) -> dict[str, Any]:
    """Photographs are read again as they are shown, so even a swap of names makes hashes wrong."""
    folder, chosen = choice.get("source"), choice.get("read_at")
    names = [os.path.normpath(f"{folder}/{name}") for name in choice.get("files") or ["."]]
    if not (chosen and any(f.stat().st_ctime > chosen for n in names for f in files_of(n))):
        return {}
    from_them = "pictures gallery picture-sample dial look-up alterations bench paper-figure"
    return {stage: dict.fromkeys(names, ("unknown",)) for stage in from_them.split()}


def _pick_by_identity(recipe: Any, results: Any) -> None:
    """The rows stay as they are where the glyphs can be neither found in the file nor read."""
    from glyphstudio.glyphs.glyphset import GlyphSet, checksum
    from glyphstudio.glyphs.picks import by_identity
    from glyphstudio.glyphs.sources import GlyphParams
    from glyphstudio.project.stages.glyphs import make_glyphs

    params = GlyphParams(**recipe["glyphs"])
    whole = restore(GlyphSet, results["source"]) if "source" in results else None
    with suppress(UserError):
        if whole is None:
            whole = results["source"] = make_glyphs(params.whole())
        elif params.is_on_disk and not (
            whole.files or whole.fonts
        ):  # an array's rows have no names
            whole = results["source"] = replace(
                whole, checksums=np.array([*map(checksum, whole.images)])
            )
            if np.array_equal((fresh := make_glyphs(params.whole())).images, whole.images):
                whole = results["source"] = fresh
    with suppress(UserError):
        if whole is not None:
            kept, images = params.kept_rows(len(whole)), results.get("glyphs", {}).get("images")
            recipe["glyphs"] = dict(by_identity(params, whole))
            for node in _nodes(results) if kept and images is not None else ():
                if node.get("images") is images and "labels" in node:
                    node["rows"] = np.array(kept)


def _nodes(content: Any) -> Iterator[dict[str, Any]]:
    if isinstance(content, dict):
        yield content
        content = list(content.values())
    for item in content if isinstance(content, list) else ():
        if isinstance(item, dict | list):
            yield from _nodes(item)


MIGRATIONS = (_to_version_2,)
