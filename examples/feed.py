"""Follows the feed with a plain Redis client, and prints each game's result.

    python examples/feed.py REDIS_URL [PARTITION]

For the embedded Redis the URL is unix://DATA/redis/redis.sock, where DATA is the data folder.
"""

import json
import sys
from typing import Any

import redis

GROUP, CONSUMER = "results", "reader-1"

client: Any = redis.Redis.from_url(sys.argv[1], decode_responses=True, protocol=2)
feed = f"stoneage:{{p{sys.argv[2] if len(sys.argv) > 2 else 0}}}:feed"
try:
    client.xgroup_create(feed, GROUP, id="0", mkstream=True)
except redis.ResponseError as error:
    if "BUSYGROUP" not in str(error):
        raise

# First what an earlier run took and did not acknowledge, then what is new.
position = "0"
while True:
    reply = client.xreadgroup(GROUP, CONSUMER, {feed: position}, count=100, block=2000)
    entries = reply[0][1] if reply else []
    if not entries:
        position = ">"
        continue
    for _, fields in entries:
        # An entry that was trimmed while it was pending has no fields.
        for event in json.loads(fields["commit"])["events"] if fields else ():
            if event["type"] == "GameEnded":
                print(fields["game"], [score["total"] for score in event["scores"]], flush=True)
    client.xack(feed, GROUP, *[entry for entry, _ in entries])
