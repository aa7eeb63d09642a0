"""Moves functions and data out of a WebAssembly module, into parts that are linked when called.

The *core* keeps the module's imports, exports, memory and function pointers, so nothing that links
to it can tell. A function that has left is a stub there, which has its part linked and then calls
it through a table, *the links*. `scripts/worker/native_parts.js` does the linking.
"""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from unroll.runtime.patches.parts import module as m
from unroll.runtime.patches.parts.instructions import CALL, GET_GLOBAL, SET_GLOBAL
from unroll.runtime.patches.parts.module import Export, Import, Module, as_list, constant
from unroll.runtime.patches.wasm import as_number, sized

_OURS = b"unroll:"  # Begins the names that only the core and its parts use.
_I32, _FUNCTION_REFERENCE = b"\x7f", b"\x70"
_NO_LOCALS, _GET_LOCAL, _CALL_INDIRECT, _END = b"\0", b"\x20", b"\x11", b"\x0b"
_IF_ZERO = b"\x45\x04\x40"
_DATA = re.compile(rb"[^\0]+(?:\0{1,255}[^\0]+)*")  # Fewer, longer segments compress better.


@dataclass
class Part:
    functions: set[int] = field(default_factory=set)
    data: Sequence[range] = ()
    """Addresses that nothing reads until one of `functions` has been called."""


def split(
    module: Module, core: Set[int], parts: Mapping[str, Part]
) -> tuple[bytes, dict[str, bytes]]:
    """Functions that are in neither are dropped, and so is the data of a part with no functions."""
    splitter = _Splitter(module, core, parts)
    return splitter.core(), {name: splitter.part(name) for name in splitter.parts}


