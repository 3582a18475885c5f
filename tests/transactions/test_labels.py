import json

import pandas as pd
import pytest

from qfraud import QfraudError, account_features

A, B, C, D = (f"0x{letter * 40}" for letter in "abcd")
UNKNOWN = -1


def labels_of(tmp_path, content, name="labels.txt", **options):
    (tmp_path / "rows.csv").write_text(f"from,to,eth\n{A},{B},1\n{C},{D},1\n")
    if not isinstance(content, str):
        content, name = json.dumps(content), "labels.json"
    (tmp_path / name).write_text(content)
    table = account_features(tmp_path / "rows.csv", labels=tmp_path / name, **options)
    return table["label"].fillna(UNKNOWN).tolist()


@pytest.mark.parametrize(
    "content",
    [
        f"{A.upper()}\n{A}\n\n{B}",
        f"phishing\n{A}\n{B}\n",
        f"# from a list, with commas; not {C}\n{A} # drainer, like {D}\n// more\n{B}\n",
        f"Known phishing addresses, May 2024\n{A},\n{B},\n",
        f'"{A}", "{B}"',
        f"{A} {B}\n",
        f"{A}\tFake_Phishing1\n{B}\tFake_Phishing2\n",
        f"{A} Inferno drainer\n{B}\n",
        f"{A},phishing\n{B},drainer\n",
        f"1,{A}\n2,{B}\n",
        f"address,name_tag,is_contract\n{A},x,True\n{B},y,False\n{A},x,True\n",
        f"id,wallet address,source\n1,{A},forum\n2,{B},forum\n3,{B},mail\n",
        f"address;label\n{A};Phish / Hack\n{B};Exploit\n",
        f"#,address,is_contract\n1,{A},1\n2,{B},0\n",
        f"rank,address\n#1,{A}\n#2,{B}\n",
        f'address,comment\n# May, from a forum\n{A},"see\n# 5"\n#{C},withdrawn\n{B},x\n',
        f'["{A}", "{B}"]',
        [A, B],
        [{"address": A, "comment": "a"}, {"address": B, "date": "2018-01-01"}],
        {"updated": "today", "addresses": [A, B]},
        {A: "Fake_Phishing1", B: "Fake_Phishing2"},
        {A: {"name": "x"}, B: {"name": "y"}},
    ],
)
def test_lists_name_the_fraud(tmp_path, content):
    assert labels_of(tmp_path, content) == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "content",
    [
        f"Address,Label\n{A},phishing\n{B},normal\n{C},Unknown\n",
        f"address,is_scam\n{A},1\n{B},0\n{C},\n",
        f"address,verdict,is_contract\n{A},fraud,1\n{B},legit,0\n{C},unknown,0\n",
        f"address,comment\n{A},fraud\n{B},legit\n",
        f"address,label\n{A},1 # checked twice\n{B},0\n{C},\\N\n{D},<NA>\n",
        f"{A},1\n{B},0\n",
        f"{A} fraud\n{B} ok\n{A} unknown\n",
        {A: 1, B: 0, C: None},
        {A: {"fraud": True}, B: {"fraud": False}},
        {"phishing": [A], "normal": [B]},
        [[A, 1], [B, 0]],
    ],
)
def test_two_classes_leave_the_rest_unlabelled(tmp_path, content):
    assert labels_of(tmp_path, content) == [1, 0, UNKNOWN, UNKNOWN]


def test_unknown_is_never_zero(tmp_path):
    assert labels_of(tmp_path, f"address,label\n{A},fraud\n{B},unknown\n") == [1, UNKNOWN, 0, 0]


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (f"address,checked\n{A},1\n{B},0\n", "column 'checked' may be the label"),
        (f"address,checked\n{A},no\n", "column 'checked' may be the label"),
        (f"address,is_legit\n{A},true\n{B},false\n", "column 'is_legit' may be the label"),
        (f"address,is_fraud_account\n{A},1\n{B},0\n", "column 'is_fraud_account' may be the label"),
        (f"address,malicious_contract\n{A},1\n{B},0\n", "column 'malicious_contract' may be the label"),
        (f"address,valid\n{A},no\n{B},yes\n", "column 'valid' may be the label"),
        (f"address,class_id\n{A},1\n{B},2\n{C},2\n", "column 'class_id' may be the label"),
        (f"address,probability\n{A},0.9\n{B},0.1\n", "column 'probability' may be the label"),
        ({A: 0.9, B: 0.1}, "column 'value' may be the label"),
        ("address,tag\n" + "".join(f"0x{n},{tag}\n" for n, tag in enumerate(["scam", *"ghijk"])), "--positive"),
        (f"address,risk_score\n{A},97\n{B},3\n", "column 'risk_score' may be the label"),
        (f"address,category\n{A},exchange\n{B},miner\n", "column 'category' may be the label"),
        (f"address,team\n{A},red\n{B},blue\n{C},blue\n", "column 'team' may be the label"),
        (f"address,category\n{A},phishing\n{B},miner\n", "--positive"),
        (f"address,tag\n{A},phishing\n{B},exchange\n", "--positive"),
        (f"{A},phishing\n{B},exchange\n", "--positive"),
        (f"address,label\n{A},1\n{A},0\n", "both as fraud and as not"),
        (f"{A}\nand these are clean\n{B}\n", "line 2"),
        (f"{A}\nclean:\n{B}\n", "line 2"),
        (f"Clean addresses\n{A}\n", "line 1"),
    ],
)
def test_a_doubt_is_never_taken_as_all_fraud(tmp_path, content, question):
    with pytest.raises(QfraudError, match=question):
        labels_of(tmp_path, content)


def test_answers(tmp_path):
    content = f"address,team\n{A},red\n{B},blue\n{C},blue\n"
    assert labels_of(tmp_path, content, label_column="team", positive="red") == [1, 0, 0, UNKNOWN]
    assert labels_of(tmp_path, content, label_column="none") == [1, 1, 1, 0]


@pytest.mark.parametrize("kind", [object, "category"])
def test_binary_addresses(tmp_path, kind):
    pd.DataFrame({"address": [bytes.fromhex(B[2:])]}, dtype=kind).to_parquet(tmp_path / "labels.parquet")
    (tmp_path / "rows.csv").write_text(f"from,to,eth\n{A},{B},1\n{C},{D},1\n")
    assert account_features(tmp_path / "rows.csv", labels=tmp_path / "labels.parquet")["label"].tolist() == [0, 1, 0, 0]
