"""The studies and papers on the front page."""

from stages.elliptic.report.claims import DAMICO
from stages.ethereum.report.claims import RAY

STUDY_NAMES = ("ethereum", "ethereum_graph", "elliptic")
PAPERS = (RAY, DAMICO)
