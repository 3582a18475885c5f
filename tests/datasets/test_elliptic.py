import re
import shutil

import networkx as nx
import numpy as np
import pytest
from torch_geometric.datasets import EllipticBitcoinDataset

from qfraud import QfraudError
from qfraud.datasets.elliptic import CLASSES, EDGES, FEATURES, read_elliptic, read_elliptic_graph
from qfraud.datasets.structure import Neighbourhoods, path_means
from qfraud.datasets.synthetic import generate_network, write_as_elliptic


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "raw").mkdir()
    network = generate_network(300, 900, 0.1, steps=3)
    write_as_elliptic(network, *(tmp_path / "raw" / name for name in (CLASSES, EDGES, FEATURES)))
    return tmp_path / "raw"


def rewrite(path, change):
    path.write_text("".join(change(path.read_text().splitlines(keepends=True))))


def assert_equals_pyg(folder):
    ours, theirs = read_elliptic(folder, 94), EllipticBitcoinDataset(str(folder.parent))[0]
    order = np.argsort([line.partition(",")[0] for line in (folder / FEATURES).read_text().splitlines()])
    np.testing.assert_array_equal(ours.X[:, 1:], theirs.x[order])
    np.testing.assert_array_equal(ours.labels % 3, theirs.y[order])
    assert set(map(tuple, order[ours.edges].T)) == set(map(tuple, theirs.edge_index.numpy().T))


def test_equals_pytorch_geometric(folder):
    assert_equals_pyg(folder)


def test_equals_pytorch_geometric_on_real_features(real, tmp_path):
    assert_equals_pyg(shutil.copytree(real("elliptic-step30"), tmp_path / "raw", copy_function=shutil.copyfile))


def test_a_header_and_another_order_change_nothing(folder):
    before = read_elliptic(folder, 94)
    rewrite(folder / FEATURES, lambda lines: ["txId,Time step,a,b,c,d\n", *reversed(lines)])
    rewrite(folder / CLASSES, lambda lines: lines[:1] + sorted(lines[1:]))
    rewrite(folder / EDGES, lambda lines: lines[:0:-1])
    after = read_elliptic(folder, 94)
    for part in ("X", "labels", "edges", "step"):
        np.testing.assert_array_equal(getattr(before, part), getattr(after, part))


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (FEATURES, lambda lines: lines[:-1], "0 rows for txId 299"),
        (FEATURES, lambda lines: [*lines[:-1], lines[-1][:9]], "line 300: the row has too few"),
        (FEATURES, lambda lines: lines + lines[:1], "2 rows for txId 0"),
        (EDGES, lambda lines: [*lines, "1,777\n"], "txId '777', which is not in"),
        (CLASSES, lambda lines: [*lines, "888,maybe\n"], "class 'maybe'"),
        (CLASSES, lambda lines: [], "is empty"),
    ],
)
def test_damage_is_named(folder, name, change, cause):
    rewrite(folder / name, change)
    with pytest.raises(QfraudError, match=cause):
        read_elliptic(folder, 94)


def test_empty_cells_are_zero_but_a_time_step_is_needed(folder):
    rewrite(folder / FEATURES, lambda lines: ["0,1,0.5,,,\n", *lines[1:]])
    assert read_elliptic(folder, 94).X[0].tolist() == [1, 0.5, 0, 0, 0]
    rewrite(folder / FEATURES, lambda lines: ["0,,0.5,1,1,1\n", *lines[1:]])
    with pytest.raises(QfraudError, match="data row 1: column '2' is empty"):
        read_elliptic(folder, 94)


def test_time_steps_of_the_real_graph(real):
    data = read_elliptic_graph(real("elliptic"))
    parts = [data.labels[(data.step >= low) & (data.step <= high)] for low, high in [(1, 29), (30, 34), (35, 49)]]
    counts = [(len(part), (part == 1).sum(), (part == 0).sum()) for part in parts]
    assert counts == [(120804, 2871, 23510), (15461, 591, 2922), (67504, 1083, 15587)]


def test_structure_equals_networkx():
    graph = nx.DiGraph((a, b) for a, b in nx.gnm_random_graph(30, 70, seed=0, directed=True).edges if a < b)
    graph.add_nodes_from(range(30))
    ours, values = Neighbourhoods(np.array(graph.edges).T, 30), np.random.default_rng(0).normal(size=(30, 1))
    rank = ours.pagerank("in")
    np.testing.assert_allclose(rank / rank.sum(), [nx.pagerank(graph, tol=1e-12)[n] for n in range(30)], rtol=1e-4)
    assert ours.depth("in").max() == nx.dag_longest_path_length(graph)
    for node in range(30):
        before, after = list(graph.predecessors(node)), list(graph.successors(node))
        expected = [values[nodes].mean() if nodes else 0 for nodes in (before, after)]
        np.testing.assert_allclose(path_means(ours, values, 1, np.array([node]))[0], expected)
        assert ours.extreme("out", values)[node] == (values[after].max() if after else 0)


def test_whole_numbers_that_were_saved_with_a_point(folder):
    before = read_elliptic(folder, 94)
    for name in (CLASSES, EDGES):
        rewrite(folder / name, lambda lines: [lines[0], *(re.sub(r"\d+", r"\g<0>.0", line) for line in lines[1:])])
    after = read_elliptic(folder, 94)
    for part in ("X", "labels", "edges"):
        np.testing.assert_array_equal(getattr(after, part), getattr(before, part))
