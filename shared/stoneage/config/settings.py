"""Every setting. Each is read from the variable STONEAGE_ and its name in capitals."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

DAY = 24 * 3600


def _split_list(value: Any) -> Any:
    """In the environment, the items of a list are separated by commas or spaces."""
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Origin = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9.\[\]:-]+$")]
Positive = Annotated[int, Field(ge=1)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="STONEAGE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    # Storage
    redis_url: SecretStr | None = None
    data: Path = Field(default_factory=lambda: user_data_path("stoneage"))
    archive: str | None = None
    archive_after_seconds: int = Field(default=10, ge=0)
    feed_retention: Positive = 100_000
    min_replicas: int | None = Field(default=None, ge=0)
    cached_games: Positive = 20_000
    max_format: Positive | None = None

    # Secrets
    secret: SecretStr | None = Field(default=None, min_length=16)
    signing_key: SecretStr | None = Field(default=None, min_length=16)

    # Addresses
    host: str = "127.0.0.1"
    port: int | None = Field(default=None, ge=0, le=65535)
    public_url: str | None = Field(default=None, pattern=r"^https?://[^\s\"'<>]+$")
    path_prefix: str = Field(default="", pattern=r"^(/[A-Za-z0-9._~-]+)*$")
    trusted_proxies: Annotated[list[str], NoDecode, BeforeValidator(_split_list)] = []
    embed_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_split_list)] = []

    # Platforms
    keys_only: bool = False
    webhooks_allow_private: bool = False

    # When an unused game expires
    start_within_seconds: Positive = DAY
    idle_seconds: Positive = 14 * DAY
    all_away_seconds: int = Field(default=3600, ge=0)

    # Limits
    games_per_minute: Positive = 300
    games_per_day: Positive = 10_000
    listed_per_address: Positive = 20
    key_games_per_minute: Positive = 6_000
    requests_per_minute: Positive = 3_000
    key_requests_per_minute: Positive = 30_000
    move_tries: Positive = 300
    sockets_per_address: Positive = 1_000
    sockets_per_gateway: Positive = 50_000
    memory_full_percent: int = Field(default=80, ge=1, le=100)

    # Bots and logs
    bot_workers: Positive = 1
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower)] = (
        "info"
    )
    log_format: Literal["auto", "json", "text"] = "auto"
    log_moves: bool | None = None

    @property
    def archive_location(self) -> str:
        return self.archive or str(self.data / "archive")
