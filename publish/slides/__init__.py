"""The lectures, as decks for jupyterlab-rise."""
