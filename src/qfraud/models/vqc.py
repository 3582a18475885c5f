"""A variational quantum classifier."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, logit

from qfraud.core.errors import QfraudError, check_choice, check_count
from qfraud.models.circuit_classifier import CircuitClassifier
from qfraud.models.common.base import Members, check_flag
from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.variational import ScaledCircuit
from qfraud.quantum.circuits.ansatz import check_own_ansatz
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.devices.device import Device
from qfraud.quantum.training.objectives import SCALE_UNIT, Targets, Trained, by_perturbation, exact
from qfraud.quantum.training.optimisers import Training, by_adam, by_cobyla, by_lbfgs
from qfraud.quantum.training.variational import Circuit, circuit_for

OPTIMIZERS = ("auto", "lbfgs", "adam", "spsa", "cobyla")
# From this many distinct rows on, steps on a few at a time get further in the same time.
MANY_ROWS = 2000
# The parity of many more is near 0 for every row, and so is its gradient.
PARITY_QUBITS = 10
# Rows that mirror each other about pi get conjugate states, which an ansatz of real gates can't tell apart.
OFF_CENTRE = 0.15
EVALUATIONS = {"lbfgs": 100, "adam": 400, "spsa": 200}
BATCH_SIZES = {"adam": 256, "spsa": 32}
COBYLA_EVALUATIONS_PER_WEIGHT = 10


class VariationalClassifier(CircuitClassifier):
    """The log-odds of fraud are scale * <readout> + bias, in the state ansatz(weights) feature_map(x) |0>.

    Parameters
    ----------
    feature_map, scaling, bandwidth, class_weight : as in `QuantumKernelSVC`.
    ansatz : "two_local", "separable" (the same without entanglement), "sim1" to "sim19", or a Qiskit circuit, which is
        used as it is. All its parameters are weights, and `weights_` follows `ansatz.parameters`.
    layers : repetitions of a named ansatz; "auto" is 2.
    reupload : whether each layer is the feature map and then the ansatz, with a trained weight on each column.
    optimizer : "lbfgs" or "adam" on exact gradients, or "spsa", which needs none. "cobyla" is Ray's way: there is no
        scale or bias, and the probability of fraud is that of the readout. "auto" is SPSA on a device, Adam from 2,000
        distinct rows on, and otherwise L-BFGS.
    max_iter : loss evaluations. "auto" is 100 for L-BFGS, 400 for Adam and 200 for SPSA. For COBYLA it is ten for
        each weight, and at least 100.
    batch_size : the rows in each step of Adam or SPSA; "auto" is 256 and 32.
    readout : "parity" is an odd number of ones, as in Ray's text. "first_qubit" is a 1 on qubit 0, and
        "first_qubit_zero" a 0 there, as in Ray's notebooks. "each_qubit" reads all, with a scale for each.
        "auto" is parity, but "each_qubit" beyond ten qubits, unless the optimizer is COBYLA.
    device : runs predictions, and `fit` too if `train_on_device`. See `QuantumKernelSVC`.
    """

    def __init__(
        self,
        feature_map: Any = "zz",
        ansatz: Any = "two_local",
        layers: int | str = "auto",
        max_iter: int | str = "auto",
        scaling: str | None = "auto",
        random_state: Any = None,
        *,
        bandwidth: float | str = "auto",
        reupload: bool = False,
        optimizer: str = "auto",
        batch_size: int | str = "auto",
        readout: str = "auto",
        class_weight: Any = None,
        device: Any = None,
        train_on_device: bool = False,
    ) -> None:
        self.feature_map = feature_map
        self.ansatz = ansatz
        self.layers = layers
        self.max_iter = max_iter
        self.scaling = scaling
        self.random_state = random_state
        self.bandwidth = bandwidth
        self.reupload = reupload
        self.optimizer = optimizer
        self.batch_size = batch_size
        self.readout = readout
        self.class_weight = class_weight
        self.device = device
        self.train_on_device = train_on_device

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "VariationalClassifier":
        device = self._training_device()
        self._check_settings()
        rows = self._scaled_rows(X, y, sample_weight, self.feature_map)
        targets = Targets.of(rows.X, rows.is_fraud, rows.counts)
        self.optimizer_ = self._chosen_optimizer(len(targets.rows))
        self.readout_ = self._chosen_readout(encoding_for(self.feature_map, rows.X.shape[1]).qubits)
        self._upload_centre = self._centre if self.reupload else None
        circuit = self.circuit(rows.X.shape[1])
        check_own_ansatz(self.ansatz, 1 if self.reupload else self.layers, circuit.encoding.data_parameters)
        if not circuit.ansatz_weights:
            raise QfraudError("ansatz has no parameters to train.")
        generator = np.random.default_rng(self._seed())
        start = np.append(generator.uniform(size=circuit.ansatz_weights), np.ones(circuit.input_weights))
        if self.optimizer_ == "cobyla":
            training = self._train_as_ray(circuit, targets, start, device)
            trained = Trained(training.weights, scale=np.ones(1), bias=0.0)
        else:
            scale = np.full(len(circuit.readouts), SCALE_UNIT / len(circuit.readouts))
            first = Trained(start, scale, bias=float(logit(targets.fraud.sum())))
            training = self._train_with_scale(circuit, targets, first.packed(), device, generator)
            trained = Trained.unpacked(training.weights, circuit)
        self.weights_, input_weights = np.split(trained.weights, [circuit.ansatz_weights])
        self.input_weights_ = input_weights.reshape(circuit.uploads, rows.X.shape[1])
        self.scale_, self.bias_ = trained.scale, trained.bias
        self.loss_curve_, self.n_iter_ = training.losses, len(training.losses)
        return self

    def _check_settings(self) -> None:
        check_choice("optimizer", self.optimizer, OPTIMIZERS)
        check_flag("reupload", self.reupload)
        for name in ("max_iter", "batch_size"):
            if getattr(self, name) != "auto":
                check_count(name, getattr(self, name))
        if self.train_on_device and self.optimizer in ("lbfgs", "adam"):
            raise QfraudError('A device gives no exact gradients. With train_on_device, use optimizer="spsa".')
        if self.batch_size != "auto" and self.optimizer in ("lbfgs", "cobyla"):
            raise QfraudError(f'optimizer="{self.optimizer}" takes all rows at each step, so it has no batch_size.')
        if self.optimizer == "cobyla" and self.readout == "each_qubit":
            raise QfraudError('readout="each_qubit" needs trained scales, and optimizer="cobyla" trains none.')

    def _chosen_optimizer(self, rows: int) -> str:
        if self.optimizer != "auto":
            return self.optimizer
        if self.train_on_device:
            return "spsa"
        return "adam" if rows >= MANY_ROWS or self.batch_size != "auto" else "lbfgs"

    def _chosen_readout(self, qubits: int) -> str:
        if self.readout != "auto":
            return self.readout
        return "parity" if self.optimizer_ == "cobyla" or qubits <= PARITY_QUBITS else "each_qubit"

    def _train_as_ray(self, circuit: Circuit, targets: Targets, start: np.ndarray, device: Device | None) -> Training:
        budget = _setting(self.max_iter, max(100, COBYLA_EVALUATIONS_PER_WEIGHT * len(start)))
        if device is None:
            means = partial(circuit.batch(targets.rows, keep=True).expectations, circuit.observables)
        else:
            device.check_budget(len(targets.rows), jobs=budget)
            means = partial(circuit.measure, device, targets.rows)
        return by_cobyla(lambda weights: targets.loss_of_means(means(weights)), start, budget)

    def _train_with_scale(
        self,
        circuit: Circuit,
        targets: Targets,
        start: np.ndarray,
        device: Device | None,
        generator: np.random.Generator,
    ) -> Training:
        budget = _setting(self.max_iter, EVALUATIONS[self.optimizer_])
        if self.optimizer_ == "lbfgs":
            return by_lbfgs(partial(exact, circuit, circuit.batch(targets.rows, keep=True), targets), start, budget)
        size = min(_setting(self.batch_size, BATCH_SIZES[self.optimizer_]), len(targets.rows))
        if device is not None:
            device.check_budget(2 * size, jobs=budget)

        def on_a_sample(vector: np.ndarray) -> tuple[float, np.ndarray]:
            sample = targets.sample(size, generator)
            if self.optimizer_ == "spsa":
                return by_perturbation(circuit, device, sample, vector, generator)
            return exact(circuit, circuit.batch(sample.rows), sample, vector)

        return by_adam(on_a_sample, start, budget)

    @property
    def _centre(self) -> float:
        return super()._centre if self.optimizer == "cobyla" or self.scaling is None else np.pi - OFF_CENTRE

    def circuit(self, columns: int) -> Circuit:
        return circuit_for(self.feature_map, self.ansatz, self.layers, self.readout_, columns, self._upload_centre)

    @property
    def scores_mean_readout(self) -> bool:
        return self.optimizer_ == "cobyla"

    @property
    def trained_(self) -> Trained:
        return Trained(np.append(self.weights_, self.input_weights_), self.scale_, self.bias_)

    def _scorer(self, members: Members) -> Scorer:
        design = (self.feature_map, self.ansatz, self.layers, self.readout_)
        circuit = ScaledCircuit(*design, **vars(self.trained_), centre=self._upload_centre, device=self.device)
        return Chain([self.scaler_], circuit)

    def predict_proba(self, X: Any) -> np.ndarray:
        score = self._fraud_margin(X)
        return self._class_probabilities((1 + score) / 2 if self.scores_mean_readout else expit(score))


def _setting(given: int | str, usual: int) -> int:
    return usual if given == "auto" else int(given)


SPEC = ModelSpec(
    "vqc",
    "VQC",
    VariationalClassifier,
    grid={"bandwidth": [0.2, 0.3]},
    most_rows=600,
    most_columns=8,
)
