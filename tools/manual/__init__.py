"""The manual: this repository's Markdown and examples, laid out as one Unroll site."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
THEME = Path(__file__).parent / "theme"
