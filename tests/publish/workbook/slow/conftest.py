from tests.browsers import browser, outside, page  # noqa: F401
