"""The dependencies can be installed from wheels alone on each system, as the package index has them today."""

import ast
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
SYSTEMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin", "aarch64-manylinux_2_28"]
# The last numba for Intel Macs has no wheel for a later Python.
NEWEST_PYTHONS = {"x86_64-apple-darwin": "3.13"}


@pytest.fixture(scope="module")
def resolve(tmp_path_factory):
    """A function that runs uv on the index that pip uses, and installs nothing."""
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    pip = {
        key: ast.literal_eval(value) for key, value in (line.split("=", 1) for line in listed.splitlines())
    }
    env = os.environ | {"UV_CACHE_DIR": str(tmp_path_factory.mktemp("uv")), "UV_HTTP_RETRIES": "0"}
    for section in "global", "install", ":env:":
        if pip.get(f"{section}.no-index", "").lower() in ("1", "true", "yes", "on"):
            pytest.skip("pip is set to use no package index")
        for option, variable in ("index-url", "UV_DEFAULT_INDEX"), ("cert", "SSL_CERT_FILE"):
            if value := pip.get(f"{section}.{option}"):
                env[variable] = value

    def run(requirements, *options):
        command = [find_uv_bin(), "pip", "compile", "-", "--no-config", "--python", sys.executable, *options]
        return subprocess.run(command, input="\n".join(requirements), env=env, capture_output=True, text=True)

    if (probe := run(["numba"], "--no-deps", "--only-binary=:all:")).returncode:
        pytest.skip(f"no package index answers: {probe.stderr.strip()}")
    return run


def project():
    return tomllib.loads(PROJECT.read_text("utf-8"))["project"]


def pythons():
    allowed = SpecifierSet(project()["requires-python"])
    return list(allowed.filter(f"3.{minor}" for minor in range(100)))


def test_make_allows_the_same_pythons():
    assert f"needs Python {pythons()[0]} to {pythons()[-1]}." in PROJECT.with_name("Makefile").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("age", ["oldest", "newest"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_versions_that_an_installer_picks_have_wheels(resolve, system, age):
    version = pythons()[0] if age == "oldest" else NEWEST_PYTHONS.get(system, pythons()[-1])
    wheels_only = "--only-binary=:all:", "--python-version", version
    # Asked for wheels only, uv would step back to an older version. An installer takes the newest, and
    # then tries to build it. So the newest versions are chosen first, as a system with every wheel has them.
    machine, _, rest = system.partition("-")
    markers = {
        "sys_platform": "darwin" if "darwin" in rest else "win32" if "windows" in rest else "linux",
        "platform_machine": machine,
    }
    wanted = [Requirement(line) for line in project()["dependencies"]]
    here = [
        f"{each.name}{each.specifier}" for each in wanted if not each.marker or each.marker.evaluate(markers)
    ]
    newest = resolve(here, *wheels_only, "--no-annotate", "--no-header")
    assert newest.returncode == 0, newest.stderr
    wheels = resolve([newest.stdout], *wheels_only, "--python-platform", system)
    assert wheels.returncode == 0, wheels.stderr
