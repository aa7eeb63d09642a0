"""A site's Python files, and which of them import which. Nothing is run here."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from glob import glob
from pathlib import Path

from unroll.errors import BuildError, Place
from unroll.live.modules import PACKAGE
from unroll.live.walking import reached
from unroll.runtime.errors import BadModule
from unroll.runtime.imports import modules_named_in
from unroll.source.copies import is_copy
from unroll.source.folders import files_in
from unroll.source.python.outline import Binding, Outline, outline_of
from unroll.source.python.page_imports import with_own_imports
from unroll.source.site import Site
from unroll.source.text_files import read_text


class SiteModules:
    """A file is named by its path inside the site, such as `pixels/figures.py`."""

    def __init__(self, site: Site, cut: Mapping[str, bytes] | None = None) -> None:
        """`cut` stands in for the files that hold baked code."""
        self._site = site
        self._sources = dict(cut or {})
        self._is_file = cache(lambda file: (site.folder / file).is_file())
        self._imports: dict[str, list[str]] = {}
        self.by_folder = {folder: self._modules_in(folder) for folder in site.folders}
        """What lies in the site's own folder, and beside each chapter."""
        self.beside_prose = [file for files in self.by_folder.values() for file in files]
        self._refuse_namesakes()

    @cached_property
    def defining(self) -> list[str]:
        """The files that may hold inputs or values, since their imports lead to Unroll."""
        # A package of the author's may make them too.
        makers = {"unroll", *(name.replace("-", "_") for name in self._site.settings.packages)}
        return [
            file
            for file in self.beside_prose
            if any(makers & self._packages_in(each) for each in self.reached_from([file]))
        ]

    def source(self, file: str) -> bytes:
        if file not in self._sources:
            path = self._site.folder / file
            read_text(self._site.own_file(path, Place(path, 1)))  # Says if it is not UTF-8.
            self._sources[file] = with_own_imports(self._site, path, path.read_bytes())
        return self._sources[file]

    def outline(self, file: str) -> Outline:
        self._named_in(file)  # Says where a syntax error is.
        return outline_of(self.source(file))

    def reached_from(self, files: Iterable[str]) -> set[str]:
        """These files, and all that importing them or calling their functions may import."""
        return reached(files, self._imported_by)

    def reached_by(self, file: str, binding: Binding) -> set[str]:
        """What just one of a file's imports leads to."""
        paths = f"{PACKAGE}/{file}".rpartition("/")[0], str(binding.imported).replace(".", "/")
        return self.reached_from(found for path in paths for found in self._files_along(path))

    def imports_unroll(self, file: str) -> bool:
        return "unroll" in self._packages_in(file)

    def _modules_in(self, folder: Path) -> list[str]:
        paths = (path for path in files_in(folder, ".py") if not is_copy(path))
        files = (path.relative_to(self._site.folder).as_posix() for path in paths)
        return [file for file in files if "pytest" not in self._packages_in(file)]

    def _refuse_namesakes(self) -> None:
        folders = {file.partition("/")[0] for file in self.beside_prose if "/" in file}
        for file in self.by_folder[self._site.folder]:
            if (name := file.removesuffix(".py")) in folders:
                cause = f"this file and the folder '{name}' are both {PACKAGE}.{name}; rename one"
                raise BuildError(cause, self._site.folder / file)

    def _packages_in(self, file: str) -> set[str]:
        return {name.partition(".")[0] for name in self._named_in(file)}

    def _named_in(self, file: str) -> frozenset[str]:
        try:
            return modules_named_in(f"{PACKAGE}/{file}", self.source(file))
        except BadModule as error:
            raise BuildError(error.cause, self._site.folder / file, error.line) from None

    def _imported_by(self, file: str) -> list[str]:
        if file not in self._imports:
            package = f"{PACKAGE}/{file}".rpartition("/")[0]
            paths = [package, *(name.replace(".", "/") for name in self._named_in(file))]
            for name in self.outline(file).computed_imports:
                paths += self._matching(
                    (package if name[:1] == "." else "") + name.replace(".", "/")
                )
            self._imports[file] = [found for path in paths for found in self._files_along(path)]
        return self._imports[file]

    def _matching(self, pattern: str) -> list[str]:
        """`content/models/*` may be any module of that folder. `content/*` says too little."""
        inside = pattern.removeprefix(f"{PACKAGE}/")
        if inside in (pattern, "*") or not inside.endswith("*"):
            return [pattern]
        found = glob(inside, root_dir=self._site.folder)  # noqa: PTH207
        return [f"{PACKAGE}/{Path(name).as_posix().removesuffix('.py')}" for name in found]

    def _files_along(self, module_path: str) -> Iterator[str]:
        """What Python runs to import `content/a/b`: each package's `__init__`, then the module."""
        package, *parts = module_path.split("/")
        for depth in range(len(parts) + 1) if package == PACKAGE else []:
            stem = "/".join(parts[:depth])
            options = (f"{stem}/__init__.py", f"{stem}.py") if stem else ("__init__.py",)
            yield from [file for file in options if self._is_file(file)][:1]
