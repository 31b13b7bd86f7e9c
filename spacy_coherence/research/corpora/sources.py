"""Fetching and verifying the sources that `assets/sources.json` lists."""

import hashlib
import io
import json
import shutil
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import urllib3
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies, select_proxy

from ...support.errors import CoherenceError
from ...support.files import replacing

ARCHIVE_URL = "https://github.com/{repository}/archive/{commit}.tar.gz"
_RETRY = urllib3.Retry(
    4, status_forcelist=(408, 429, *range(500, 600)), backoff_factor=2, retry_after_max=300
)


@dataclass(frozen=True)
class Source:
    name: str
    repository: str
    commit: str
    paths: list[str]
    sha256: str
    licence: str
    credit: str
    trains_shipped_weights: bool

    def wants(self, path: str) -> bool:
        """Only a pattern with `**/` reaches into deeper folders."""
        return any(
            fnmatchcase(path, pattern.replace("**/", ""))
            and ("**/" in pattern or path.count("/") == pattern.count("/"))
            for pattern in self.paths
        )


def read_manifest(path: Path) -> list[Source]:
    return [Source(**entry) for entry in json.loads(path.read_text("utf-8"))]


def find_mirror(project: Path) -> Path | None:
    """A folder named `mirror` in the project, beside it, or in a folder beside it."""
    parent = project.resolve().parent
    candidates = [project / "mirror", parent / "mirror", *sorted(parent.glob("*/mirror"))]
    return next((folder for folder in candidates if folder.is_dir()), None)


def checksum(source: Source, folder: Path) -> str:
    """One digest over the names and contents of the source's files."""
    digest = hashlib.sha256()
    for name in sorted(_wanted_files(source, folder)):
        digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()


def fetch(source: Source, assets: Path, mirror: Path | None, url: str = ARCHIVE_URL) -> None:
    """Put the verified files of `source` under `assets/NAME`, unless they are there."""
    target = assets / source.name
    if target.is_dir() and checksum(source, target) == source.sha256:
        return
    with replacing(target) as draft:
        draft.mkdir()
        if mirror is not None and (mirror / source.repository).is_dir():
            origin = str(mirror / source.repository)
            for name in _wanted_files(source, Path(origin)):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(Path(origin, name), draft / name)
        else:
            origin = url.format(repository=source.repository, commit=source.commit)
            _download(source, origin, draft)
        if checksum(source, draft) != source.sha256:
            raise CoherenceError(
                f"The files of '{source.name}' from {origin} do not match their checksum. "
                f"Use an unchanged copy of commit {source.commit}."
            )


def _wanted_files(source: Source, folder: Path) -> Iterator[str]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return filter(source.wants, names)


def _download(source: Source, url: str, folder: Path) -> None:
    # Not `requests.get`, which does not try again when the answer breaks off.
    proxy = select_proxy(url, get_environ_proxies(url))
    pool = HTTPAdapter().proxy_manager_for(proxy) if proxy else urllib3.PoolManager()
    try:
        response = pool.request("GET", url, retries=_RETRY, timeout=60)
        if response.status != 200:
            raise OSError(f"{response.status} {response.reason}")
        with tarfile.open(fileobj=io.BytesIO(response.data), mode="r:gz") as archive:
            for member in archive:
                member.name = "/".join(PurePosixPath(member.name).parts[1:])
                if member.isfile() and source.wants(member.name):
                    archive.extract(member, folder, filter="data")
    except (OSError, EOFError, urllib3.exceptions.HTTPError, tarfile.TarError) as error:
        raise CoherenceError(
            f"Cannot download {url}: {error}. Check the connection, or give a folder that "
            f"holds {source.repository} with --vars.mirror."
        ) from error