class _Splitter:
    def __init__(self, module: Module, core: Set[int], parts: Mapping[str, Part]) -> None:
        self.module, self.parts = (
            module,
            {name: part for name, part in parts.items() if part.functions},
        )
        self.data_in_parts = [span for part in parts.values() for span in part.data]
        self.imported = len(module.imported(m.FUNCTION))
        self.memory = module.memory() if self.data_in_parts else bytearray()
        self.links_table = len(module.imported(m.TABLE)) + len(module.own[m.TABLE])
        self.first_own_global = len(module.imported(m.GLOBAL))

        # Parts reach one another through the core's stubs, too.
        for_parts = {
            index
            for part in parts.values()
            for index in module.called_by(part.functions) - part.functions
            if index in module.code
        }
        named = {*module.pointed_to, *module.exported_functions().values()}
        wanted = for_parts | named | module.called_by(core)
        self.stubs = {name: sorted(part.functions & wanted) for name, part in self.parts.items()}
        stubs = [index for each in self.stubs.values() for index in each]
        self.whole = sorted(core)
        self.in_core = [*self.whole, *stubs]
        self.for_parts = sorted(for_parts)
        """The links hold these functions of the core, and then those that each part brings."""
        self.link_of_stub = _numbered(stubs, len(for_parts))

    def core(self) -> bytes:
        module = self.module
        # Each part has one more import, which links it, and a function that does so once.
        linkers = [
            Import(_OURS, name.encode(), m.FUNCTION, self._new_type(0)) for name in self.parts
        ]
        numbers = _numbered(self.in_core, self.imported + len(linkers))
        numbers |= _numbered(range(self.imported), 0)
        code = {index: self._body(index, numbers) for index in self.whole}
        first_flag = self.first_own_global + len(module.own[m.GLOBAL])
        guards = []
        for place, stubs in enumerate(self.stubs.values()):
            guards.append(_guard(first_flag + place, self.imported + place))
            guard = len(numbers) + len(linkers) + place
            code |= {index: self._stub(index, guard) for index in stubs}

        exports = [
            each._replace(target=numbers[each.target]) if each.kind == m.FUNCTION else each
            for each in module.exports
        ]
        shared = self._shared(set().union(*(part.functions for part in self.parts.values())))
        exports += [Export(each.name, each.kind, index) for (_, index), each in shared.items()]
        pointers = module.first_pointer + _indices([numbers[each] for each in module.pointed_to])
        sections = module.sections | {
            m.TYPES: as_list(map(_type, [*module.types, (b"", b""), (_I32, _I32)])),
            m.IMPORTS: as_list(each.encoded() for each in [*module.imports, *linkers]),
            m.FUNCTIONS: as_list([*self._types(self.in_core), *[self._new_type(1)] * len(guards)]),
            m.TABLES: as_list([*module.own[m.TABLE], self._links_size()]),
            m.GLOBALS: as_list([*module.own[m.GLOBAL], *[_I32 + b"\1\x41\0" + _END] * len(guards)]),
            m.EXPORTS: as_list(each.encoded() for each in exports),
            m.ELEMENTS: as_list([pointers, self._links(0, [numbers[i] for i in self.for_parts])]),
            m.CODE: as_list(map(sized, [*code.values(), *guards])),
        }
        if module.start:
            sections[m.START] = as_number(numbers[module.start[0]])
        if self.memory:
            left = self.memory.copy()
            for span in self.data_in_parts:
                left[span.start : span.stop] = bytes(len(span))
            sections[m.DATA] = m.data_section({run.start(): run[0] for run in _DATA.finditer(left)})
        return m.assembled(sections)

    def part(self, name: str) -> bytes:
        module, part, stubs = self.module, self.parts[name], self.stubs[name]
        own, others = (
            sorted(part.functions),
            sorted(module.called_by(part.functions) - part.functions),
        )
        link_of = _numbered(self.for_parts, 0)
        originals = module.imported(m.FUNCTION)
        imports = [
            originals[index]
            if index < self.imported
            else Import(_OURS, b"%d" % link_of[index], m.FUNCTION, *self._types([index]))
            for index in others
        ]
        shared = self._shared(part.functions)
        imports += [each for each in module.imports if each.kind != m.FUNCTION]
        imports += shared.values()
        numbers = _numbered([*others, *own], 0)
        used = [index for kind, index in shared if kind == m.GLOBAL]
        globals_ = _numbered(used, self.first_own_global)
        links = self._links(self.link_of_stub[stubs[0]], [numbers[index] for index in stubs])
        data = {span.start: bytes(self.memory[span.start : span.stop]) for span in part.data}
        sections = {
            m.TYPES: module.sections[m.TYPES],
            m.IMPORTS: as_list(each.encoded() for each in imports),
            m.FUNCTIONS: as_list(self._types(own)),
            m.ELEMENTS: as_list([links]),
            m.CODE: as_list(sized(self._body(index, numbers, globals_)) for index in own),
            m.DATA: m.data_section(data),
        }
        return m.assembled(sections)

    def _shared(self, functions: Set[int]) -> dict[tuple[int, int], Import]:
        """What those functions need of the core, apart from functions, by kind and number."""
        module = self.module
        mentions = (each for index in functions for each in module.mentions[index])
        used = {each.target for each in mentions if each.instruction != CALL}
        shared = {}
        for kind, own in module.own.items():
            listed = [*own, self._links_size()] if kind == m.TABLE else own
            for index, details in enumerate(listed, start=len(module.imported(kind))):
                is_links = (kind, index) == (m.TABLE, self.links_table)
                name = _OURS + (b"links" if is_links else b"%d.%d" % (kind, index))
                if kind != m.GLOBAL:
                    shared[kind, index] = Import(_OURS, name, kind, details)
                elif index in used:
                    shared[kind, index] = Import(_OURS, name, kind, details[:2])  # Not its value.
        return shared

    def _body(
        self, index: int, functions: Mapping[int, int], globals_: Mapping[int, int] = {}
    ) -> bytes:
        code, pieces, done = self.module.code[index], [], 0
        for instruction, target, start, end in self.module.mentions[index]:
            number = functions[target] if instruction == CALL else globals_.get(target, target)
            pieces += [code[done:start], as_number(number)]
            done = end
        return b"".join([*pieces, code[done:]])

    def _stub(self, index: int, guard: int) -> bytes:
        kind = self.module.type_of[index]
        parameters = range(len(self.module.types[kind][0]))
        return b"".join(
            [
                _NO_LOCALS,
                *(_GET_LOCAL + as_number(parameter) for parameter in parameters),
                constant(self.link_of_stub[index]) + bytes([CALL]) + as_number(guard),
                _CALL_INDIRECT + as_number(kind) + as_number(self.links_table) + _END,
            ]
        )

    def _types(self, functions: Sequence[int]) -> list[bytes]:
        return [as_number(self.module.type_of[index]) for index in functions]

    def _new_type(self, place: int) -> bytes:
        return as_number(len(self.module.types) + place)

    def _links_size(self) -> bytes:
        size = as_number(len(self.for_parts) + len(self.link_of_stub))
        return _FUNCTION_REFERENCE + b"\1" + size + size

    def _links(self, first: int, functions: Sequence[int]) -> bytes:
        """An element segment that puts these in the links, as its module is instantiated."""
        where = as_number(self.links_table) + constant(first) + _END
        return b"\2" + where + b"\0" + _indices(functions)


def _guard(flag: int, linker: int) -> bytes:
    """`(link) => { if (!flag) { linker(); flag = 1 } return link }`"""
    get, put = (bytes([each]) + as_number(flag) for each in (GET_GLOBAL, SET_GLOBAL))
    once = bytes([CALL]) + as_number(linker) + constant(1) + put
    return _NO_LOCALS + get + _IF_ZERO + once + _END + _GET_LOCAL + b"\0" + _END


def _numbered(indices: Sequence[int], first: int) -> dict[int, int]:
    return {index: number for number, index in enumerate(indices, start=first)}


def _indices(numbers: Sequence[int]) -> bytes:
    return as_list(map(as_number, numbers))


def _type(kind: tuple[bytes, bytes]) -> bytes:
    return b"\x60" + sized(kind[0]) + sized(kind[1])
