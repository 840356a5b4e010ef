import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from csc.data import download
from csc.data.locations import find_files
from csc.errors import InputError

# What `git hash-object` prints for these bytes.
CONTENT, BLOB_ID = b"hello\n", "ce013625030ba8dba906f756967f9e9ca394464a"


@pytest.fixture
def server(tmp_path, monkeypatch):
    served = tmp_path / "served"
    served.mkdir()
    monkeypatch.setenv("CSC_CACHE", str(tmp_path / "cache"))
    files = {f"sighan1{n}": {"sha256": hashlib.sha256(CONTENT).hexdigest()} for n in "345"}
    for name, check in (files | {"wang271k": {"git_blob_id": BLOB_ID}}).items():
        (served / name).write_bytes(CONTENT)
        monkeypatch.setitem(download.FILES, name, download.PublicFile(name, **check))
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield served, f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.mark.parametrize(("name", "file"), [("sighan", "sighan14"), ("wang271k", "wang271k")])
def test_a_download_shows_progress_is_cached_and_is_found_by_name(csc, server, name, file):
    served, url = server
    with pytest.raises(InputError, match=f"csc data download {name}"):
        find_files([file])
    first = csc("data", "download", name, "--from", url)
    assert "100%" in first.err
    assert find_files([file])[0].read_bytes() == CONTENT
    (served / file).unlink()
    assert csc("data", "download", name, "--from", url).out == first.out


def test_a_wrong_or_missing_file_is_refused_and_not_kept(csc, server):
    served, url = server
    (served / "wang271k").write_bytes(b"other")
    assert "checksum" in csc("data", "download", "wang271k", "--from", url).err
    (served / "wang271k").unlink()
    assert "could not download" in csc("data", "download", "wang271k", "--from", url).err
    assert not list(download.FILES["wang271k"].path.parent.iterdir())
