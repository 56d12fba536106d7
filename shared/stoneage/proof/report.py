"""An audit's findings, as JSON and as lines for a person."""

from collections.abc import Iterator, Sequence
from typing import Any

from stoneage.files.text import UnreadableError
from stoneage.files.wording import quoted
from stoneage.proof.faults import Fault
from stoneage.proof.house_rule_words import described
from stoneage.proof.narration import outcome
from stoneage.proof.verdict import Verdict
from stoneage.proof.words import counted, safe, seat_names

Findings = dict[str, Any]

VERDICTS = ("verified", "incomplete", "failed", "unreadable")


def of_unreadable(file: str, error: UnreadableError) -> Findings:
    return {
        "file": file,
        "verdict": "unreadable",
        "error": {"line": error.line, "cause": error.cause},
    }


def of_verdict(file: str, verdict: Verdict, names: Sequence[str | None] | None) -> Findings:
    game, fault = verdict.game, verdict.fault
    if fault is not None:
        return {
            "file": file,
            "verdict": "failed",
            "game": game.id or None,
            "fault": fault._asdict(),
        }
    result, seats = game.state.result, game.created.seats if game.created else ()
    called = seat_names(seats, names or ())
    return {
        "file": file,
        "verdict": "verified" if game.state.over else "incomplete",
        "game": game.id,
        "status": game.state.status,
        "commits": game.seq,
        "hash": game.hash,
        "dice": game.state.dice_rolled,
        "outcome": result and outcome(result, called),
        "format": game.format,
        "rules": game.state.rules,
        "house_rules": game.state.house_rules.chosen(),
        "house_rules_text": described(game.state.house_rules, called),
        "signed_by": verdict.signed_by,
        "receipts": verdict.receipts,
        "unchecked": [{"code": gap.name.lower(), "text": gap.value} for gap in verdict.gaps],
    }


def lines(findings: Findings, *, brief: bool) -> list[str]:
    """In brief, a sound file takes one line, whose codes `legend` explains."""
    file, verdict = findings["file"], findings["verdict"]
    if verdict == "unreadable":
        told = [f"{file}: UNREADABLE: {UnreadableError(**findings['error'])}"]
    elif verdict == "failed":
        first, *details = fault_lines(Fault(**findings["fault"]))
        told = [f"{file}: FAILED: {first}", *details]
    elif brief:
        codes = ", ".join(gap["code"] for gap in findings["unchecked"])
        size = counted(findings["commits"], "commit")
        house_rules = ", house rules" if findings["house_rules"] else ""
        told = [f"{file}: {verdict}, {size}{house_rules} [{codes}]"]
    else:
        told = [f"{file}: {verdict}", *_in_full(findings)]
    return [safe(line) for line in told]


def legend(findings: Sequence[Findings]) -> list[str]:
    gaps = {gap["code"]: gap["text"] for each in findings for gap in each.get("unchecked", ())}
    return [f"[{code}] {text}" for code, text in gaps.items()]


def fault_lines(fault: Fault) -> list[str]:
    places = [fault.seq and f"commit {fault.seq}", fault.line and f"line {fault.line}"]
    where = ", ".join(place for place in places if place)
    told = [safe(f"{where}: {fault.cause}" if where else fault.cause)]
    if fault.expected is not None or fault.found is not None:
        for label, value in (("expected", fault.expected), ("found   ", fault.found)):
            told.append(f"  {label} {'nothing' if value is None else quoted(value)}")
    return told


def _in_full(findings: Findings) -> Iterator[str]:
    yield f"  Game {findings['game']} is {findings['status']}. {findings['outcome'] or ''}".rstrip()
    yield from (f"  House rule: {each}" for each in findings["house_rules_text"])
    yield "  Checked:"
    yield f"  - The hash chain of {counted(findings['commits'], 'commit')}, to {findings['hash']}."
    yield "  - Every move is legal, and every event is the one that the rules give."
    if findings["verdict"] == "verified":
        dice = counted(findings["dice"], "die", "dice")
        yield f"  - The seed fits its commitment, and gives the shuffles and the {dice}."
    if findings["receipts"]:
        yield f"  - The history agrees with {counted(findings['receipts'], 'receipt')}."
    if findings["signed_by"]:
        yield f"  - It is signed by {findings['signed_by']}."
    yield "  Not checked:"
    yield from (f"  - {gap['text']}" for gap in findings["unchecked"])
