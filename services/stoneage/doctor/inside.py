"""The checks that need the server's own settings: those of a start, and who is running."""

from collections.abc import Sequence

from stoneage.preflight.checks import check_deployment
from stoneage.preflight.database_identity import expected_services
from stoneage.preflight.findings import Finding, errors_among
from stoneage.runtime.context import Context, now_ms


async def check_from_inside(context: Context) -> list[Finding]:
    findings = await check_deployment(context)
    if any(finding.subject == "Redis" for finding in errors_among(findings)):
        return findings
    await context.refresh_membership()
    return [*findings, _running(context, await expected_services(context, context.has_database))]


def _running(context: Context, expected: Sequence[str]) -> Finding:
    missing = context.membership.missing(expected, now_ms())
    if not missing:
        return Finding("ok", "services", "every service runs")
    if len(missing) == len(expected):
        remedy = "start them with `stoneage up`, or check that this is the server's Redis"
        return Finding("error", "services", "no service runs on this Redis", remedy)
    remedy = f"start each, as with `stoneage run {missing[0]}`; its log says why it stopped"
    return Finding("error", "services", f"not running: {', '.join(missing)}", remedy)
