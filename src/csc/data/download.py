"""Downloads the public sets into the cache."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from csc.data.readers.wang271k import GIT_BLOB_ID, git_blob_id
from csc.engines.cache import cache_folder
from csc.errors import CscError

ORIGIN = "https://raw.githubusercontent.com"
_SIGHAN = "onebula/sighan_raw/ed8d5260ae68af47572474867f97064297b8985f/raw_data"
_WANG = "wdimmy/Automatic-Corpus-Generation/b2c61fa4e54a0677bca71ec9b8128cec7056da0f"


@dataclass(frozen=True)
class PublicFile:
    address: str
    """Below `ORIGIN`."""
    sha256: str | None = None
    git_blob_id: str | None = None

    @property
    def path(self) -> Path:
        return cache_folder() / "data" / self.address.rpartition("/")[2]


FILES = {
    "sighan13": PublicFile(
        f"{_SIGHAN}/sighan7csc_release1.0.zip",
        "768d5a7f7b4109b5cb3b1a9a9e17b7169460133f73b1780e1804d81a08db2275",
    ),
    "sighan14": PublicFile(
        f"{_SIGHAN}/clp14csc_release1.1.zip",
        "06981308b5fd3e8ab784d86871845dc07e551cc8a5d1c5b57d30267dee28e4ef",
    ),
    "sighan15": PublicFile(
        f"{_SIGHAN}/sighan8csc_release1.0.zip",
        "8872630166b9de5cde9b71a7d236cb85050228423067b47184bff7c782faa1da",
    ),
    "wang271k": PublicFile(f"{_WANG}/corpus/train.sgml", git_blob_id=GIT_BLOB_ID),
}


def download(name: str, origin: str = ORIGIN) -> list[Path]:
    """Fetches the files whose names start with `name`, unless the cache has them intact."""
    return [_fetch(file, origin) for key, file in FILES.items() if key.startswith(name)]


def _fetch(file: PublicFile, origin: str) -> Path:
    import pooch

    if file.path.is_file() and _is_intact(file, file.path):
        return file.path
    url = f"{origin.rstrip('/')}/{file.address}"
    file.path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.path.parent) as scratch:
        partial = Path(scratch, file.path.name)
        try:
            pooch.HTTPDownloader(progressbar=True)(url, str(partial), None)
        except OSError as error:
            raise CscError(
                f"could not download {url} ({type(error).__name__}). Connect to the network, name "
                f"a mirror with --from, or put the file at {file.path}"
            ) from error
        if not _is_intact(file, partial):
            raise CscError(f"{url} does not have the published checksum, so it was not kept")
        return partial.replace(file.path)


def _is_intact(file: PublicFile, path: Path) -> bool:
    data = path.read_bytes()
    return hashlib.sha256(data).hexdigest() == file.sha256 or git_blob_id(data) == file.git_blob_id
