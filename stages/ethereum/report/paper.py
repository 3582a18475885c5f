"""The numbers that Ray et al. give."""

from dataclasses import dataclass

from stages.common.designs import Design, Single
from stages.ethereum.lineup import LGBM_QSVM_LOGISTIC, VQC_LGBM, VQC_QSVM

# By class, then statistic. There is a value for each of the seven features.
TABLE_1 = {
    ("fraud", "mean"): (31.3956, 20.4905, 51.8862, 78.6105, 86.7360, 165.3465, 31.6965),
    ("others", "mean"): (4.5020, 4.6438, 9.1459, 72.5328, 9.2551, 81.7880, 3.6427),
    ("fraud", "std"): (180.9905, 96.8388, 219.7376, 691.2912, 860.1017, 1390.3580, 106.3907),
    ("others", "std"): (154.3505, 101.3266, 192.2051, 4409.6850, 281.0234, 4421.5425, 79.3607),
}


@dataclass(frozen=True)
class DeviceRow:
    model: str
    # Our names for the device that the row ran on.
    run_on: tuple[str, ...]
    macro_f1: float
    f1: float


_BELEM = ("fake_belem", "ibmq_belem")
TABLE_2 = (
    DeviceRow("vqc", ("exact",), macro_f1=0.67, f1=0.63),
    DeviceRow("vqc", _BELEM, macro_f1=0.61, f1=0.59),
    DeviceRow("vqc", ("fake_geneva", "ibm_geneva"), macro_f1=0.64, f1=0.57),
    DeviceRow("vqc_lgbm", ("exact",), macro_f1=0.86, f1=0.86),
    DeviceRow("vqc_lgbm", _BELEM, macro_f1=0.85, f1=0.85),
    DeviceRow("vqc_lgbm", ("fake_mumbai", "ibmq_mumbai"), macro_f1=0.85, f1=0.85),
    DeviceRow("qubo_svm", ("simulated annealing",), macro_f1=0.78, f1=0.74),
    DeviceRow("qubo_svm", ("D-Wave QPU",), macro_f1=0.78, f1=0.74),
)
# The confusion counts in the authors' released notebooks.
NOTEBOOKS: dict[Design, dict[str, int]] = {
    Single("svm"): {"tn": 9676, "fp": 324, "fn": 559, "tp": 441},
    LGBM_QSVM_LOGISTIC: {"tn": 9130, "fp": 870, "fn": 33, "tp": 967},
    VQC_LGBM: {"tn": 9201, "fp": 799, "fn": 32, "tp": 968},
    VQC_QSVM: {"tn": 7248, "fp": 2752, "fn": 19, "tp": 981},
}
PEARSON = {
    "expressibility": {"z": -0.720, "zz": -0.713, "amplitude": -0.841},
    "von_neumann": {"z": -0.940, "zz": -0.919, "amplitude": -0.940},
}
LARGEST_SIZE = 20_000
SECONDS_AT_LARGEST_SIZE = {"qsvm": 1389, "vqc": 56903}
# The macro F1 that LightGBM adds to the VQC on the 5-qubit device.
GAIN_ON_DEVICE = 0.24


def missing_figure(number: int) -> str:
    return f"Ray's Figure {number} is not in our copy of the paper, so we compare with its text alone."
