// Replaces each .py file in a folder with its .pyc, made by the Python that will run it.
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [home, folder] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
// With a fixed seed, the same source gives the same build.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

# Level 2 drops docstrings and asserts, which makes numpy and the standard library smaller.
for path in sorted(Path("/work").rglob("*.py")):
    name = path.relative_to("/work")
    compile(
        str(path),
        str(path.with_suffix(".pyc")),
        str(name),
        doraise=True,
        optimize=0 if name.parts[0] == "app" else 2,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    path.unlink()
`);
