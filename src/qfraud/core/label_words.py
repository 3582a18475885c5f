"""The usual words and numbers for fraud, for its absence, and for not knowing."""

from qfraud.core.names import plain_name

FRAUD = {"1", "true", "yes", "y", "t", "fraud", "fraudulent", "phishing", "phish", "phishhack", "illicit", "scam"}
FRAUD |= {"malicious", "suspicious", "bad", "positive", "anomaly", "phish/hack", "phisher", "scammer", "ponzi"}
FRAUD |= {"illegal", "abnormal", "anomalous", "criminal", "fraudster"}
CLEAN = {"0", "-1", "false", "no", "n", "f", "normal", "licit", "legit", "legitimate", "benign", "genuine"}
CLEAN |= {"good", "ok", "clean", "negative", "valid", "legal", "honest", "regular", "safe"}
CLEAN |= {negation + word for negation in ("non", "not", "no") for word in FRAUD}
# What tools write for a missing value, in lower case.
MISSING = ("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none", "<nil>", "<na>", "\\n")
# As a label, "none" may also mean no fraud.
UNLABELLED = set(MISSING) - {"none"} | {"unknown", "unlabelled", "unlabeled", "unk"}
UNLABELLED |= {"unreviewed", "unverified", "unclassified", "undetermined", "pending", "tbd"}


def spelling(label: object) -> str:
    """One spelling for each label, as the sets above have it: 1.0 is "1", and "Non-Fraud" is "nonfraud"."""
    text = str(label)
    try:
        return f"{float(text.replace(',', '.')):g}"
    except ValueError:
        return plain_name(text)
