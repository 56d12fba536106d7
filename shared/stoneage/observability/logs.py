"""Log lines: JSON on standard error, or text for a person at a terminal."""

import asyncio
import json
import logging
import sys
import traceback
import warnings
from typing import Any, TextIO, cast

import orjson
import structlog
from pydantic import ValidationError
from pydantic.warnings import UnsupportedFieldAttributeWarning

from stoneage.config.settings import Settings
from stoneage.observability import output


def configure(settings: Settings) -> None:
    output.protect("stderr")
    text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%H:%M:%S" if text else "iso", utc=not text),
            structlog.dev.ConsoleRenderer() if text else _as_json,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, _StandardError())),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[_Forward()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # FastAPI causes this one with each aliased parameter, and cannot hide it in every thread.
    warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)


def logger(service: str) -> structlog.typing.FilteringBoundLogger:
    bound: structlog.typing.FilteringBoundLogger = structlog.get_logger().bind(service=service)
    return bound


def describe(error: BaseException) -> str:
    """One line about an error. Pydantic's own text quotes the input, which may hold a seed."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"invalid {error.title[:40]}: {first['type']}"
    return f"{type(error).__name__}: {str(error)[:300]}"


def error_fields(error: BaseException) -> dict[str, str]:
    """The fields of a log line about an exception."""
    return {"error": describe(error), "trace": "".join(traceback.format_tb(error.__traceback__))}


def _as_json(_logger: Any, _level: str, line: Any) -> str:
    try:
        return orjson.dumps(line, default=repr).decode()
    except orjson.JSONEncodeError:  # Such as half a surrogate pair, in a path or an error's text.
        return json.dumps(line, default=repr, skipkeys=True, separators=(",", ":"))


class _StandardError:
    """Whatever `sys.stderr` is at the moment: one that was replaced may have been closed."""

    def write(self, line: str) -> None:
        sys.stderr.write(line)

    def flush(self) -> None:
        sys.stderr.flush()


class _Forward(logging.Handler):
    """Passes what libraries log with the standard `logging` module on to structlog."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, asyncio.CancelledError):
            # uvicorn cancels unfinished requests when it stops, and logs how many there were.
            return
        # structlog knows only the five standard levels.
        level = min(record.levelno // 10 * 10, logging.CRITICAL)
        logger(record.name).log(
            level, record.getMessage().strip(), **(error_fields(error) if error else {})
        )
