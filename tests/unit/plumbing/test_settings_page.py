"""docs/settings.md is complete, and nothing that we ship names a setting that does not exist."""

import re
from pathlib import Path

from stoneage.config.settings import Settings

ROOT = Path(__file__).resolve().parents[3]
DEFAULTS = {
    f"STONEAGE_{name.upper()}": "per user" if field.default_factory else field.default
    for name, field in Settings.model_fields.items()
}


def test_every_setting_is_listed_with_its_default_and_a_meaning():
    page = (ROOT / "docs/settings.md").read_text()
    listed = re.findall(r"^\| `(STONEAGE_\w+)` \| (.+?) \| .{10,} \|$", page, re.M)
    shown = [
        (name, "unset" if value in (None, "", []) else str(value).lower())
        for name, value in DEFAULTS.items()
    ]
    assert sorted(listed) == sorted(shown)


def test_the_deployments_name_only_real_settings():
    files = [ROOT / "docker-compose.yml", ROOT / "docs/operations.md", *ROOT.glob("deploy/**/*")]
    text = "".join(file.read_text() for file in files if file.is_file())
    assert set() < set(re.findall(r"STONEAGE_[A-Z_]+", text)) <= set(DEFAULTS)
