"""Names for the kinds of array that pass between stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

# Once glibc has seen a block this large freed, it keeps smaller ones for reuse. Otherwise it hands
# each batch's arrays back to the system, and fetching their pages again costs more than the work.
np.empty(30 * 2**20, np.uint8)
