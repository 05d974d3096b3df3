"""Dealing a set of slides to each group.

A group keeps the slides that it has for as long as its own secret and scheme stay as they are.
Any other is dealt afresh, so no two secrets ever share a pad, and no two groups a set.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from glyphstudio.compute.sharing.slides import SlideSet, fresh_code
from glyphstudio.errors import UserError, listed
from glyphstudio.inputs import stamp
from glyphstudio.progress import Report, silent, span, split_report
from glyphstudio.sharing.plan import Plan, Secret
from glyphstudio.sharing.schemes import SCHEMES, page_count, plan_for
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

MOST_SLIDES, MOST_CELLS = 2000, 10**9
"""Over all holders, pages and groups."""

_LOOK = {"font", "face", "axes", "language", "weight", "tone", "crop", "brightness"}
"""The settings that decide how a secret or a cover is drawn."""


def deal_shares(
    params: ShareParams, earlier: Sequence[Shares] = (), report: Report = silent
) -> Shares:
    """`earlier` are the deals whose sets may be taken over, the likeliest first."""
    plan, texts = _plan(params), params.messages()
    params, scheme = plan.params, _scheme(plan.params)
    files = {name: stamp(name).contents for name in params.files_named() if name != params.image}
    earlier = [
        shares
        for shares in earlier
        if _scheme(shares.params) == scheme
        and all(now in ("", shares.files.get(name, now)) for name, now in files.items())
    ]
    sets: dict[int, SlideSet] = {}
    if not params.image:  # the same words need not even be drawn again
        alike = [s for s in earlier if not s.params.image and _look(s.params) == _look(params)]
        _take_over(sets, dict(enumerate(texts)), alike, lambda s: s.params.messages(), params)

    new = {group: text for group, text in enumerate(texts) if group not in sets}
    secrets: dict[str, Secret] = {}
    for group, text in new.items():
        try:
            secrets[text] = (
                secrets[text] if text in secrets else plan.secret(text, span(report, 0, 0))
            )
        except UserError as error:
            raise UserError(
                f"Group {group + 1}: {error}" if len(set(texts)) > 1 else error
            ) from None
    pages = [*(s.pages for s in sets.values()), *(page_count(secrets[t]) for t in new.values())]
    _check_room(plan, sum(pages))
    fresh, first = dict[int, SlideSet](), dict[str, SlideSet]()
    for (group, text), step in zip(new.items(), split_report(report, *[1] * len(new)), strict=True):
        if text in first and plan.design is None:  # pieces hold no randomness: only the code is new
            fresh[group] = replace(first[text], code=fresh_code())
        else:
            fresh[group] = first[text] = SCHEMES[params.scheme].deal(plan, secrets[text], step)

    drawn = {group: slides.secret_digest for group, slides in fresh.items()}
    _take_over(sets, drawn, earlier, lambda s: [each.secret_digest for each in s.sets], params)
    dealt = tuple(sets.get(group) or fresh[group] for group in range(len(texts)))
    return Shares(
        params, dealt, _notes(dealt), files={name: now for name, now in files.items() if now}
    )


def _notes(sets: Sequence[SlideSet]) -> tuple[str, ...]:
    """Each names its groups, unless it is for all of them."""
    notes = []
    for note in dict.fromkeys(note for slides in sets for note in slides.notes):
        groups = [str(group) for group, slides in enumerate(sets, 1) if note in slides.notes]
        whose = f"Group{'s' * (len(groups) > 1)} {listed(groups, separator=', ')}: "
        notes.append(note if len(groups) == len(sets) else whose + note)
    return tuple(notes)


def _take_over(
    sets: dict[int, SlideSet],
    wanted: Mapping[int, Hashable],
    earlier: Iterable[Shares],
    secrets_of: Callable[[Shares], Sequence[Hashable]],
    params: ShareParams,
) -> None:
    """Add to `sets` an earlier set for each group whose `wanted` secret has one: the one that it
    had under its own number or else, since groups may have moved up or down, any that is free."""
    taken = {*params.retired, *(slides.code for slides in sets.values())}
    held = [(shares.sets, secrets_of(shares)) for shares in earlier]
    for moved in (False, True):
        for old_sets, secrets in held:
            for group in sorted(wanted.keys() - sets.keys()):
                for old in range(len(secrets))[slice(None) if moved else slice(group, group + 1)]:
                    if secrets[old] == wanted[group] and old_sets[old].code not in taken:
                        sets[group] = old_sets[old]
                        taken.add(old_sets[old].code)
                        break


def _scheme(params: ShareParams) -> object:
    """All that decides a set's slides, apart from the pixels of its secret."""
    others = {"message", "image", "qr", "groups", "retired", "cell", "tolerance", "rule", *_LOOK}
    covers = _look(params) if params.scheme == "disguised" else None
    plan = plan_for(used := params.in_use())
    return (
        used.model_dump(exclude=others),
        plan.cell,
        plan.band,
        plan.design and plan.design.rule,
        covers,
    )


def _look(params: ShareParams) -> object:
    return params.in_use().model_dump(include=_LOOK), params.qr is None


def _plan(params: ShareParams) -> Plan:
    if params.scheme != "parts" or not params.dictionary:
        return plan_for(params)
    from glyphstudio.dictionaries.learned import Learned

    known = Learned.open(params.dictionary)
    if (own := known.glyphs.drawing) and params.pieces == "atoms" and not params.font:
        params = params.replace(font=own.font, face=own.face, axes=own.axes)
    return replace(plan_for(params), known=known)


def _check_room(plan: Plan, pages: int) -> None:
    count = (len(plan.design.rule.names) if plan.design else plan.params.holders) * pages
    most = min(MOST_SLIDES, MOST_CELLS // math.prod(plan.shape + plan.block))
    if count > most:
        raise UserError(
            f"That would be {count:,} slides, over the limit of {most:,}. "
            "Choose a shorter message, or fewer holders or groups."
        )
