"""Downloads, from a hub on loopback, by processes that are really killed."""

import hashlib
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from engine.models.download import forget_downloads

WEIGHTS = random.Random(0).randbytes(24 * 2**20)
FETCH = """
from engine.models.download import downloaded
with downloaded("own/tiny", "1", ["model.safetensors"]) as folder:
    print(folder / "model.safetensors")
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self, start=0):
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(WEIGHTS) - start)
        self.send_header("ETag", f'"{hashlib.sha256(WEIGHTS).hexdigest()}"')
        self.send_header("X-Repo-Commit", "1")
        self.end_headers()

    def do_GET(self):
        if not self.path.endswith("model.safetensors"):
            return self.send_error(404)
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        self.server.starts.append(start)
        self.do_HEAD(start)
        if len(self.server.starts) == 1:  # The line goes dead near the end.
            with suppress(ConnectionError):
                self.wfile.write(WEIGHTS[:-1000])
                self.rfile.read()
            return None
        return self.wfile.write(WEIGHTS[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.starts = []
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "600")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setenv("CLOZEBOT_CACHE_DIR", str(tmp_path))
        yield server
        server.shutdown()


@pytest.fixture
def partial(hub, tmp_path):
    """What a killed download leaves."""
    file = tmp_path / "downloads/own--tiny-1/model.safetensors.partial"
    with subprocess.Popen([sys.executable, "-c", FETCH]) as process:
        while process.poll() is None and not (file.exists() and file.stat().st_size):
            time.sleep(0.05)
        process.kill()
    return file


def fetch():
    return subprocess.run([sys.executable, "-c", FETCH], capture_output=True, text=True)


def test_a_killed_download_goes_on_where_it_stopped_and_is_then_kept(hub, partial):
    kept = partial.stat().st_size
    forget_downloads()

    assert fetch().stdout == fetch().stdout == f"{partial.with_suffix('')}\n"
    assert hub.starts == [0, kept]
    assert partial.with_suffix("").read_bytes() == WEIGHTS

    forget_downloads()
    assert not partial.parent.exists()


def test_a_damaged_download_is_refused_and_fetched_again(hub, partial):
    partial.write_bytes(b"spoilt")

    assert "own/tiny arrived damaged" in fetch().stderr
    assert fetch().returncode == 0
    assert partial.with_suffix("").read_bytes() == WEIGHTS
