"""One single model under Ray's protocol."""

from qfraud.core.parallel import run_tasks
from qfraud.models.common.fitting import fit_and_score
from stages.common.models.cross_validation import cross_validated_f1
from stages.common.models.model_settings import check_columns
from stages.common.models.paper_models import paper_model, seeds_for
from stages.runner.study import Study

# Results that are a model with one setting replaced.
VARIANTS = {
    "qsvm_z": {"feature_map": "z"},
    "qsvm_amplitude": {"feature_map": "amplitude"},
    "vqc_z": {"feature_map": "z"},
    "vqc_amplitude": {"feature_map": "amplitude"},
}


def main(study_name: str, model: str, result: str) -> None:
    study = Study(study_name)
    estimator, arrays = paper_model(model, **VARIANTS.get(result, {})), study.arrays()
    check_columns(estimator, study.X.shape[1])
    runs = run_tasks(fit_and_score, [(estimator, seed, *arrays) for seed in seeds_for([model])], result)
    study.save_model(result, runs, cross_validated=cross_validated_f1(estimator, *study.training()))
