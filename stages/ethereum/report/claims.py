"""Ray's claims, in the order of the front page."""

from stages.ethereum.report import device_findings, ensemble_findings, evidence, model_findings, readings
from stages.ethereum.report.checks import CHECKS, TIMINGS
from stages.ethereum.report.circuit_claims import CIRCUIT_CLAIMS
from stages.ethereum.report.paper import missing_figure
from stages.ethereum.report.readings import model_readings, vqc_readings
from stages.ethereum_graph.report.claims import GRAPH_CLAIMS
from stages.report.claims import Claim, Paper

CENTRAL_CLAIM = Claim(
    key="qsvm_ensembles_miss_fewest",
    text="Ensembles with a QSVM miss the fewest phishers",
    section="abstract, §6, §7",
    statement='Stacks and bags that hold a QSVM have fewer "false positives" than the others, unless they hold the '
    "QUBO SVM too. Section 6 defines these as phishing accounts that are missed, so the higher precision that follows "
    f"is that of the other class. The first reading compares the best stack of each side. {missing_figure(7)}",
    evidence=evidence.MODELS,
    measure=ensemble_findings.qsvm_ensembles_miss_fewest,
    readings=model_readings(readings.AVERAGE_STACK, readings.EVERY_STACK),
)
_MODEL_CLAIMS = [
    Claim(
        key="fewest_missed",
        text="Alone, the QSVM misses the fewest phishers",
        section="abstract, §6",
        statement='The QSVM has fewer "false positives", which are missed phishing accounts, than any other single '
        f"model, and so the best results for the phishing class. {missing_figure(7)}",
        evidence=evidence.MODELS,
        measure=model_findings.fewest_missed,
        readings=model_readings(),
    ),
    Claim(
        key="classical_recall",
        text="Classical models have the better recall",
        section="§6",
        statement="In macro averages, the classical models are better at recall, and the QSVM and the VQC are the "
        f"weaker classifiers. {missing_figure(5)}",
        evidence=evidence.MODELS,
        measure=model_findings.classical_recall,
        readings=model_readings(),
    ),
    Claim(
        key="quantum_not_ahead",
        text="No quantum model beats the classical ones",
        section="§7",
        statement="Today's quantum models don't outperform classical ones. We try each with all three encodings.",
        evidence=evidence.MODELS,
        measure=model_findings.quantum_not_ahead,
        readings=model_readings(),
    ),
    Claim(
        key="qubo_is_best",
        text="The QUBO SVM is the best quantum model",
        section="§6",
        statement="The annealed SVM has the best macro F1 of the quantum models, alone and in bags. Alone, it faces "
        f"the QSVM and the VQC with all three encodings. {missing_figure(5)}",
        evidence=evidence.MODELS,
        measure=model_findings.qubo_is_best,
        readings=model_readings(),
    ),
]
_ENSEMBLE_CLAIMS = [
    Claim(
        key="stacking_helps",
        text="Stacking a quantum model raises F1",
        section="abstract, §1",
        statement="Ensembles of quantum and classical models improve macro F1 and phishing F1. We take the authors' "
        "two released stacks that hold LightGBM. The paper doesn't name the model that they improve on.",
        evidence=evidence.MODELS,
        measure=ensemble_findings.stacking_helps,
        readings=model_readings(readings.SVM_BASELINE),
    ),
    Claim(
        key="ten_best",
        text="The ten best ensembles are quantum stacks",
        section="§6",
        statement="The ten best ensembles are all stacks, and each holds a quantum model. They are ranked on the test "
        f"rows, as in the paper. {missing_figure(6)}",
        evidence=evidence.MODELS,
        measure=ensemble_findings.ten_best,
        readings=model_readings(),
    ),
    Claim(
        key="qubo_dominates",
        text="Stacks with the QUBO SVM repeat its result",
        section="§6",
        statement="In a stack, the annealed SVM overpowers the other models, and the result is the same as its own.",
        evidence=evidence.MODELS,
        measure=ensemble_findings.qubo_dominates,
        readings=model_readings(),
    ),
    Claim(
        key="bagging",
        text="Bagging adds little",
        section="§6",
        statement="Bags of five quantum models are no significant improvement on one. The paper's numbers are in an "
        "appendix, which is not in our copy.",
        evidence=evidence.MODELS,
        measure=ensemble_findings.bagging_adds_little,
        readings=model_readings(),
    ),
]
_NOT_HARDWARE = "We use a noise model on this computer, which may be milder than the device, and balanced test rows."
_DEVICE_CLAIMS = [
    Claim(
        key="noise_hurts_vqc",
        text="Noise hurts the VQC (simulated here)",
        section="§6, Table 2",
        statement=f"On a 5-qubit device, the VQC's macro F1 falls from 0.67 to 0.61. {_NOT_HARDWARE}",
        evidence=evidence.NOISE,
        measure=device_findings.noise_hurts_vqc,
        readings=vqc_readings(),
    ),
    Claim(
        key="stack_gains_under_noise",
        text="LightGBM adds 24 points to a noisy VQC",
        section="§6, Table 2",
        statement=f"On the same device, LightGBM on top raises macro F1 from 0.61 to 0.85. {_NOT_HARDWARE}",
        evidence=evidence.NOISE,
        measure=device_findings.stack_gains_under_noise,
        readings=vqc_readings(),
    ),
    Claim(
        key="noise_spares_stack",
        text="Noise spares VQC + LightGBM (simulated here)",
        section="Table 2",
        statement=f"The stack's macro F1 is 0.86 on the simulator and 0.85 on devices. {_NOT_HARDWARE}",
        evidence=evidence.NOISE,
        measure=device_findings.noise_spares_stack,
        readings=vqc_readings(),
    ),
    Claim(
        key="annealer_matches",
        text="D-Wave's annealer matches a simulated one",
        section="Table 2",
        statement="Both give the QUBO SVM a macro F1 of 0.78. Testing it takes a paid run, with "
        "`hardware.anneal.solver=qpu`.",
        evidence=evidence.ANNEALER,
        measure=device_findings.annealer_matches,
    ),
]
_TABLE_1 = Claim(
    key="table_1",
    text="The features have Table 1's statistics",
    section="§5",
    statement="Table 1 gives each feature's mean and standard deviation in each class. Phishing accounts have more "
    "neighbours and move more ether.",
    evidence=evidence.FEATURES,
    measure=model_findings.table_1,
)
RAY = Paper(
    authors="Ray et al.",
    heading="Ray et al. 2022: phishing on Ethereum",
    first_reading=readings.FIRST_READING,
    claims=[
        CENTRAL_CLAIM,
        *_MODEL_CLAIMS,
        *_ENSEMBLE_CLAIMS,
        *CIRCUIT_CLAIMS,
        *_DEVICE_CLAIMS,
        *GRAPH_CLAIMS,
        _TABLE_1,
        *CHECKS,
        *TIMINGS,
    ],
)
