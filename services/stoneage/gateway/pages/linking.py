"""Joins the client's ES modules into one script, and one more for each `import()`.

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
_IMPORT_LATER = re.compile(r'\bimport\("(\.[^"]+)"\)')
_UNSUPPORTED = re.compile(
    r'^(?:import|export|await)\b.*|\bimport(?:\((?!"\.[^"]+"\))|\.meta).*', re.MULTILINE
)


class LinkError(Exception):
    """A module has a form that cannot be linked."""


def link(entry: str, read: Callable[[str], str]) -> dict[str, str]:
    """The scripts by name, the entry's first. `read` gives the source of a module by its path.

    A script that is loaded later takes what it shares with the entry's from that one.
    """
    linker = _Linker(read)
    linker.add(entry)
    scripts, shared = {entry: linker.take_script()}, ", ".join(linker.close_first_script())
    if linker.later:
        scripts[entry] += f"export {{ {shared} }};\n"
    for path in linker.later:
        exports = linker.add(path)
        scripts[_script_name(path)] = (
            f'import {{ {shared} }} from "./{entry}";\n{linker.take_script()}'
            f"export const {{ {', '.join(linker.constants[path])} }} = {exports};\n"
        )
    return scripts


def without_comments(source: str) -> str:
    """JavaScript or CSS without its indentation, and without the comments that start a line."""
    lines = (line.strip() for line in _COMMENT_LINES.sub("", source).split("\n"))
    return "\n".join(filter(None, lines))


def _script_name(path: str) -> str:
    return path.replace("/", "-")


def _resolved(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))


class _Linker:
    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self._names: dict[str, str] = {}
        self.constants: dict[str, list[str]] = {}
        # The module of each `export let`. Such a variable changes after it has been imported, so
        # it is declared outside the functions.
        self._variables: dict[str, str] = {}
        # The modules that `import()` names.
        self.later: list[str] = []
        # The lines of the script that is being linked, and the modules in it.
        self._declarations: list[str] = []
        self._functions: list[str] = []
        self._in_this_script: set[str] = set()
        self._in_first_script: set[str] = set()

    def take_script(self) -> str:
        script = "\n".join([*self._declarations, *self._functions, ""])
        self._declarations, self._functions, self._in_this_script = [], [], set()
        return script

    def close_first_script(self) -> list[str]:
        """Gives the names that later scripts may use."""
        self._in_first_script = set(self._names)
        return [*self._names.values(), *self._variables]

    def add(self, path: str) -> str:
        """Adds a module after those that it imports, and gives the name of its exports."""
        if path in self._in_this_script or path in self._in_first_script:
            return self._names[path]
        if path in self._names:
            raise LinkError(f"{path} would be in two of the scripts that are loaded later.")
        name = self._names[path] = f"${len(self._names)}"
        self._in_this_script.add(path)
        code = _COMMENT_LINES.sub("", self._read(path))
        exported = " ".join(found[2] for found in _EXPORT.finditer(code))
        self.constants[path] = re.findall(r"\w+", exported)
        code = _IMPORT.sub(lambda found: self._import(path, found), code)
        code = _EXPORT_LET.sub(lambda found: self._share(path, found[1]), code)
        code = _EXPORT.sub(r"\1 \2", code)
        if found := _UNSUPPORTED.search(code):
            raise LinkError(f"{path} has a form that cannot be linked: {found[0]}")
        if any(line.count("`") % 2 for line in code.split("\n")):
            raise LinkError(f"{path} has a template literal of several lines.")
        code = _IMPORT_LATER.sub(lambda found: self._import_later(_resolved(path, found[1])), code)
        body = f"{without_comments(code)}\nreturn {{ {', '.join(self.constants[path])} }};"
        self._functions.append(f"// {path}\nconst {name} = (function () {{\n{body}\n}})();")
        return name

    def _import(self, path: str, found: re.Match[str]) -> str:
        target = _resolved(path, found[2])
        exports = self.add(target)
        names = re.findall(r"\w+", found[1] or "")
        constants = [name for name in names if self._variables.get(name) != target]
        if not set(constants) <= set(self.constants[target]):
            raise LinkError(f"{path} imports what {target} is not seen to export: {found[0]}")
        return f"const {{ {', '.join(constants)} }} = {exports};" if constants else ""

    def _import_later(self, target: str) -> str:
        if target not in self.later:
            self.later.append(target)
        return f'import("./{_script_name(target)}")'

    def _share(self, path: str, name: str) -> str:
        if self._variables.setdefault(name, path) != path:
            raise LinkError(f"{path} and {self._variables[name]} both export the variable {name}.")
        self._declarations.append(f"let {name};")
        return name
