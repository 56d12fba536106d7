"""Writes the parts of the deploy files that name each service, from `stoneage.catalog`.

Run it with `make deploy-files`. In each file it replaces the lines between the two markers below,
and leaves the rest, which is written by hand.
"""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from stoneage.catalog import CATALOG, NEED_DATABASE, SERVICES, ServiceEntry

ROOT = Path(__file__).parent.parent
BEGIN = "# Generated from the catalog of services by `make deploy-files`."
END = "# End of the generated part."
ARCHIVE = "/var/lib/stoneage/archive"
# In Kubernetes. A copy needs a partition to work on, so only gateways can use more copies.
PARTITIONS = 4
# Taken from the secrets, if they are there, for an archive in S3.
S3_VARIABLES = (
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "AWS_REGION",
    "AWS_DEFAULT_REGION",
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
)

OPTIONAL_SECRETS = {
    "gateway": ("STONEAGE_SMTP_URL", "STONEAGE_OIDC_CLIENT_SECRET"),
    "notices": ("STONEAGE_SMTP_URL",),
}


class Size(NamedTuple):
    """What Kubernetes gives each copy of a service, and how many copies it may start."""

    memory_request: str = "256Mi"
    memory_limit: str = "1Gi"
    cpu_limit: int = 1
    max_replicas: int = PARTITIONS


# Any other service has the defaults.
SIZES = {
    "gateway": Size(memory_request="512Mi", memory_limit="2Gi", max_replicas=20),
    "bots": Size(cpu_limit=2),
}


def compose_service(service: ServiceEntry) -> str:
    lines = ["<<: *service", f"command: [run, {service.name}, --wait]"]
    variables = []
    if service.signs:
        variables += ["STONEAGE_SIGNING_KEY: ${STONEAGE_SIGNING_KEY:-}"]
    if service.name == "gateway":
        variables += [
            "# No gateway publishes a port, so whoever reaches one from outside is the proxy.",
            'STONEAGE_TRUSTED_PROXIES: "*"',
        ]
    if variables:
        lines += ["environment:", *[f"  {line}" for line in ["<<: *variables", *variables]]]
    if service.archive:
        mode = ":ro" if service.archive == "read" else ""
        lines += [f'volumes: ["archive:{ARCHIVE}{mode}"]']
    return f"{service.name}:\n" + "".join(f"  {line}\n" for line in lines)


def deployment(service: ServiceEntry) -> str:
    name, size = service.name, SIZES.get(service.name, Size())
    labels = f", labels: {{stoneage/archive: {service.archive}}}" if service.archive else ""
    text = f"""\
apiVersion: apps/v1
kind: Deployment
metadata: {{name: {name}{labels}}}
spec:
  selector: {{matchLabels: {{app.kubernetes.io/name: {name}}}}}
  template:
    metadata: {{labels: {{app.kubernetes.io/name: {name}}}}}
    spec:
      containers:
        - name: stoneage
          args: [run, {name}, --wait]
          resources:
            requests: {{cpu: 250m, memory: {size.memory_request}}}
            limits: {{cpu: "{size.cpu_limit}", memory: {size.memory_limit}}}
"""
    if name == "gateway":
        text += """\
          # The ingress needs a moment to stop sending requests here.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
"""
    secrets = dict.fromkeys(S3_VARIABLES if service.archive else (), ", optional: true")
    secrets |= dict.fromkeys(OPTIONAL_SECRETS.get(name, ()), ", optional: true")
    secrets |= {"STONEAGE_SIGNING_KEY": ""} if service.signs else {}
    # An operator runs commands, such as `backup`, in the pod that signs.
    secrets |= {"STONEAGE_DATABASE_URL": ""} if service.database or service.signs else {}
    text += "          env:\n" if secrets else ""
    for key, optional in secrets.items():
        text += f"""\
            - name: {key}
              valueFrom: {{secretKeyRef: {{name: secrets, key: {key}{optional}}}}}
"""
    if service.archive:
        mode = ", readOnly: true" if service.archive == "read" else ""
        text += f"""\
          volumeMounts: [{{name: archive, mountPath: {ARCHIVE}{mode}}}]
      volumes: [{{name: archive, persistentVolumeClaim: {{claimName: archive}}}}]
"""
    return text


def autoscaler(service: ServiceEntry) -> str:
    return f"""\
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{name: {service.name}}}
spec:
  scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {service.name}}}
  minReplicas: 2
  maxReplicas: {SIZES.get(service.name, Size()).max_replicas}
  metrics:
    - type: Resource
      resource: {{name: cpu, target: {{type: AverageValue, averageValue: 600m}}}}
"""


def disruption_budget(service: ServiceEntry) -> str:
    return f"""\
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{name: {service.name}}}
spec: {{maxUnavailable: 1, selector: {{matchLabels: {{app.kubernetes.io/name: {service.name}}}}}}}
"""


def service_down_expression() -> str:
    terms = [
        f'absent(stoneage_redis_errors_total{{service="{name}"}})'
        + (" and on () max(stoneage_has_database) == 1" if name in NEED_DATABASE else "")
        for name in SERVICES
    ]
    return "expr: >-\n  " + "\n  or ".join(terms) + "\n"


def _for_each(render: Callable[[ServiceEntry], str], separator: str) -> str:
    return separator.join(map(render, CATALOG))


def generated_parts() -> dict[str, str]:
    return {
        "docker-compose.yml": _for_each(compose_service, "\n"),
        "deploy/kubernetes/deployments.yaml": _for_each(deployment, "---\n"),
        "deploy/kubernetes/autoscaling.yaml": _for_each(autoscaler, "---\n"),
        "deploy/kubernetes/disruption.yaml": _for_each(disruption_budget, "---\n"),
        "deploy/kubernetes/kustomization.yaml": f"- STONEAGE_PARTITIONS={PARTITIONS}\n",
        "deploy/prometheus/alerts.yml": service_down_expression(),
        "deploy/prometheus/prometheus.yml": "".join(f"- {name}\n" for name in SERVICES),
    }


def outdated_files() -> dict[Path, str]:
    """Each file that does not match the catalog, and the text that it should have."""
    outdated = {}
    for name, part in generated_parts().items():
        text = (ROOT / name).read_text(encoding="utf-8")
        marked = re.search(
            rf"^( *){re.escape(BEGIN)}\n(.*?)^ *{re.escape(END)}$", text, re.M | re.S
        )
        if marked is None:
            raise SystemExit(f"{name} has lost its markers: {BEGIN!r} and {END!r}")
        wanted = text[: marked.start(2)] + indent(part, marked[1]) + text[marked.end(2) :]
        if wanted != text:
            outdated[ROOT / name] = wanted
    return outdated


def main() -> None:
    for path, text in outdated_files().items():
        path.write_text(text, encoding="utf-8")
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
