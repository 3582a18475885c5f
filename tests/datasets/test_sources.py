import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from qfraud import QfraudError
from qfraud.datasets.sources import OutOfReach, PublishedFile, obtain

CONTENT = b"a,b\n" * 5000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = b"other" if "wrong" in self.path else CONTENT
        if self.path.endswith(".zip"):
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                archive.writestr("rows.csv", body)
            body = buffer.getvalue()
        self.send_response(404 if "missing" in self.path else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if "cut" in self.path else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def served(monkeypatch, tmp_path):
    monkeypatch.setenv("QFRAUD_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("QFRAUD_OFFLINE")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        checksum = hashlib.sha256(CONTENT).hexdigest()
        yield lambda name: PublishedFile("set/rows.csv", f"http://127.0.0.1:{server.server_port}/{name}", checksum)
        server.shutdown()


@pytest.mark.parametrize("name", ["rows.csv", "rows.csv.zip"])
def test_download_then_cache(served, name):
    assert obtain(served(name)).read_bytes() == CONTENT
    assert obtain(served("missing")).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("name", "cause"), [("cut", "was cut"), ("cut.zip", "was cut"), ("wrong", "sha256"), ("missing", "404")]
)
def test_a_failed_download_leaves_nothing(served, tmp_path, name, cause):
    with pytest.raises(QfraudError, match=cause):
        obtain(served(name))
    assert not list(tmp_path.glob("cache/**/*")) and not list(tmp_path.glob(".qfraud-*"))


def test_mirror_is_checked_and_comes_before_the_network(served, tmp_path, monkeypatch):
    monkeypatch.setenv("QFRAUD_DATA_MIRROR", str(tmp_path))
    (tmp_path / "set").mkdir()
    (tmp_path / "set/rows.csv").write_bytes(b"changed")
    with pytest.raises(QfraudError, match="fails its sha256"):
        obtain(served("rows.csv"))
    (tmp_path / "set/rows.csv").write_bytes(CONTENT)
    assert obtain(served("missing")).read_bytes() == CONTENT


def test_offline_says_where_it_looked(served, monkeypatch):
    monkeypatch.setenv("QFRAUD_OFFLINE", "1")
    with pytest.raises(OutOfReach, match=r"rows.csv is not in the cache .* QFRAUD_DATA_MIRROR .* QFRAUD_OFFLINE"):
        obtain(served("rows.csv"))
