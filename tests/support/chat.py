"""Talking at a table."""


def say(game, seat, text):
    return game.post("/chat", seat, {"text": text}).raise_for_status().json()


def heard(game, seat=None):
    messages = game.get("/chat", seat).raise_for_status().json()["messages"]
    return [(each["seat"], each["text"]) for each in messages]
