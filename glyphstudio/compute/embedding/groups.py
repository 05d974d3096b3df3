"""Shape groups: labels that share a body, such as ب, پ and ت."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.embedding.neighbours import nearest
from glyphstudio.compute.labels import numbered

SHAPE_GROUPS = (
    *("اآ", "بپتٹث", "جچحخ", "دڈذ", "رڑزژ", "سش", "صض", "طظ", "عغ", "فق", "کگ", "نں"),
    *("กถภ", "ขฃชซ", "คฅดตศ", "ฆม", "ฌญณฒ", "ฎฏ", "ฑทห", "บปษ", "ผฝพฟฬ", "ลส", "อฮ", "ธรฐ"),
    *("ᨠᨱᨲ", "ᨡᨯ", "ᨢᨤᨪᨺᨼ", "ᨣᨵᨷᨾᩅ", "ᨦᨧᨩᨳ", "ᨨᨫ", "ᨭᨰᨴᨹ", "ᨮᩊ", "ᨸᩀ", "ᨻᩆ", "ᨽᨿᩇᩈᩋ", "ᩂᩄ", "ᩃᩉ"),
)
"""Groups of Urdu, Thai and Tai Tham letters, a line for each, all model-labelled."""
UNGROUPED = "Other"
FOUND_GROUPS = 12
MOST_CLUSTERED = 1000


def shape_groups(labels: Sequence[str], vectors: Floats) -> list[str]:
    """The name of each glyph's group.

    Sets that are mostly in these scripts take their groups. Others are cut into twelve by Ward's
    clustering of each label's mean vector, and a group is named after its most typical labels.
    """
    known = {letter: " ".join(group) for group in SHAPE_GROUPS for letter in group}
    if 2 * sum(label in known for label in labels) > len(labels):
        return [known.get(label, UNGROUPED) for label in labels]

    from scipy.cluster.hierarchy import fcluster, ward

    names, classes = numbered(labels)
    if len(names) <= FOUND_GROUPS:
        return list(labels)
    sums = np.column_stack([np.bincount(classes, column) for column in vectors.T])
    means = (sums / np.bincount(classes)[:, None]).astype(np.float32)
    sample = means[:: 1 + len(means) // MOST_CLUSTERED]
    cut = fcluster(ward(sample), FOUND_GROUPS, "maxclust")
    centres = np.array([sample[cut == group].mean(axis=0) for group in np.unique(cut)])
    group_of, distances = (column[:, 0] for column in nearest(means, centres, 1))
    typical = distances.argsort(kind="stable")
    titles = [
        " ".join(names[code] for code in typical[group_of[typical] == group][:3])
        for group in range(len(centres))
    ]
    return [titles[group] for group in group_of[classes]]
