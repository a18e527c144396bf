import nbval.kernel
import pytest

from toolbox.garbage import collect_rarely
from toolbox.kernels import PrivateKernel

collect_rarely()
nbval.kernel.KernelManager = PrivateKernel  # nbval has no setting for this


@pytest.fixture(scope="session")
def labels():
    # The library's own tests also run where the book's tools are not installed.
    from publish.source.labels import find_labels
    from publish.source.pages import read_pages

    return find_labels(read_pages())
