"""Read the files that stand in for a reader's own: an `Upload`'s default, and an example's."""

from os import PathLike
from pathlib import Path

from unroll.live.checks import Example
from unroll.live.graph import Graph
from unroll.live.own import Document, Upload
from unroll.source.location import without_location
from unroll.source.python.blame import place_of
from unroll.source.site import Site


def load_samples(site: Site, graph: Graph) -> dict[str, Path]:
    """Gives the path of each default, which is published. An example's file is not."""
    paths, definitions = {}, graph.definitions
    for name, each in definitions.items():
        if isinstance(each, Upload) and each.path:
            paths[name] = site.find(each.path, place_of(each))
            if paths[name].stat().st_size > each.most_bytes:
                cause = f"'{each.path}' is over the readers' limit of {each.limit}"
                raise place_of(each).error(f"{cause}; raise megabytes, or use a smaller sample")
            each.take_sample(without_location(paths[name].read_bytes()))
            graph.set(name, each.default)
        for input, given in each.inputs.items() if isinstance(each, Example) else ():
            if isinstance(definitions.get(input), Upload) and isinstance(given, str | PathLike):
                assert isinstance(each, Example)
                path = site.find(given, place_of(each))
                each.inputs[input] = Document(path.name, path.read_bytes())
    return paths
