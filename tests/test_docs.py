"""The examples in the docs are run, in order and in an empty folder, and must print what the page shows.

A `pycon` block is a doctest. In a `console` block, each line that starts with `$ ` is a shell command, and
the lines after it are its standard output and error, where `...` stands for any text.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import need

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```\w*\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
    report = []
    result = doctest.DocTestRunner(optionflags=OPTIONS).run(test, out=report.append, clear_globs=False)
    assert not result.failed, "".join(report)
    names.update(test.globs)
    return result.attempted


def check_console(block):
    commands = COMMAND.findall(block)
    for command, shown in commands:
        need("sh")
        printed = subprocess.run(
            ["sh", "-c", f'gliderbox() {{ {shlex.quote(sys.executable)} -u -m game "$@"; }}; {command}'],
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(shown, printed, OPTIONS), f"$ {command}\n{printed}"
    return len(commands)


@pytest.mark.parametrize("page", ["formats.md", "objects.md", "rules.md", "scripting.md"])
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text("utf-8")
    names = {}
    checked = sum(
        check_console(block) if block.startswith("$ ") else check_python(block, names, page)
        for block in BLOCK.findall(text)
    )
    assert checked == len(re.findall(r"^(?:>>>|\$) ", text, re.MULTILINE)) > 0
