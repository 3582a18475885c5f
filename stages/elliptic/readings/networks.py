"""The networks with the opposite of `elliptic.time_step`."""

from stages.elliptic.network import train_on_local_features
from stages.elliptic.readings.plan import NETWORKS
from stages.runner.params import param, seeds
from stages.runner.study import Study, save_arrays


def main() -> None:
    study, with_time_step = Study("elliptic"), not param("elliptic.time_step")
    chosen = train_on_local_features(study, NETWORKS, with_time_step, seeds("elliptic.reading_seeds"))
    runs = {model: chosen[model].runs for model in NETWORKS}
    embeddings = {model: [run.embedding for run in runs[model]] for model in NETWORKS}
    save_arrays(study.data / "other_embeddings.npz", embeddings)
    validation = {model: study.summary(runs[model])["validation_f2"] for model in NETWORKS}
    study.save_family("readings_networks", runs, time_step=with_time_step, validation_f2=validation)
