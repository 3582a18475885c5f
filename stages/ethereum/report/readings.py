"""The ways to read Ray. This list is fixed before any result is seen."""

from stages.ethereum.readings.plan import SWEEP_READINGS, Splits, SweepReading, Version
from stages.report.readings import Alternative, Reading, crossed

FIRST_READING = (
    "The first reading of Ray uses fresh draws of the split and all their test rows, with the models of "
    "`params.yaml`: by default raw features, exact kernels and parity readout. A fresh draw deals the same accounts "
    "into training and test rows anew. Each other reading changes one or more of these:"
)

AUTHORS_SPLIT = Alternative(
    "authors' split", "split", "The study's main split. It is the authors' own unless `ethereum.split` redraws it."
)
NOTEBOOK_READOUT = Alternative(
    "notebooks' readout",
    "readout",
    "The VQC reads qubit 0, where 0 is phishing, as the authors' notebooks do. Their text says parity.",
)
SCALED = Alternative(
    "scaled features",
    "scaling",
    "Each feature is scaled by its rank among the training rows, and the QUBO SVM's width suits that scale. The "
    "notebooks don't scale, and the text doesn't say.",
)
SAMPLED_KERNEL = Alternative(
    "sampled kernel", "kernel", "Each entry of the QSVM's kernel is estimated from shots, as on a device."
)
UNSEEN_ROWS = Alternative(
    "unseen rows", "test rows", "Only distinct test rows that equal no training row, which no model can know by heart."
)
SVM_BASELINE = Alternative(
    "SVM baseline", "baseline", "A stack is set against the RBF SVM, as in the notebooks, and not against LightGBM."
)
AVERAGE_STACK = Alternative(
    "average stack", "which stacks", "The average stacks with and without a QSVM are compared, and not the best."
)
EVERY_STACK = Alternative("every stack", "which stacks", "The worst stack with a QSVM must beat the best without.")

_VERSIONS = {
    NOTEBOOK_READOUT: Version.NOTEBOOK_READOUT,
    SCALED: Version.SCALED,
    SAMPLED_KERNEL: Version.SAMPLED_KERNEL,
}


def version_of(reading: Reading) -> Version:
    return next((_VERSIONS[alternative] for alternative in reading if alternative in _VERSIONS), Version.AS_SET)


def splits_of(reading: Reading) -> Splits:
    return Splits.MAIN if AUTHORS_SPLIT in reading else Splits.DRAWS


def model_readings(*more: Alternative) -> list[Reading]:
    return crossed([AUTHORS_SPLIT], [NOTEBOOK_READOUT, SCALED, SAMPLED_KERNEL], [UNSEEN_ROWS], more)


def vqc_readings() -> list[Reading]:
    return crossed([AUTHORS_SPLIT], [NOTEBOOK_READOUT, SCALED], [UNSEEN_ROWS])


def sweep_readings() -> list[Reading]:
    fitted = [*SWEEP_READINGS, SweepReading(Version.AS_SET, Splits.MAIN)]
    return [one for one in vqc_readings() if SweepReading(version_of(one), splits_of(one)) in fitted]
