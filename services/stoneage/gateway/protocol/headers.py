"""The security headers on every answer."""

from collections.abc import Sequence

# Scripts may not turn text into markup, so a player's name can never become HTML.
TRUSTED_TYPES = "require-trusted-types-for 'script'"


def content_security_policy(embed_origins: Sequence[str], scripts: str = TRUSTED_TYPES) -> str:
    """`scripts` is the directive that restricts scripts."""
    directives = (
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
        scripts,
        " ".join(("frame-ancestors", "'self'", *embed_origins)),
    )
    return "; ".join(directives)


def security_headers(embed_origins: Sequence[str]) -> list[tuple[bytes, bytes]]:
    return [
        (b"content-security-policy", content_security_policy(embed_origins).encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"no-referrer"),
    ]
