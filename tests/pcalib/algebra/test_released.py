"""What programs and slides made with the first release rely on."""

import subprocess
import sys

from pcalib.algebra import Given
from pcalib.algebra.page import Shown
from pcalib.algebra.settings import u


def test_its_slides_can_still_find_each_step():
    chain = Given().start(u).equals(1 * u).equals(u)
    assert isinstance(chain, Shown)
    html = chain._repr_html_()
    assert html.count('<div class="step">') == 3 and '<div class="verdict"' in html


def test_the_checker_runs_without_numpy_or_ipython():
    code = """
import sys, types
sys.modules["numpy"] = sys.modules["IPython"] = None
package = sys.modules["pcalib"] = types.ModuleType("pcalib")  # whose core needs NumPy
package.__path__ = [sys.argv[1]]
from pcalib.algebra import Given, gradient, positive
from pcalib.algebra.settings import u
chain = Given(positive(u.T @ u)).start(gradient(1 / (u.T @ u), u))
print(chain.equals(-2 * u / (u.T @ u) ** 2)._repr_html_())
"""
    (folder,) = sys.modules["pcalib"].__path__
    run = subprocess.run([sys.executable, "-c", code, folder], capture_output=True)
    assert b"proved for all sizes" in run.stdout, run.stderr
