"""deploy/kubernetes, built by kustomize, checked against the schemas and run as plain processes."""

import base64
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from stoneage.catalog import SERVICES
from stoneage.embedded.binary import PINNED_VERSION
from stoneage.gateway.routes.pages import _PAGES as PAGES
from tests.deploy.plain import AGAINST_A_BOT, ROOT, Machine, get, healthy
from tests.support.api import Api
from tests.support.processes import stoneage
from tests.support.tools import tool

VALIDATE = Path(sys.executable).with_name("kubernetes-validate")
NAME = "app.kubernetes.io/name"


def manifests_in(folder):
    copy = folder / "manifests"
    shutil.copytree(ROOT / "deploy/kubernetes", copy, ignore=shutil.ignore_patterns(".env"))
    subprocess.run([copy / "make-secrets"], check=True)
    return copy


def build(folder):
    """Each object, by kind and name."""
    command = [tool("kustomize"), "build", folder, "--output", folder / "built.yaml"]
    subprocess.run(command, check=True)
    objects = {}
    for each in yaml.safe_load_all((folder / "built.yaml").read_text()):
        objects.setdefault(each["kind"], {})[each["metadata"]["name"]] = each
    return objects


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return manifests_in(tmp_path_factory.mktemp("kubernetes"))


@pytest.fixture(scope="module")
def built(folder):
    return build(folder)


