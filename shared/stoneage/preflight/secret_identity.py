"""Whether the secret and the signing key are those that this deployment has used."""

from stoneage.preflight.findings import Finding
from stoneage.proof.signing import Signer
from stoneage.runtime.context import Context
from stoneage.store.deployment import marks, registry, signing_keys, traces
from stoneage.store.deployment.marks import GIVEN, OWN, Marks, fingerprint

_SET_SECRET = (
    "set it as before, or change it on purpose with `stoneage adopt secret`, "
    "which voids every token that comes from another"
)
_KEY_LEFT_OUT = Finding(
    "error",
    "signing key",
    "STONEAGE_SIGNING_KEY is not set, so games would get another key",
    "set it as before, or run `stoneage adopt signing-key` to derive one from the secret",
)
# Without marks, a wrong secret looks just like a signing key that is left out.
_EITHER_HAS_CHANGED = Finding(
    "error",
    "signing key",
    "STONEAGE_SECRET or STONEAGE_SIGNING_KEY is not as it was when audit published its last key",
    "set both as before, or confirm these settings with `stoneage adopt secret`, "
    "which voids only the tokens that come from another secret",
)


async def check_secret(context: Context) -> list[Finding]:
    known, given = await marks.read(context.redis), _given_secret(context)
    secret = given or known.stored_secret
    if known.secret_fingerprint:
        right = bool(secret) and fingerprint(secret) == known.expected_fingerprint
    else:
        right = await _may_be_adopted(context, known, given)
    if right:
        return [Finding("ok", "secret", "the secret is this deployment's")]
    remedy = _SET_SECRET
    if given and known.stored_secret and known.secret_source != GIVEN:
        problem = "STONEAGE_SECRET is set, but this deployment's tokens come from a secret in Redis"
        remedy = remedy.replace("set it as before", "unset it")
    elif given:
        problem = "STONEAGE_SECRET is not the secret that this deployment's tokens come from"
    elif known.secret_source == OWN:
        problem = "STONEAGE_SECRET is not set, and Redis has lost the secret that it kept"
        remedy = remedy.replace("as before", "as `stoneage restore FILE --print-secrets` shows")
    else:
        problem = "STONEAGE_SECRET is not set, but this deployment's tokens come from it"
    return [Finding("error", "secret", problem, remedy)]


async def check_signing_key(context: Context) -> list[Finding]:
    """Giving another key is how it is rotated. Leaving it out is a slip."""
    known, published = await marks.read(context.redis), await _published(context)
    if given := context.settings.signing_key:
        if published and _public_key(given.get_secret_value()) not in published:
            problem = (
                "STONEAGE_SIGNING_KEY is new, so audit publishes one more key and signs with it"
            )
            return [Finding("warning", "signing key", problem, "set it back if that is a mistake")]
    elif known.signing_key_source == GIVEN:
        return [_KEY_LEFT_OUT]
    elif not known.signing_key_source and not await _matches_published(context, known):
        return [_KEY_LEFT_OUT if known.secret_fingerprint else _EITHER_HAS_CHANGED]
    return [Finding("ok", "signing key", "the signing key is this deployment's")]


async def is_left_to_audit(context: Context) -> bool:
    """Whether only audit can tell if the secret is right: no other service has the signing key."""
    known = await marks.read(context.redis)
    is_marked = known.secret_fingerprint or known.signing_key_source
    return not is_marked and not await _matches_published(context, known)


async def mark_secret(context: Context) -> None:
    given = _given_secret(context)
    secret = given or await registry.shared_secret(context.redis)
    source = GIVEN if given else OWN
    await marks.write(context.redis, secret_source=source, secret_fingerprint=fingerprint(secret))


def signing_key_source(context: Context) -> str:
    return GIVEN if context.settings.signing_key else OWN


async def _may_be_adopted(context: Context, known: Marks, given: str | None) -> bool:
    """Without marks, a published key that derives from a secret shows that it has been in use."""
    published = await _published(context)
    if given is None:
        if known.stored_secret:
            return True
        # A server makes its secret before its first game, and before it derives a key from it.
        return not await traces.has_had_games(context.redis, context.partitions)
    if given == known.stored_secret or _public_key(given) in published:
        return True
    return not (known.stored_secret and published[:1] == [_public_key(known.stored_secret)])


async def _matches_published(context: Context, known: Marks) -> bool:
    published, given = await _published(context), _given_secret(context)
    if not given and not known.secret_fingerprint:
        # Release 0.1.0 leaves its stored secret in Redis when another is set.
        published = published[:1]
    return not published or _public_key(given or known.stored_secret) in published


def _given_secret(context: Context) -> str | None:
    return context.settings.secret.get_secret_value() if context.settings.secret else None


async def _published(context: Context) -> list[str]:
    return [each["key"] for each in await signing_keys.published(context.redis)]


def _public_key(secret: str) -> str:
    return Signer.derived_from(secret.encode()).key
