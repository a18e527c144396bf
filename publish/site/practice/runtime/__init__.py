"""The checker as a browser runs it: Pyodide, SymPy and `pcalib.algebra`."""
