import os
import subprocess
import sys

SCRIPT = """
import numpy, threadpoolctl
from glyphstudio.compute.threads import one_blas_thread
with one_blas_thread():
    pass
import scipy.linalg
with one_blas_thread():
    print({blas["num_threads"] for blas in threadpoolctl.threadpool_info()})
"""


def test_a_blas_that_loads_later_is_limited_too():
    env = os.environ | {"OPENBLAS_NUM_THREADS": "2", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], env=env).strip() == b"{1}"
