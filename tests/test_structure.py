"""The shape of the source, as far as import-linter does not check it."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "game"


def test_no_public_class_name_stands_twice():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(path.relative_to(SOURCE)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("layer", ["cli", "ui", "play", "formats", "life", "common"])
def test_at_most_eight_modules_are_loose_in_a_layer(layer):
    loose = [path.name for path in (SOURCE / layer).glob("[!_]*.py")]
    assert 0 < len(loose) <= 8, loose
