"""The fraud detector: candidates chosen by cross-validation, calibrated and thresholded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.utils.validation import check_consistent_length

from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.models.common.base import AS_FITTED, BinaryClassifier, Members, check_flag
from qfraud.models.common.folds import fit_each
from qfraud.models.common.member_settings import MemberSettings
from qfraud.models.common.reduced import balanced_sample
from qfraud.models.common.repeats import fold_groups
from qfraud.models.common.weights import TrainingRows
from qfraud.models.detector.account_signals import find_account_columns
from qfraud.models.detector.blending import best_blend, best_single
from qfraud.models.detector.candidates import detector_candidates
from qfraud.models.detector.cutoffs import Cutoffs
from qfraud.models.detector.trial import Trial, deal_sample, deal_the_rest, run_trials
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Margin, WeightedSum


@dataclass(frozen=True)
class Decision:
    """At `prevalence`, the log-odds are the candidates' scores @ `weights` + `bias`, and flagged above `cutoff`."""

    weights: np.ndarray
    bias: float
    cutoff: float
    prevalence: float


class FraudDetector(BinaryClassifier, MemberSettings):
    """A blend of the candidates that cross-validate well, with probabilities for `prevalence`.

    `predict` flags rows from `threshold_` up, the probability of fraud that gives the best F1 at that prevalence.

    Parameters
    ----------
    prevalence : the share of fraud among the rows to be scored; None is the training set's, by weight.
    precision : set the threshold so that this share of the flagged rows is fraud, and not for the best F1.
    flag_share : set it so that this share of all rows is flagged.
    candidates : classifiers by name. None is trees, a linear model, Gaussian processes and, on a small narrow
        table, a quantum kernel. They use the seven account features where columns have their names.
        `candidates__svm__C` is the C of the one named "svm".
    blend : False keeps only the best candidate, which makes this a tuner for any model.
    cv : the number of folds, at most one for each row of the rarer class; None is 5, or 3 from 10,000 rows on.
    max_rows : more rows than this are sampled, the rarer class first.
    random_state : seeds the folds, and the candidates that have no seed of their own.
    class_weight : "balanced", or a weight for each label. Like `sample_weight`, it goes to every candidate.

    Attributes
    ----------
    members_ : each chosen candidate's share of the blend.
    """

    encodes_in_each_fold = True
    members_argument = "candidates"

    def __init__(
        self,
        prevalence: float | None = None,
        random_state: Any = None,
        *,
        precision: float | None = None,
        flag_share: float | None = None,
        candidates: Mapping[str, Any] | None = None,
        blend: bool = True,
        cv: int | None = None,
        max_rows: int = 50_000,
        class_weight: Any = None,
    ) -> None:
        self.prevalence = prevalence
        self.random_state = random_state
        self.precision = precision
        self.flag_share = flag_share
        self.candidates = candidates
        self.blend = blend
        self.cv = cv
        self.max_rows = max_rows
        self.class_weight = class_weight

    @staticmethod
    def default_candidates(X: Any) -> dict[str, Any]:
        """What `candidates=None` stands for on a table of these features, to be changed or searched."""
        return detector_candidates(np.shape(X), find_account_columns(list(map(str, getattr(X, "columns", ())))))

    def fit(self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None) -> "FraudDetector":
        """Rows with the same value in `groups`, such as a customer's, stay in one fold."""
        trial = self.plan_trial(X, y, groups, sample_weight)
        run_trials([trial], threads=True)
        return self.fit_chosen(trial)

    def plan_trial(self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None, whole: bool = False) -> Trial:
        """The first step of `fit`. With `whole`, the rows beyond `max_rows` are to be scored too."""
        self._check_settings()
        rows = self._training_rows(X, y, sample_weight)
        check_consistent_length(y, groups)
        seed = self._seed()
        sample = balanced_sample(rows.is_fraud, self.max_rows, seed)
        groups = fold_groups(rows.X, None if groups is None else pd.factorize(np.asarray(groups))[0][rows.places])
        candidates = self.candidates
        if candidates is None:
            shape = (len(sample), rows.X.shape[1])
            candidates = detector_candidates(shape, find_account_columns(self._feature_names()))
        candidates = {name: self._with_encoder(model) for name, model in candidates.items()}
        folds = (5 if len(sample) < 10_000 else 3) if self.cv is None else self.cv
        fold_of_row = deal_sample(rows, sample, groups, folds, seed)
        return Trial(candidates, rows, sample, deal_the_rest(fold_of_row, groups, seed) if whole else fold_of_row, seed)

    def decide(self, scored: TrainingRows, among: TrainingRows) -> Decision:
        """From the candidates' held-out scores for a sample that was drawn `among` other rows."""
        own_prevalence = np.average(among.is_fraud, weights=among.weights)
        prevalence = float(own_prevalence if self.prevalence is None else self.prevalence)
        blend = (best_blend if self.blend else best_single)(scored)
        cutoffs = Cutoffs(scored.X @ blend.weights + blend.bias, scored.is_fraud, prevalence, scored.counts)
        return Decision(blend.weights, blend.bias + float(logit(prevalence)), self._cutoff(cutoffs), prevalence)

    def fit_chosen(self, trial: Trial) -> "FraudDetector":
        """The last step of `fit`, once its trial has run."""
        scored = trial.scored(trial.sample)
        decision = self.decide(scored, among=trial.rows)
        kept, names = np.flatnonzero(decision.weights), list(trial.candidates)
        influence = decision.weights[kept] * (scored.X[:, kept].std(axis=0) + 1e-12)
        self.members_ = {names[place]: float(share) for place, share in zip(kept, influence / influence.sum())}
        chosen = [trial.candidates[name] for name in self.members_]
        self.estimators_ = fit_each(chosen, trial.rows[trial.sample], trial.seed)
        self.weights_, self.bias_, self.prevalence_ = decision.weights[kept], decision.bias, decision.prevalence
        self.cutoff_, self.threshold_ = decision.cutoff, float(expit(decision.cutoff))
        return self

    def _check_settings(self) -> None:
        for name in ("prevalence", "precision", "flag_share"):
            if getattr(self, name) is not None:
                check_number(name, getattr(self, name), below=1)
        if self.precision is not None and self.flag_share is not None:
            raise QfraudError("Give precision or flag_share, not both.")
        check_flag("blend", self.blend)
        check_count("max_rows", self.max_rows, least=4)
        if self.candidates is not None and not isinstance(self.candidates, Mapping):
            raise QfraudError("candidates must be a dict of classifiers by name.")
        if self.candidates is not None and not self.candidates:
            raise QfraudError("candidates is empty.")

    def _position_in_doubt(self) -> int:
        # The wrong class, shifted to a prevalence of 1%, would have nearly every row flagged.
        if self.prevalence is not None:
            first, second = self.classes_
            raise QfraudError(
                f"prevalence needs to know which of '{first}' and '{second}' is fraud. Label it 1, and the other 0."
            )
        return super()._position_in_doubt()

    def _cutoff(self, cutoffs: Cutoffs) -> float:
        if self.flag_share is not None:
            return cutoffs.for_share(self.flag_share)
        return cutoffs.for_best_f1() if self.precision is None else cutoffs.for_precision(self.precision)

    def log_odds(self, X: Any) -> np.ndarray:
        """The log-odds of fraud, wherever its label is in `classes_`."""
        X = self._scoring_data(X)
        return self._blend(AS_FITTED)(X)

    def _scorer(self, members: Members) -> Scorer:
        return Margin(self._blend(members), self.cutoff_)

    def _blend(self, members: Members) -> WeightedSum:
        return WeightedSum([members.margin(model) for model in self.estimators_], self.weights_, self.bias_)

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._class_probabilities(expit(self.log_odds(X)))
