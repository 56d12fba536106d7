"""The key by which push services know this server (VAPID, RFC 8292)."""

import base64
import hmac
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


@cache
def private_key(secret: bytes) -> ec.EllipticCurvePrivateKey:
    """Derived from the server's secret, so every copy has the same and none is stored."""
    # 31 bytes are always below the order of the curve.
    number = int.from_bytes(hmac.digest(secret, b"push key", "sha256")[:31])
    return ec.derive_private_key(number + 1, ec.SECP256R1())


def public_key(secret: bytes) -> str:
    """As a browser takes it for `applicationServerKey`."""
    key = private_key(secret).public_key()
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def browser_key(text: str) -> str:
    """Raises ValueError unless it is a browser's `p256dh`."""
    try:
        point = base64.urlsafe_b64decode(f"{text}==")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise ValueError("give a point of the curve P-256, in base64url") from None
    return text
