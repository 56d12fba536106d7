"""A tiny games portal: it creates a game, seats its users, embeds the table, records the result.

    API_KEY=key_... python examples/portal.py STONEAGE_URL [PORT]

It has no login and no database. A real portal shows a page only to the user whose token is in it.
"""

import json
import os
import secrets
import socket
import sys
from dataclasses import dataclass
from html import escape

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from stoneage.client import Client

USERS = {"user-1": "Ada", "user-2": "Ben"}
SERVER = sys.argv[1].rstrip("/")
PORT = int(sys.argv[2]) if len(sys.argv) > 2 else 9000

TABLE = """<!doctype html><title>Your table</title>
<p><a href="/">Portal</a> <output></output></p>
<iframe title="Stone Age" style="width: 100%; height: 88vh; border: 0"></iframe>
<script>
  const { address, token, name } = SEAT;
  const frame = document.querySelector("iframe");
  const origin = new URL(address).origin;
  addEventListener("message", (message) => {
    if (message.source !== frame.contentWindow || message.origin !== origin) return;
    if (message.data.type === "stoneage:ready")
      frame.contentWindow.postMessage({ type: "stoneage:token", token, name }, origin);
    if (message.data.type === "stoneage:joined")
      fetch(location.href, { method: "PUT", body: message.data.token });
    if (message.data.type === "stoneage:ended")
      document.querySelector("output").textContent = `The game is ${message.data.status}.`;
  });
  frame.src = address;
</script>"""


@dataclass
class Match:
    game: str
    # Each user's invitation, and once they have joined, the token of their seat.
    tokens: dict[str, str]
    result: str = "being played"


matches: dict[str, Match] = {}
stoneage = Client(SERVER, os.environ["API_KEY"])
listener = socket.create_server(("127.0.0.1", PORT))
signatures = Webhook(stoneage.add_webhook(f"http://127.0.0.1:{PORT}/hook", ["game.ended"]).secret)
app = FastAPI()


@app.get("/")
def home() -> HTMLResponse:
    page = (
        '<!doctype html><title>Portal</title><form method="post"><button>New match</button></form>'
    )
    for ref, match in matches.items():
        links = [f'<a href="/{ref}/{user}">Play as {escape(USERS[user])}</a>' for user in USERS]
        page += f"<p>{ref}: <output>{escape(match.result)}</output> {' '.join(links)}</p>"
    return HTMLResponse(page)


@app.post("/")
def new_match() -> RedirectResponse:
    ref = f"match-{secrets.token_hex(4)}"
    game = stoneage.create([{"ref": user} for user in USERS], ref=ref, idempotency_key=ref)
    # The table joins with its invitation, so that each user's own browser has a say in the dice.
    invitations = {user: str(seat.token) for user, seat in zip(USERS, game.seats, strict=True)}
    matches[ref] = Match(game.id, invitations)
    return RedirectResponse("/", status_code=303)


@app.get("/{ref}/{user}")
def table(ref: str, user: str) -> HTMLResponse:
    if ref not in matches or user not in USERS:
        raise HTTPException(404)
    match = matches[ref]
    seat = {"address": f"{SERVER}/games/{match.game}?embed=1", "token": match.tokens[user]}
    data = json.dumps({**seat, "name": USERS[user]}).replace("<", "\\u003c")
    return HTMLResponse(TABLE.replace("SEAT", data))


@app.put("/{ref}/{user}", status_code=204)
async def joined(ref: str, user: str, request: Request) -> None:
    if ref not in matches or user not in USERS:
        raise HTTPException(404)
    matches[ref].tokens[user] = (await request.body()).decode(errors="replace")


@app.post("/hook", status_code=204)
async def hook(request: Request) -> None:
    try:
        event = signatures.verify(await request.body(), dict(request.headers))
    except WebhookVerificationError:
        raise HTTPException(400) from None
    # An event may come twice, and recording this one twice changes nothing.
    ended = event["data"]
    if event["type"] == "game.ended" and (match := matches.get(ended["ref"])):
        places = [f"{each['rank']}. {USERS[each['ref']]}" for each in ended["ranking"]]
        match.result = f"{ended['status']} ({ended['reason']}) {', '.join(places)}".strip()


print(f"The portal is at http://127.0.0.1:{PORT}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
