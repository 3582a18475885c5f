"""The published files, and getting a checked copy of one."""

import os
import shutil
import zipfile
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pooch
import requests

from qfraud.core.errors import QfraudError
from qfraud.core.files import replacing


class PublishedFile(NamedTuple):
    """`path` is `<data set>/<file>`. A `url` that ends in .zip holds the file; `sha256` is the file's own."""

    path: str
    url: str
    sha256: str

    @property
    def name(self) -> str:
        return Path(self.path).name


def _files(folder: str, url: str, checksums: dict[str, str]) -> list[PublishedFile]:
    return [PublishedFile(f"{folder}/{name}", url.format(name), sha256) for name, sha256 in checksums.items()]


_GITHUB = "https://raw.githubusercontent.com"
RAY_ARRAYS = _files(
    "ethereum",
    _GITHUB + "/anupamaray/EnsembleQML_application/8e345c43f1b736e571dfebabe66225b32a3b4197/codes/{}",
    {
        "train_data.npy": "bfffe5f1c1ff5e3191f37de1366ad545c38f129bac0dd616b7f2584de6ea850a",
        "train_labels.npy": "5ec2a32563fc0d2120d8c719e5edefc88899f18f20392e6fecb6d08891fc5efd",
        "test_data.npy": "be9b15ab58baf1a4a29064ae9219c3153a36f635ea41832ac21f865280a0a66b",
        "test_labels.npy": "c24809b1f959b03f001017edbe2a4b777ae7bf3eff62dadd535076044855dea0",
    },
)
ETHEREUM_SAMPLE = _files(
    "ethereum-graph",
    _GITHUB + "/KazumaYamamoto2023/DSC180B-Q2-Project/6d326aa8c2df2a1b42abd02c4f00b3447759f2b2/data/{}",
    {
        "edges.csv": "da2057d5f7005154d512eda83c28f454d3c88822aaa1b7cb6114a97cb0b2da59",
        "nodes_train_test_split.csv": "84033f251e80acb8aa15a1e58f078ca8573ca2a2967a4b89b3cee7b2251fc1ba",
    },
)
ELLIPTIC = _files(
    "elliptic",
    "https://data.pyg.org/datasets/elliptic/{}.zip",
    {
        "elliptic_txs_classes.csv": "93e2e7b2405c735ba752bf6ba06b947561deddd1f5a8fc91e46f6a4c0e439493",
        "elliptic_txs_edgelist.csv": "a35053ba68a98e4382cae2ba65b9d9e36b23b6439e02dff084971b1b72a5156e",
        "elliptic_txs_features.csv": "fd7f83573443c9e302e371d3f110e3b6224160f5d1ed8a287757936127800ff0",
    },
)


class OutOfReach(QfraudError):
    """The file is in none of the places where it could be."""


def obtain(file: PublishedFile) -> Path:
    """The file in the user's cache, put there from the mirror or the network if need be."""
    cached = Path(os.environ.get("QFRAUD_CACHE") or platformdirs.user_cache_dir("qfraud"), file.path)
    if cached.is_file():
        _check(cached, file, str(cached), "Delete it and run again.")
        return cached
    mirror = os.environ.get("QFRAUD_DATA_MIRROR")
    with replacing(cached) as scratch:
        if mirror and Path(mirror, file.path).is_file():
            shutil.copyfile(Path(mirror, file.path), scratch)
            _check(scratch, file, str(Path(mirror, file.path)), "Replace it with the published file.")
        elif failure := _download(file, scratch):
            raise OutOfReach(
                f"{file.name} is not in the cache ({cached.parent}) or in QFRAUD_DATA_MIRROR "
                f"({mirror or 'not set'}), and {failure}. Get it from {file.url} and put it in the cache."
            )
        else:
            _check(scratch, file, file.url, "Run again, in case the download was cut.")
    return cached


def obtain_folder(files: list[PublishedFile]) -> Path:
    """The cache folder that holds these files of one data set."""
    (folder,) = {obtain(file).parent for file in files}
    return folder


def _check(path: Path, file: PublishedFile, origin: str, remedy: str) -> None:
    if pooch.file_hash(str(path)) != file.sha256:
        raise QfraudError(f"{origin} fails its sha256 checksum. {remedy}")


def _download(file: PublishedFile, target: Path) -> str | None:
    """Why the download failed, if it did."""
    if os.environ.get("QFRAUD_OFFLINE") == "1":
        return "QFRAUD_OFFLINE=1 rules out a download"
    received = target.with_name("download")
    try:
        pooch.HTTPDownloader(progressbar=True)(file.url, str(received), None)
        if file.url.endswith(".zip"):
            with zipfile.ZipFile(received) as archive:
                archive.extract(file.name, target.parent)
        else:
            received.rename(target)
    except (requests.exceptions.ChunkedEncodingError, zipfile.BadZipFile, KeyError):
        return "the download was cut or damaged"
    except requests.RequestException as error:
        status = "" if error.response is None else f" {error.response.status_code}"
        return f"the download failed ({type(error).__name__}{status})"
    return None
