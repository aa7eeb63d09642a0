"""A drawing of a nerve cell."""

import numpy as np
from numpy.typing import NDArray

from content.neuron.branching import scatter, tree
from content.neuron.outlines import Points, blob, limb
from unroll import Mark, marks, value

SOMA = 50 + 22j
AXON_END = 89 + 24j


def _axon_course(along: NDArray[np.float64]) -> Points:
    start = SOMA + 3
    course = start + (AXON_END - start) * along + 1.3j * np.sin(2 * np.pi * along)
    return np.asarray(course, dtype=np.complex128)


@value
def cell_outlines() -> list[str]:
    """The dendrites, the soma, the axon, and the fatty sleeves that insulate the axon."""
    field = scatter(30.5 + 22j, width=60, height=43, count=520, seed=3)
    dendrites = tree(SOMA, field[(field.real < SOMA.real) | (abs(field.imag - SOMA.imag) > 5)])

    turns = np.exp(np.linspace(0, 2j * np.pi, 10, endpoint=False))
    soma = blob(SOMA + turns * np.array([6.2, 3, 3.7, 3.9, 3.7, 4.2, 3.7, 3.9, 3.7, 3]))

    fibre = limb(_axon_course(np.linspace(0, 1.03, 16)), 0.28 + 1.3 * np.exp(-np.arange(16.0)))
    endings = tree(AXON_END, scatter(95 + 24j, width=9, height=18, count=24, seed=5), tips=0.42)

    along = np.array([0, 0.002, 0.02, 0.075, 0.13, 0.148, 0.15])
    radii = np.array([0.3, 0.7, 0.95, 1, 0.95, 0.7, 0.3])
    sleeves = (limb(_axon_course(start + along), radii) for start in np.arange(1, 6) * 0.162)
    return [dendrites, soma, fibre + endings, "".join(sleeves)]


def _spike_train() -> str:
    spike = "q.5 0 .6-1l.25-4.2.3 5.8q.2-.6 1.1-.6"
    return "M63 17.5" + "".join(f"H{x}{spike}" for x in (65, 67.5, 70, 76, 81)) + "H86"


@value
def drawn_cell(cell_outlines: list[str], cell_tones: list[marks.Tone]) -> Mark:
    dendrites, soma, axon, sleeves = cell_outlines
    dendrite_tone, soma_tone, axon_tone = cell_tones
    return marks.canvas(
        marks.part("Dendrites", marks.path(dendrites, tone=None, fill=dendrite_tone)),
        marks.part(
            "Axon",
            marks.path(axon, tone=None, fill=axon_tone),
            marks.path(sleeves, tone=axon_tone, fill="faint", width=1.2),
            marks.path(_spike_train(), tone=axon_tone, width=1.2),
            marks.label(74.5, 12, "spikes", side="above", tone="muted"),
        ),
        marks.part(
            "Soma",
            marks.path(soma, tone=None, fill=soma_tone),
            marks.circle(SOMA.real - 0.2, SOMA.imag, 1.6, tone=None, fill="paper", opacity=0.45),
        ),
        size=(100, 44),
    )
