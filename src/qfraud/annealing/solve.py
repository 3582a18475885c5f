"""Minimising a QUBO on any dimod sampler."""

from dataclasses import dataclass
from typing import Any

import dimod
import numpy as np
from dwave.samplers import SimulatedAnnealingSampler

from qfraud.core.errors import QfraudError, check_count

SWEEPS = 400


@dataclass(frozen=True)
class Solution:
    """The best value that was found for each variable, and the energy there."""

    values: np.ndarray
    energy: float


def require_fit(variables: int, largest_clique: int) -> None:
    if variables > largest_clique:
        raise QfraudError(
            f"The QUBO has {variables} fully connected variables and the chip holds {largest_clique}. Use "
            "fewer rows, precision bits or learners, Leap's hybrid solver, or simulated annealing."
        )


def minimise(qubo: np.ndarray, beta_range: tuple[float, float], sampler: Any, reads: int, seed: int) -> Solution:
    """The bits with the lowest energy that the sampler finds.

    A sampler of None is simulated annealing over the inverse temperatures `beta_range`. Ocean's own
    range follows the smallest entry, which in a kernel is so tiny that most sweeps are frozen.
    """
    check_count("num_reads", reads)
    options: dict[str, Any] = {"num_reads": reads, "seed": seed}
    if sampler is None:
        sampler = SimulatedAnnealingSampler()
        options |= {"beta_range": beta_range, "num_sweeps": SWEEPS}
    if not isinstance(sampler, dimod.Sampler):
        raise QfraudError(f"sampler must be a dimod sampler or None; got {sampler!r}.")
    require_fit(len(qubo), getattr(sampler, "largest_clique_size", len(qubo)))
    # Rounding hides the last bits, which differ between machines and would change the search.
    problem = dimod.BQM(qubo.round(12), "BINARY")
    answer = sampler.sample(problem, **{k: v for k, v in options.items() if k in sampler.parameters})
    best = _in_bits(answer, problem).first
    return Solution(np.array([best.sample[variable] for variable in range(len(qubo))]), float(best.energy))


def _in_bits(answer: dimod.SampleSet, problem: dimod.BQM) -> dimod.SampleSet:
    """A sampler may answer in spins, and with the energies of a problem that it has shifted or scaled."""
    if not len(answer) or not set(problem.variables) <= set(answer.variables):
        raise QfraudError("The sampler gave no answer with a value for every variable.")
    bits = np.where(answer.record.sample > 0, 1, 0)
    samples = (bits, list(answer.variables))
    is_in_bits = np.array_equal(bits, answer.record.sample)
    # Where the sampler's energies are right they stay, as their last bits decide ties.
    if is_in_bits and np.allclose(problem.energies(samples), answer.record.energy, rtol=1e-9, atol=1e-9):
        return answer
    return dimod.SampleSet.from_samples_bqm(samples, problem)
