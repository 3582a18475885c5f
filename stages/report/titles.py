"""What tables call a model."""

from collections.abc import Mapping

from qfraud.models.common.spec import spec_of

NETWORK_TITLES = {"gcn": "GCN", "cp_gcn": "CP-GCN"}


def model_title(name: str, study_titles: Mapping[str, str]) -> str:
    """A study names its variants, networks and hybrids. The library's models name themselves."""
    return study_titles[name] if name in study_titles else spec_of(name).title
