"""The alerts and the dashboard, run by Prometheus's own `promtool`."""

import importlib
import json
import re
import shutil
import subprocess
from itertools import accumulate
from typing import NamedTuple

import pytest
import yaml
from prometheus_client import REGISTRY

from stoneage.catalog import NEED_DATABASE, SERVICES
from tests.support.paths import ROOT
from tests.support.prerequisites import missing

ALERTS = ROOT / "deploy/prometheus/alerts.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]}
PANELS = json.loads((ROOT / "deploy/grafana/dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]

# Each story is healthy until its trouble starts, and again once that is over.
TROUBLE_AT, STORY_SECONDS = 600, 6_600


def promtool(*words):
    program = shutil.which("promtool") or missing("promtool, which is in Debian's prometheus")
    done = subprocess.run([program, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def healthy():
    """Each gauge's value, and what each counter gains in a second."""
    return {
        **{f'redis_errors_total{{service="{name}"}}': 0 for name in SERVICES},
        'lag_entries{service="scoring",instance="holder"}': 3,
        'lag_entries{service="scoring",instance="standby"}': 3,
        'entries_total{service="scoring",instance="holder"}': 50,
        'entries_total{service="scoring",instance="standby"}': 0,
        'lag_entries{service="webhooks"}': 0,
        'entries_total{service="webhooks"}': 0,
        'dead_letters_total{service="scoring"}': 0,
        'move_seconds_bucket{le="0.5"}': 199,
        'move_seconds_bucket{le="1"}': 200,
        'move_seconds_bucket{le="+Inf"}': 200,
        "has_database": 1,
        "database_errors_total": 0,
        "audit_failures_total": 0,
        "archive_failures_total": 0,
        "webhooks_dropped_total": 0,
    }


class Story(NamedTuple):
    # How the series differ during the trouble. None is a series that is gone.
    trouble: dict
    seconds: int
    # How long after the trouble's start the alert has to be firing.
    fires_after: int
    # Trouble that lasts only this long is no cause for an alert.
    harmless_seconds: int = 0
    service: str | None = None


STORIES = {
    "StoneageServiceDown": Story(
        {'redis_errors_total{service="feeding"}': None}, 600, 150, 30, "feeding"
    ),
    "StoneageRedisAway": Story({'redis_errors_total{service="table"}': 50}, 600, 240, 30),
    "StoneageDatabaseAway": Story({"database_errors_total": 1}, 900, 450, 30),
    "StoneageBacklog": Story(
        {'lag_entries{service="scoring",instance="holder"}': 1001}, 900, 390, 180, "scoring"
    ),
    "StoneageNoProgress": Story(
        {'entries_total{service="scoring",instance="holder"}': 0}, 900, 390, 120, "scoring"
    ),
    "StoneageAuditFailed": Story({"audit_failures_total": 1}, 1, 90),
    "StoneageSlowMoves": Story({'move_seconds_bucket{le="0.5"}': 190}, 1800, 900, 180),
    "StoneageDeadLetters": Story({'dead_letters_total{service="scoring"}': 1}, 1, 90, 0, "scoring"),
    "StoneageArchiveFailing": Story({"archive_failures_total": 1}, 1800, 1320, 120),
    "StoneageWebhooksDropped": Story({"webhooks_dropped_total": 1}, 1, 90),
}


def series_of(trouble, seconds, scrape_seconds):
    for name, usual in healthy().items():
        values = [usual] * STORY_SECONDS
        values[TROUBLE_AT : TROUBLE_AT + seconds] = [trouble.get(name, usual)] * seconds
        gone = [value is None for value in values]
        if not name.startswith(("lag_", "has_")):
            values = list(accumulate(value or 0 for value in values))
        scraped = range(0, STORY_SECONDS, scrape_seconds)
        samples = ["stale" if gone[second] else str(values[second]) for second in scraped]
        yield {"series": f"stoneage_{name}", "values": " ".join(samples)}


def case(name, trouble, seconds, scrape_seconds, expected):
    """`expected` maps a query and a time to the labels of what it must give."""
    return {
        "name": name,
        "interval": f"{scrape_seconds}s",
        "input_series": list(series_of(trouble, seconds, scrape_seconds)),
        "promql_expr_test": [
            {
                "expr": query,
                "eval_time": f"{second}s",
                "exp_samples": [{"labels": labels, "value": 1} for labels in found],
            }
            for (query, second), found in expected.items()
        ],
    }


@pytest.mark.parametrize("scrape_seconds", [pytest.param(15, marks=pytest.mark.long), 60])
def test_each_alert_fires_for_its_trouble_alone_and_ends_with_it(tmp_path, scrape_seconds):
    assert set(STORIES) == set(RULES)
    firing, end = 'ALERTS{alertstate="firing"}', STORY_SECONDS - 60
    now = f"group by (alertname, service) ({firing})"
    ever = f"group by (alertname, service) (count_over_time({firing}[{STORY_SECONDS}s]))"
    cases = []
    for alert, story in STORIES.items():
        service = f',service="{story.service}"' if story.service else ""
        this = [f'{{alertname="{alert}"{service}}}']
        expected = {
            (ever, TROUBLE_AT - 1): [],
            (now, TROUBLE_AT + story.fires_after): this,
            (ever, end): this,
            (now, end): [],
        }
        cases.append(case(alert, story.trouble, story.seconds, scrape_seconds, expected))
        if brief := story.harmless_seconds:
            silent = {(ever, TROUBLE_AT + 1800): []}
            cases.append(case(f"{alert}, briefly", story.trouble, brief, scrape_seconds, silent))
    ten_services = {f'redis_errors_total{{service="{name}"}}': None for name in NEED_DATABASE}
    ten_services["has_database"] = 0
    cases.append(case("no database", ten_services, 900, scrape_seconds, {(ever, end): []}))
    down = {(ever, end): ['{alertname="StoneageServiceDown",service="ratings"}']}
    no_ratings = {'redis_errors_total{service="ratings"}': None}
    cases.append(case("no ratings", no_ratings, 900, scrape_seconds, down))
    tests = {"rule_files": [str(ALERTS)], "evaluation_interval": "30s", "tests": cases}
    (tmp_path / "tests.yml").write_text(json.dumps(tests))
    promtool("test", "rules", tmp_path / "tests.yml")


def exported():
    """The name of each series that a service exports."""
    for name in SERVICES:
        importlib.import_module(f"stoneage.{name}.app")
    suffixes = {"counter": ["_total"], "gauge": [""], "histogram": ["_bucket", "_sum", "_count"]}
    return {
        family.name + suffix
        for family in REGISTRY.collect()
        for suffix in suffixes.get(family.type, ())
    }


def test_each_query_of_the_dashboard_is_promql_and_names_metrics_that_are_exported(tmp_path):
    known = exported()
    for query in QUERIES:
        assert set() < set(re.findall(r"stoneage_\w+", query)) <= known, query
    filled_in = [re.sub(r"\$__(rate_interval|range)", "5m", query) for query in QUERIES]
    rules = [{"record": f"query_{at}", "expr": query} for at, query in enumerate(filled_in)]
    (tmp_path / "rules.yml").write_text(json.dumps({"groups": [{"name": "all", "rules": rules}]}))
    promtool("check", "rules", tmp_path / "rules.yml")
