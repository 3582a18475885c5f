"""How `make verify` compares two sets of reports."""

from scripts.verify import compare, holds_results


def test_it_says_what_is_the_same_and_how_much_the_rest_differs(capsys):
    committed = {"a.json": '{"f1": 0.5}', "b.json": '{"std": {"f1": 0.1}}', "c.csv": "f1\n0.5\n", "d.csv": "f1\n"}
    assert not compare(committed, {"a.json": '{"f1": 0.5}', "b.json": '{"std": {"f1": 0.3}}', "c.csv": "f1\n0.25\n"})
    shown = capsys.readouterr().out
    for line in ("same     a.json", "std.f1: 0.1 -> 0.3 (+0.2)", "f1: 0.5 -> 0.25 (-0.25)", "d.csv: not recomputed"):
        assert line in shown
    assert compare(committed, committed)


def test_timings_are_not_compared():
    assert holds_results("reports/ethereum/stack.csv") and not holds_results("reports/ethereum/timings/svm.csv")
