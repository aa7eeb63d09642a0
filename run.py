"""Set up a private environment, then serve the story or run every check.

python run.py serve [--port PORT]
python run.py lint
python run.py test [PYTEST OPTIONS]
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path) -> None:
    status = subprocess.call(command, cwd=ROOT)
    if status:
        sys.exit(status)


def install_once(name: str, manifest: str, *command: str | Path) -> None:
    """Run an install command, unless it has already run for this version of the manifest."""
    stamp = ENVIRONMENT / f"{name}.installed"
    wanted = (ROOT / manifest).read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print(f"Installing {name}...", flush=True)
        run(*command)
        stamp.write_bytes(wanted)


def install_project(name: str, requirement: str) -> None:
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install_once(name, "pyproject.toml", PYTHON, "-m", "pip", "install", "-q", "-e", requirement)


def serve(options: list[str]) -> None:
    install_project("unroll", ".")
    run(PYTHON, "-m", "unroll", "serve", *options)


def lint(_options: list[str]) -> None:
    npm = shutil.which("npm") or sys.exit("The checks need Node 20 or later: https://nodejs.org")
    install_project("test-tools", ".[dev]")
    install_once("linter", "package.json", npm, "install", "--no-audit", "--no-fund")
    # The first build fills the cache that the tests share, so it runs beside the linters.
    with subprocess.Popen([PYTHON, "-m", "unroll", "build"], cwd=ROOT) as build:
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy")
        run(npm, "run", "--silent", "lint")
    if build.returncode:
        sys.exit(build.returncode)


def test(options: list[str]) -> None:
    lint([])
    run("node", "--test", *(ROOT / "tests/scripts").glob("*.test.js"))
    run(PYTHON, "-m", "tools.browser")
    # Two processes with a BLAS thread pool each would only get in one another's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    run(PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder", *options)


if __name__ == "__main__":
    commands = {"serve": serve, "lint": lint, "test": test}
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Unroll needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    try:
        commands[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
