// node precompile.mjs FOLDER: runs precompile.py in Pyodide, with FOLDER as /work.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.argv[2]);
pyodide.runPython(pyodide.FS.readFile("/work/precompile.py", { encoding: "utf8" }));
