"""Installed outside the checkout, Unroll gives the whole digit story."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    # From a copy, since building leaves files behind in the source.
    litter = shutil.ignore_patterns(".*", "node_modules", "dist", "build", "screenshots", "tests")
    shutil.copytree(ROOT, folder / "source", ignore=litter)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, folder / "source")
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_new_build_export_and_check(tmp_path, source):
    environment = tmp_path / "environment"
    venv.create(environment)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        environment,
        "install",
        "--no-deps",
        source(tmp_path),
    )
    (packages,) = {path.resolve() for path in environment.glob("[Ll]ib*/**/site-packages")}
    assert {path.name.partition("-")[0] for path in packages.iterdir()} == {"digitnet", "unroll"}
    # Borrows the dependencies. The checkout's own link is a .pth file, which this does not follow.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    project = tmp_path / "Ma leçon"
    run(scripts / "unroll", "new", project, "--example", "digits", cwd=tmp_path)
    command, page = ("build", "dist/index.html") if source is wheel else ("export", "story.html")
    run(scripts / "unroll", command, cwd=project)
    steps = sum(path.read_text("utf-8").count("::: step") for path in ROOT.glob("content/*/*.md"))
    assert len(re.findall("<section id=", (project / page).read_text("utf-8"))) == steps > 40
    if source is wheel:  # It is slow, and the two installations hold the same files.
        # Every example runs in Python. The story's own tests draw other digits in the browser.
        assert "Faults: 0." in run(scripts / "unroll", "check", "--only", "default", cwd=project)
