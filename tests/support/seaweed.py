"""A real S3 server on loopback: SeaweedFS, whose `weed` is on PATH or in .tools/bin."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import s3fs

from tests.support.paths import ROOT
from tests.support.prerequisites import missing
from tests.support.waiting import until

TOOLS = ROOT / ".tools/bin"
KEY, SECRET, BUCKET = "test-key", "test-secret", "games"
# A key with the same secret that may get and put, and nothing else.
NO_LISTING = "no-listing"


@contextmanager
def real_s3(folder):
    """Gives the variables that lead to it, and a client. It has one empty bucket."""
    weed = shutil.which("weed") or shutil.which("weed", path=TOOLS)
    if weed is None:
        missing("SeaweedFS's `weed` is neither on PATH nor in .tools/bin")
    identities = [
        {"name": key, "credentials": [{"accessKey": key, "secretKey": SECRET}], "actions": actions}
        for key, actions in ((KEY, ["Admin"]), (NO_LISTING, ["Read", "Write"]))
    ]
    config = folder / "s3.json"
    config.write_text(json.dumps({"identities": identities}))
    ports = _free_ports(
        f"{part}.port{kind}"
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    )
    options = {
        **ports,
        "dir": folder,
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.raftHashicorp": "true",  # It elects itself in 1 s, not 15.
        "master.volumeSizeLimitMB": 8,
        "volume.max": 50,
        "volume.minFreeSpace": 0,
        "s3": "true",
        "s3.config": config,
        "s3.port.iceberg": 0,
        "filer.localSocket": "filer.sock",
        "s3.localSocket": "s3.sock",
    }
    url = f"http://127.0.0.1:{ports['s3.port']}"
    with (folder / "weed.log").open("wb") as log:
        command = [weed, "server", *(f"-{name}={value}" for name, value in options.items())]
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        until(lambda: _listens(process, ports["s3.port"], folder), "SeaweedFS to listen")
        files = s3fs.S3FileSystem(
            endpoint_url=url, key=KEY, secret=SECRET, use_listings_cache=False
        )
        files.call_s3("create_bucket", Bucket=BUCKET)
        variables = {
            "AWS_ENDPOINT_URL": url,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        yield variables, files
    finally:
        process.kill()
        process.wait()


def _free_ports(names):
    with ExitStack() as held:
        listeners = {
            name: held.enter_context(socket.create_server(("127.0.0.1", 0))) for name in names
        }
        return {name: listener.getsockname()[1] for name, listener in listeners.items()}


def _listens(process, port, folder):
    assert process.poll() is None, (folder / "weed.log").read_text()
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
