"""Turning to the project's dictionary once it has been learned."""

from collections.abc import Callable
from typing import Any

from glyphstudio.gui.session import Session
from glyphstudio.project.recipe import Recipe, Section
from glyphstudio.project.stages.dictionary import DICTIONARY


class Follower:
    """For a section with a `DictionaryChoice`. Each dictionary is turned to once, so that undo
    holds. The example that Atoms opens on is passed over, since the bundled one does better."""

    def __init__(
        self,
        session: Session,
        section: Section[Any],
        also: Callable[[Recipe], Recipe] | None = None,
    ) -> None:
        self._session, self._section, self._also = session, section, also
        self._seen = {Recipe().key(DICTIONARY)}

    def follow(self) -> None:
        recipe = self._session.project.recipe
        key, is_auto = recipe.key(DICTIONARY), recipe[self._section].dictionary is None
        is_learned = self._session.result(DICTIONARY) is not None
        if is_auto and is_learned and key not in self._seen:
            self._seen.add(key)
            recipe = recipe.edit(self._section, dictionary="learned")
            self._session.set_recipe(self._also(recipe) if self._also else recipe)
