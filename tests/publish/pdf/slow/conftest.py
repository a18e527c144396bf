"""Fixtures for the tests that read the PDF."""

import shutil

import pytest

from tests.paths import ROOT


@pytest.fixture(scope="session")
def build():
    return ROOT / "_build"


@pytest.fixture(scope="session")
def pdf(build):
    if not shutil.which("pdftotext"):
        pytest.exit("These tests need pdftotext. Install poppler-utils.")
    if not (build / "latex/pca.pdf").exists():
        pytest.fail("The PDF has not been built. Run `make pdf` first.")
    return build / "latex/pca.pdf"


@pytest.fixture(scope="session")
def solutions(pdf):
    return pdf.with_name("pca-solutions.pdf")


@pytest.fixture(params=["pdf", "solutions"])
def volume(request):
    return request.getfixturevalue(request.param)
