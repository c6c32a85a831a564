"""The source's shape: no import cycles, and no two files with one name."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import cutline

SOURCE = Path(cutline.__file__).parent
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported(path):
    """Wherever the import stands: at the top, in a function, or for type checkers alone."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            inner = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def test_no_file_imports_itself_by_any_route():
    graph = {name: set(imported(path)) & MODULES.keys() for name, path in MODULES.items()}
    assert "cutline.dispatch" in graph["cutline.api"]
    assert len([*TopologicalSorter(graph).static_order()]) == len(MODULES)


def test_each_file_has_its_own_name():
    names = Counter(path.name for path in MODULES.values() if path.name != "__init__.py")
    assert [name for name, times in names.items() if times > 1] == []
