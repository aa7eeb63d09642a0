"""NumPy's largest native module, as a core that starts it and a part that comes later."""

from dataclasses import dataclass
from pathlib import Path

from unroll.runtime.archives import compress
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.patches.default_integer import NUMPY_CORE
from unroll.runtime.patches.parts.module import Module
from unroll.runtime.patches.parts.plan import plan_numpy
from unroll.runtime.patches.parts.splitting import split


@dataclass(frozen=True)
class SplitNumPy:
    folder: Path

    def in_place_of_whole(self) -> dict[str, bytes]:
        return {NUMPY_CORE: (self.folder / "core").read_bytes()}

    def compressed_part(self) -> bytes:
        return (self.folder / "part").read_bytes()


def split_numpy(library: Library) -> SplitNumPy:
    def write(folder: Path) -> None:
        module = Module(library.files()[NUMPY_CORE])
        core, parts = split(module, *plan_numpy(module))
        (folder / "core").write_bytes(core)
        (folder / "part").write_bytes(compress(parts["numpy"]))

    return SplitNumPy(cached_step("numpy-core", {}, write))
