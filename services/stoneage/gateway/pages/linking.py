"""Joins the client's ES modules into one script.

The usual bundlers need Node, and a server needs only Python. This is no parser: it reads the few
forms of `import` and `export` that the client uses, as its formatter lays them out, and refuses
any other. Each module becomes a function that runs once, in the order in which a browser would run
it, and returns its exports.
"""

import posixpath
import re
from collections.abc import Callable

_COMMENT_LINES = re.compile(r"^[ ]*(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\{([\w\s,]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|class|const) (\w+|\{[\w\s,]+\})", re.MULTILINE)
_EXPORT_LET = re.compile(r"^export let (\w+)", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export|await)\b.*|\bimport(?:\(|\.meta).*", re.MULTILINE)


class LinkError(Exception):
    """A module has a form that cannot be linked."""


def link(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives the source of a module by its path."""
    linker = _Linker(read)
    linker.add(entry)
    declarations = [f"let {name};" for name in linker.variables]
    return "\n".join([*declarations, *linker.functions, ""])


def without_comments(source: str) -> str:
    """JavaScript or CSS without its indentation, and without the comments that start a line."""
    lines = (line.strip() for line in _COMMENT_LINES.sub("", source).split("\n"))
    return "\n".join(filter(None, lines))


class _Linker:
    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self._names: dict[str, str] = {}
        self._constants: dict[str, list[str]] = {}
        self.functions: list[str] = []
        # The module of each `export let`. Such a variable changes after it has been imported, so
        # it is declared outside the functions.
        self.variables: dict[str, str] = {}

    def add(self, path: str) -> str:
        """Adds a module after those that it imports, and gives the name of its exports."""
        if path in self._names:
            return self._names[path]
        name = self._names[path] = f"${len(self._names)}"
        code = _COMMENT_LINES.sub("", self._read(path))
        exported = " ".join(found[2] for found in _EXPORT.finditer(code))
        self._constants[path] = re.findall(r"\w+", exported)
        code = _IMPORT.sub(lambda found: self._import(path, found), code)
        code = _EXPORT_LET.sub(lambda found: self._share(path, found[1]), code)
        code = _EXPORT.sub(r"\1 \2", code)
        if found := _UNSUPPORTED.search(code):
            raise LinkError(f"{path} has a form that cannot be linked: {found[0]}")
        if any(line.count("`") % 2 for line in code.split("\n")):
            raise LinkError(f"{path} has a template literal of several lines.")
        body = f"{without_comments(code)}\nreturn {{ {', '.join(self._constants[path])} }};"
        self.functions.append(f"// {path}\nconst {name} = (function () {{\n{body}\n}})();")
        return name

    def _import(self, path: str, found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
        exports = self.add(target)
        names = re.findall(r"\w+", found[1] or "")
        constants = [name for name in names if self.variables.get(name) != target]
        if not set(constants) <= set(self._constants[target]):
            raise LinkError(f"{path} imports what {target} is not seen to export: {found[0]}")
        return f"const {{ {', '.join(constants)} }} = {exports};" if constants else ""

    def _share(self, path: str, name: str) -> str:
        if self.variables.setdefault(name, path) != path:
            raise LinkError(f"{path} and {self.variables[name]} both export the variable {name}.")
        return name
