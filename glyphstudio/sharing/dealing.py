"""Dealing a set of slides to each group that has none yet."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING

from glyphstudio.compute.sharing.slides import SHARED, SlideSet, fresh_code
from glyphstudio.errors import UserError, listed
from glyphstudio.inputs import stamp
from glyphstudio.printing.slides import GRIDS
from glyphstudio.progress import Report, silent, span, split_report
from glyphstudio.sharing.class_list import VACANT, Group
from glyphstudio.sharing.keeping import Keeper
from glyphstudio.sharing.plan import Plan, Secret
from glyphstudio.sharing.schemes import SCHEMES, page_count, plan_for
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

if TYPE_CHECKING:
    from glyphstudio.dictionaries.learned import Learned

MOST_SLIDES, MOST_CELLS = 2000, 10**9
"""Over all holders, pages and groups."""


def deal_shares(
    params: ShareParams, earlier: Sequence[Shares] = (), report: Report = silent
) -> Shares:
    """`earlier` are the deals whose sets may be taken over, the likeliest first."""
    params, known = _with_dictionary(params)
    params = _sized_for_one_key(params, report) if params.hunt else params
    groups, plans = params.each_group(), _plans(params, known)
    files = {n: stamp(n).contents for n in params.files_named() if n not in params.pictures()}
    earlier = [
        shares
        for shares in earlier
        if all(now in ("", shares.files.get(name, now)) for name, now in files.items())
    ]
    keeper = Keeper(params, earlier)
    keeper.same_words()
    new = [n for n in range(len(groups)) if n not in keeper.sets]
    secrets = _secrets(groups, {n: plans[n] for n in new}, report)
    pages = {n: s.pages for n, s in keeper.sets.items()} | {n: page_count(secrets[n]) for n in new}
    _check_room(plans, pages)
    fresh, first = dict[int, SlideSet](), dict[int, SlideSet]()
    for n, step in zip(new, split_report(report, *[1] * len(new)), strict=True):
        if plans[n].design is None and id(secrets[n]) in first:  # pieces hold no randomness
            fresh[n] = replace(first[id(secrets[n])], code=fresh_code())
        else:
            fresh[n] = first[id(secrets[n])] = SCHEMES[params.scheme].deal(
                plans[n], secrets[n], step
            )
    keeper.same_pixels(fresh)
    sets = fresh | keeper.sets
    dealt = tuple(_labelled(sets[n], group, params) for n, group in enumerate(groups))
    if params.hunt and (moved := _moved_on_the_key(dealt, earlier)):
        again = deal_shares(params.replace(retired=(*params.retired, *moved)), earlier, report)
        return replace(again, params=params)
    return Shares(
        params, dealt, _notes(dealt), files={name: now for name, now in files.items() if now}
    )


@contextmanager
def _naming(groups: Sequence[Group], number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        if not groups[number].name and len(set(groups)) == 1:
            raise
        raise UserError(f"Group {groups[number].name or number + 1}: {error}") from None


def _plans(params: ShareParams, known: "Learned | None" = None) -> list[Plan]:
    """One for each group."""
    groups, plans = params.each_group(), []
    if not params.by_class:
        return [replace(plan_for(params), known=known)] * len(groups)
    for number, group in enumerate(groups):
        with _naming(groups, number):
            plans.append(replace(plan_for(params.for_group(group)), known=known))
    return plans


def _secrets(
    groups: Sequence[Group], plans: Mapping[int, Plan], report: Report
) -> dict[int, Secret]:
    """Groups that are alike share one drawing."""
    drawn, secrets = dict[object, Secret](), {}
    for number, plan in plans.items():
        key = groups[number].message, plan.params.image, plan.params.holders
        if key not in drawn:
            with _naming(groups, number):
                drawn[key] = plan.secret(key[0], span(report, 0, 0))
        secrets[number] = drawn[key]
    return secrets


def _sized_for_one_key(params: ShareParams, report: Report) -> ShareParams:
    """With the largest slides at which every clue has a part of one sheet to itself."""
    groups = params.each_group()
    for size, (across, down) in GRIDS.items():
        if across * down >= max(len(groups), 2):
            sized = params.replace(slide=size)
            secrets = _secrets(groups, dict(enumerate(_plans(sized))), report)
            if sum(map(page_count, secrets.values())) <= across * down:
                return sized
    raise UserError(
        f"One key holds up to {across * down} short clues, and these need more room. "
        "Shorten them, choose a smaller --tolerance, or make two hunts."
    )


def _moved_on_the_key(clues: Sequence[SlideSet], earlier: Sequence[Shares]) -> set[str]:
    """The codes of sets that no longer lie where they did, so would not fit what was printed."""

    def places(sets: Sequence[SlideSet]) -> dict[str, int]:
        starts = accumulate((slides.pages for slides in sets), initial=0)
        return {slides.code: start for slides, start in zip(sets, starts, strict=False)}

    now = places(clues)
    return {
        code
        for then in earlier
        for code, at in places(then.sets).items()
        if now.get(code, at) != at
    }


def _labelled(slides: SlideSet, group: Group, params: ShareParams) -> SlideSet:
    labels = group.name, () if params.hunt else group.holders
    if (slides.title, slides.names) == labels:
        return slides
    return replace(slides, title=labels[0], names=labels[1])


def _notes(sets: Sequence[SlideSet]) -> tuple[str, ...]:
    """Each names its groups, unless it is for all of them."""
    notes = []
    for note in dict.fromkeys(note for slides in sets for note in slides.notes):
        groups = [s.title or str(number) for number, s in enumerate(sets, 1) if note in s.notes]
        whose = f"Group{'s' * (len(groups) > 1)} {listed(groups, separator=', ')}: "
        notes.append(note if len(groups) == len(sets) else whose + note)
    for seat in (name for slides in sets for name in slides.names if SHARED in name):
        notes.append(f"{seat.replace(SHARED, ' and ')} have copies of one slide, so count as one.")
    for slides in sets:
        if slides.holders - slides.names.count(VACANT) < slides.needed:
            notes.append(f"Group {slides.title} has too few holders left to show its secret.")
    return tuple(notes)


def _with_dictionary(params: ShareParams) -> tuple[ShareParams, "Learned | None"]:
    if params.scheme != "parts" or not params.dictionary:
        return params, None
    from glyphstudio.dictionaries.learned import Learned

    known = Learned.open(params.dictionary)
    if (own := known.glyphs.drawing) and params.pieces == "atoms" and not params.font:
        params = params.replace(font=own.font, face=own.face, axes=own.axes)
    return params, known


def _check_room(plans: Sequence[Plan], pages: Mapping[int, int]) -> None:
    count = sum(plan.holders * pages[number] for number, plan in enumerate(plans))
    most = min(MOST_SLIDES, MOST_CELLS // math.prod(plans[0].shape + plans[0].block))
    if count > most:
        raise UserError(
            f"That would be {count:,} slides, over the limit of {most:,}. "
            "Choose a shorter message, or fewer holders or groups."
        )
