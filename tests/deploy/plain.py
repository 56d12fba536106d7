"""Running what a deployment runs in containers as plain processes, on loopback."""

import re
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from stoneage.proof.export import parse_export
from stoneage.proof.verdict import audit
from tests.faults.rig.engines import free_port
from tests.support.api import TLS
from tests.support.postgres import Postgres
from tests.support.processes import Process
from tests.support.tools import tool
from tests.support.waiting import PATIENCE_SECONDS, until

ROOT = Path(__file__).resolve().parents[2]
HOME = "/var/lib/stoneage"
HOST = "127.0.0.1"
AGAINST_A_BOT = [{"name": "Ada"}, {"bot": "greedy"}]


def get(url, **params):
    """The answer, or None while nothing listens."""
    try:
        return httpx.get(url, params=params, timeout=PATIENCE_SECONDS, trust_env=False, verify=TLS)
    except httpx.TransportError:
        return None


def answers(url):
    return until(lambda: (found := get(url)) and found.status_code == 200, f"{url} to answer")


def healthy(service):
    def seen():
        assert service.process.poll() is None, f"{service.words} ended:\n{service.output}"
        return (found := get(f"{service.url}/healthz")) and found.status_code == 200

    until(seen, f"{service.words} to be healthy")


class Machine(ExitStack):
    """Only addresses and mounts are changed: a volume becomes a folder, a name a free port."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.redis_port, self.services = folder, free_port(), {}
        self._databases = {}

    def run(self, name, command, **options):
        log = self.enter_context((self.folder / f"{name}.log").open("w"))
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, **options)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def run_redis(self, command):
        assert command[0] == "redis-server"
        here = ["--bind", HOST, "--port", str(self.redis_port)]
        self.run("redis", [tool("redis-8"), *command[1:], *here])

    def run_postgres(self, variables):
        """With the user, password and database that the image would make from these variables."""
        postgres = self.enter_context(Postgres())
        login = "{POSTGRES_USER}:{POSTGRES_PASSWORD}".format(**variables)
        url = f"postgresql://{login}@postgres:5432/{variables['POSTGRES_DB']}"
        self._databases[url] = postgres.new_database()

    def run_service(self, name, words, variables, mounts, host=HOST, port=None):
        """`mounts` gives the volume at each path. A path with none is this container's alone."""
        assert (variables["STONEAGE_HOST"], variables["STONEAGE_PORT"]) == ("0.0.0.0", "8000")
        archive, port = variables["STONEAGE_ARCHIVE"], port or free_port()
        url, replaced = re.subn(
            r"redis:6379$", f"{HOST}:{self.redis_port}", variables["STONEAGE_REDIS_URL"]
        )
        assert replaced
        here = {
            "STONEAGE_HOST": host,
            "STONEAGE_PORT": str(port),
            "STONEAGE_REDIS_URL": url,
            "STONEAGE_ARCHIVE": str(self.folder / "volumes" / mounts.get(archive, name)),
        }
        here["STONEAGE_DATA"] = str(self.folder / "containers" / name)
        if database := variables.get("STONEAGE_DATABASE_URL"):
            here["STONEAGE_DATABASE_URL"] = self._databases[database]
        service = self.services[name] = Process(
            words, self.folder / f"{name}.log", variables | here
        )
        service.port, service.url = port, f"http://{host}:{port}"
        return service.launch()

    def stop_services(self):
        """All at once. Gives their exit statuses."""
        for service in self.services.values():
            service.process.terminate()
        return {service.process.wait(PATIENCE_SECONDS) for service in self.services.values()}

    def __exit__(self, *error):
        for service in self.services.values():
            self.callback(service.stop, signal.SIGKILL)
        return super().__exit__(*error)

    def play_and_archive(self, game):
        """To its end, and reads it back once it has moved to the shared archive."""
        game.play(stop=lambda view: view["round"] == 2)
        game.post("/resign", 0).raise_for_status()
        counted = "stoneage_games_archived_total 1.0"
        until(lambda: counted in get(f"{self.services['audit'].url}/metrics").text, counted)
        export = game.get("/export").raise_for_status().text
        assert audit(parse_export(export)).fault is None
        assert '"signature"' in export


@contextmanager
def name_server(addresses):
    """Answers any question with these addresses, as Docker's does for a scaled service."""
    record = b"\xc0\x0c\x00\x01\x00\x01\x00\x00\x00\x01\x00\x04"
    records = b"".join(record + socket.inet_aton(address) for address in addresses)
    counts = bytes([0x85, 0x80, 0, 1, 0, len(addresses), 0, 0, 0, 0])

    def serve():
        while (asked := server.recvfrom(512))[0]:
            query, client = asked
            question = query[12 : query.index(0, 12) + 5]
            server.sendto(query[:2] + counts + question + records, client)

    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind((HOST, 0))
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        try:
            yield f"{HOST}:{server.getsockname()[1]}"
        finally:
            server.sendto(b"", server.getsockname())
            thread.join()