def pod_of(workload):
    pod = workload["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    return pod, container


def variables_of(container, built):
    """As the kubelet works them out."""
    secrets = {
        name: {key: base64.b64decode(text).decode() for key, text in secret["data"].items()}
        for name, secret in built["Secret"].items()
    }
    found = {}
    for source in container.get("envFrom", []):
        if "secretRef" in source:
            found |= secrets[source["secretRef"]["name"]]
        else:
            found |= built["ConfigMap"][source["configMapRef"]["name"]]["data"]
    for variable in container.get("env", []):
        if "value" in variable:
            found[variable["name"]] = variable["value"]
            continue
        reference = variable["valueFrom"]["secretKeyRef"]
        if reference["key"] in secrets[reference["name"]] or not reference.get("optional"):
            found[variable["name"]] = secrets[reference["name"]][reference["key"]]
    return found


def claims_of(pod, container):
    claims = {
        v["name"]: v.get("persistentVolumeClaim", {}).get("claimName") for v in pod["volumes"]
    }
    mounts = container["volumeMounts"]
    return {each["mountPath"]: claims[each["name"]] for each in mounts if claims[each["name"]]}


def test_the_manifests_fit_the_schemas_and_a_misspelt_field_would_not(folder, built):
    text = (folder / "built.yaml").read_text()
    first_deployment = next(part for part in text.split("---\n") if "\nkind: Deployment" in part)
    (folder / "misspelt.yaml").write_text(first_deployment.replace("livenessProbe", "liveProbe"))
    good, bad = (
        subprocess.run([VALIDATE, "--strict", folder / name], capture_output=True, text=True)
        for name in ("built.yaml", "misspelt.yaml")
    )
    assert good.returncode == 0, good.stdout
    assert good.stdout.count("passed for resource") == text.count("\nkind: ")
    assert bad.returncode != 0
    assert "liveProbe" in bad.stdout


def test_secrets_are_private_and_never_replaced(folder):
    before = (folder / ".env").read_text()
    assert subprocess.run([folder / "make-secrets"], capture_output=True).returncode != 0
    assert (folder / ".env").read_text() == before
    assert (folder / ".env").stat().st_mode & 0o077 == 0
    assert len(set(re.findall(r"[0-9a-f]{64}", before))) == 4


def test_the_secrets_of_a_deployment_with_no_database_gain_its_login(tmp_path):
    folder, before = manifests_in(tmp_path), "STONEAGE_SECRET=the-one-of-release-0.1.0"
    (folder / ".env").write_text(before)
    subprocess.run([folder / "make-secrets"], check=True)
    kept, url, password = (folder / ".env").read_text().split()
    assert kept == before
    assert f":{password.removeprefix('POSTGRES_PASSWORD=')}@postgres:" in url


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_probed_limited_budgeted_and_scaled(built, name):
    deployment = built["Deployment"][name]
    pod, container = pod_of(deployment)
    assert container["args"][:2] == ["run", name]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert container[probe]["httpGet"] == {"path": "/healthz", "port": "http"}
    assert container["ports"] == [{"name": "http", "containerPort": 8000}]
    assert set(container["resources"]["limits"]) == {"cpu", "memory"}
    assert pod["securityContext"]["runAsNonRoot"]
    assert ("STONEAGE_SIGNING_KEY" in variables_of(container, built)) == (name == "audit")
    assert built["PodDisruptionBudget"][name]["spec"]["selector"] == deployment["spec"]["selector"]
    assert deployment["spec"]["selector"]["matchLabels"][NAME] == name
    autoscaler = built["HorizontalPodAutoscaler"][name]["spec"]
    assert (autoscaler["scaleTargetRef"]["name"], autoscaler["minReplicas"]) == (name, 2)
    partitions = int(variables_of(container, built)["STONEAGE_PARTITIONS"])
    assert name == "gateway" or autoscaler["maxReplicas"] == partitions
    allowed = built["NetworkPolicy"]["redis"]["spec"]["ingress"][0]["from"][0]["podSelector"]
    labels = deployment["spec"]["template"]["metadata"]["labels"]
    assert allowed["matchLabels"].items() <= labels.items()


def test_with_s3_its_login_takes_the_place_of_the_volume(built, tmp_path):
    folder, login = manifests_in(tmp_path), {"AWS_ACCESS_KEY_ID": "a", "AWS_SECRET_ACCESS_KEY": "b"}
    with (folder / ".env").open("a") as secrets:
        secrets.writelines(f"{name}={value}\n" for name, value in login.items())
    settings = folder / "kustomization.yaml"
    settings.write_text(settings.read_text().replace("# components:", "components:"))
    with_s3 = build(folder)
    assert "PersistentVolumeClaim" not in with_s3
    for kind, name in [("StatefulSet", "toolbox"), *[("Deployment", name) for name in SERVICES]]:
        pod, container = pod_of(with_s3[kind][name])
        uses_the_archive = bool(claims_of(*pod_of(built[kind][name])))
        assert (login.items() <= variables_of(container, with_s3).items()) == uses_the_archive
        assert [volume["name"] for volume in pod["volumes"] + container["volumeMounts"]] == [
            "scratch"
        ] * 2


def test_the_pods_commands_and_variables_play_a_game_and_back_it_up(built, tmp_path):
    with Machine(tmp_path) as machine:
        _, redis = pod_of(built["StatefulSet"]["redis"])
        assert redis["image"] == f"redis:{PINNED_VERSION}"
        known = {f"$({name})": text for name, text in variables_of(redis, built).items()}
        machine.run_redis([known.get(word, word) for word in redis["command"] + redis["args"]])
        assert redis["args"][redis["args"].index("--save") + 1] == ""
        machine.run_postgres(variables_of(pod_of(built["StatefulSet"]["postgres"])[1], built))
        for name in SERVICES:
            pod, container = pod_of(built["Deployment"][name])
            variables = variables_of(container, built) | {"STONEAGE_ARCHIVE_AFTER_SECONDS": "0"}
            machine.run_service(name, container["args"], variables, claims_of(pod, container))
        for service in machine.services.values():
            healthy(service)
        url = machine.services["gateway"].url
        machine.play_and_archive(Api(url).create(AGAINST_A_BOT))
        login = {"name": "Ada", "password": "flint and tinder"}
        Api(url).post("/v1/accounts", json=login).raise_for_status()
        check_the_ingress(built["Ingress"]["gateway"], url)

        audit = pod_of(built["Deployment"]["audit"])
        toolbox = pod_of(built["StatefulSet"]["toolbox"])
        assert claims_of(*toolbox) == claims_of(*audit)
        assert variables_of(toolbox[1], built).items() >= variables_of(audit[1], built).items()
        saved = stoneage("backup", tmp_path / "backup.gz", env=machine.services["audit"].env)
        assert saved.returncode == 0, saved.stderr
        assert re.search(
            r"1 from the archive .* 1 account, the secret, the signing key\.$", saved.stdout
        )

        assert machine.stop_services() == {0}


def check_the_ingress(ingress, url):
    def public(path):
        return any(
            path == rule["path"]
            or (rule["pathType"] == "Prefix" and path.startswith(f"{rule['path']}/"))
            for rule in ingress["spec"]["rules"][0]["http"]["paths"]
        )

    routes = {"/metrics", "/healthz", *get(f"{url}/openapi.json").json()["paths"]}
    routes |= {"/", *PAGES, "/service-worker.js", "/docs", "/openapi.json", "/asyncapi.json"}
    for page in ("/", "/docs"):
        links = re.findall(r'(?:href|src)="(?!\w+:|#)[./]*([^"]*)"', get(url + page).text)
        routes |= {f"/{link}" for link in links}
    assert {route for route in routes if not public(route)} == {"/metrics", "/healthz"}
