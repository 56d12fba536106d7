"""The archive's permissions are tried at start, and a failure names the one that is lacking."""

import os
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from stoneage.archive import access
from stoneage.archive.files import Archive
from stoneage.preflight.archive_access import check_archive_access

NOBODY = 65534


async def finding(location, service):
    (found,) = await check_archive_access(Archive(str(location)), [service])
    return found


@contextmanager
def not_as_root(folder):
    """No permission stops root."""
    user = os.geteuid()
    for path in (folder, *folder.rglob("*")):
        os.chown(path, user or NOBODY, -1)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    ("path", "mode", "problem", "gateway"),
    [
        (".", 0o500, "cannot be written", "ok"),
        ("aa", 0o500, "cannot be written", "ok"),
        (".", 0o300, "cannot be listed", "error"),
        ("aa", 0o200, "cannot be read", "error"),
        ("aa/game.jsonl.gz", 0o200, "cannot be read", "error"),
    ],
)
async def test_a_folders_permissions(path, mode, problem, gateway):
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "aa").mkdir()
        (folder / "aa/game.jsonl.gz").touch()
        assert (await finding(folder, "audit")).level == "ok"
        with not_as_root(folder):
            (folder / path).chmod(mode)
            writer, reader = await finding(folder, "audit"), await finding(folder, "gateway")
    assert (writer.level, reader.level) == ("error", gateway)
    assert problem in writer.problem
    assert "chown -R" in writer.remedy


async def test_a_check_makes_nothing_and_is_only_for_services_that_use_the_archive(tmp_path):
    assert (await finding(tmp_path / "new/archive", "audit")).level == "ok"
    assert not list(tmp_path.iterdir())
    assert await check_archive_access(Archive("nonsense://x"), ["feeding"]) == []


async def test_what_is_no_archive_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    for location in (
        tmp_path / "file",
        tmp_path / "file/below",
        "nonsense://ada:hunter2@host/x",
        "nonsense://ada:a/hunter2@host/x",
    ):
        found = await finding(location, "gateway")
        assert (found.level, "STONEAGE_ARCHIVE" in found.remedy) == ("error", True)
        assert "hunter2" not in str(found)


class EmptyBucket(BaseHTTPRequestHandler):
    """Answers as Amazon's S3 does, where a missing key is 404 only for those who may list."""

    protocol_version = "HTTP/1.1"
    allowed = ()

    def do_GET(self):
        if "list-type" in self.path:
            may = {"ListBucket", "ListBucket with a prefix"} & set(self.allowed)
            self.answer(200 if may else 403, "<ListBucketResult></ListBucketResult>")
        else:
            self.answer(404 if "ListBucket" in self.allowed else 403)

    def do_HEAD(self):
        self.do_GET()

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200 if "PutObject" in self.allowed else 403)

    def do_DELETE(self):
        self.answer(403)

    def answer(self, status, body=""):
        if code := {403: "AccessDenied", 404: "NoSuchKey"}.get(status):
            body = f"<Error><Code>{code}</Code><Message>{code}</Message></Error>"
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode() if self.command != "HEAD" else b"")

    def log_message(self, *_):
        pass


@pytest.mark.slow
async def test_a_buckets_permissions(monkeypatch):
    import s3fs

    with ThreadingHTTPServer(("127.0.0.1", 0), EmptyBucket) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", "key")
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
        monkeypatch.setattr(s3fs.S3FileSystem, "cachable", False)
        monkeypatch.setattr(access, "ANSWER_SECONDS", 60)
        for allowed, service, level, named in (
            (["PutObject"], "gateway", "error", "s3:ListBucket on the bucket"),
            (["ListBucket with a prefix"], "gateway", "error", "s3:ListBucket on the whole bucket"),
            (["ListBucket"], "audit", "error", "s3:PutObject"),
            (["ListBucket"], "gateway", "ok", "can be read"),
            (["ListBucket", "PutObject"], "audit", "ok", "can be read and written"),
        ):
            monkeypatch.setattr(EmptyBucket, "allowed", allowed)
            found = await finding("s3://games/old", service)
            assert (found.level, named in str(found)) == (level, True), found
        server.shutdown()
        # It still accepts connections, and answers on no new one.
        monkeypatch.setattr(access, "ANSWER_SECONDS", 0.2)
        assert (await finding("s3://games/old", "audit")).level == "warning"
