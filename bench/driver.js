// Plays recorded games against a server: four WebSockets a game, one move in flight in each.
// A move is done when all four seats have the view with the next decision.
// The sockets ask for changes, as the browser's do. Moves go on the socket, or by HTTP.
// If the plan has sessions, accounts sit at the games that the driver opens, and play by session.
// If it says `signed`, each seat has a key and signs its moves, as the browser does.
// The plan is JSON in argv. Each stage begins with a line that lists the running games that join
// it, reports that it is ready, waits for a line in return, and reports its result.
const crypto = require("crypto");
const fs = require("fs");
const http = require("http");
const readline = require("readline");
const WebSocket = require("ws");

const MOST_ATTEMPTS_TO_CONNECT = 40;
const plan = JSON.parse(process.argv[2]);
const recordings = JSON.parse(fs.readFileSync(plan.recordings)).filter(
  (_, index) => index % plan.drivers === plan.number,
);
const orders = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const { hostname, port } = new URL(plan.url);
const server = { hostname, port, agent: new http.Agent({ keepAlive: true }) };
let retries = 0;
let reconnects = 0;
let seatsOfAccounts = 0;

// A seeded generator, so that runs repeat.
let state = plan.number + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

function fail(message) {
  console.error(message);
  process.exit(1);
}

const report = (line) => console.log(JSON.stringify(line));

async function order() {
  const { done, value } = await orders.next();
  return done ? process.exit() : value;
}

// The part of JSON Patch that the server uses.
function apply(view, changes) {
  for (const { op, path, value } of changes) {
    const steps = path.split("/");
    const last = steps.pop();
    let parent = view;
    for (let index = 1; index < steps.length; index++) parent = parent[steps[index]];
    if (path.includes("~") || (op !== "add") !== last in parent) fail(`cannot ${op} ${path}`);
    if (op === "replace" || (op === "add" && !Array.isArray(parent))) parent[last] = value;
    else if (op === "remove" && !Array.isArray(parent)) delete parent[last];
    else fail(`cannot ${op} ${path}`);
  }
  return view;
}

async function ask(path, body, session) {
  const headers = session && { authorization: `Bearer ${session}` };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const answer = await fetch(`${plan.url}/v1/${path}`, request);
  return answer.ok ? answer.json() : fail(await answer.text());
}

// By claims, since joins would add commits to the recorded game.
async function seatAccounts({ id, seats }) {
  const first = seatsOfAccounts;
  seatsOfAccounts += seats.length;
  for (const each of seats) {
    const session = plan.sessions[(first + each.seat) % plan.sessions.length];
    await ask(`games/${id}/claim`, { token: each.token }, session);
    each.token = session;
  }
}

function newKey() {
  const { privateKey, publicKey } = crypto.generateKeyPairSync("ed25519");
  const raw = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url");
  return { privateKey, key: raw.toString("hex") };
}

class Game {
  static async open(recording = recordings.shift()) {
    if (!recording) fail("there are too few recordings");
    const seats = ["A", "B", "C", "D"].map((name) => ({ name }));
    const created = await ask("games", { seats, seed: recording.seed });
    if (plan.sessions.length) await seatAccounts(created);
    return Game.join({ ...created, recording, played: 0 });
  }

  static async join({ id, seats, seq, recording, played }) {
    const game = Object.assign(new Game(), { id, seats, recording, played });
    while (played-- > 0) game.offset = recording.lines.indexOf("\n", game.offset) + 1;
    const ready = game.allSeatsSee(game.played + 1);
    game.sockets = seats.map((seat) => game.connect(seat, seq));
    await ready;
    return game;
  }

  offset = 0;
  seen = [0, 0, 0, 0];
  views = [];
  keys = plan.signed ? [0, 1, 2, 3].map(newKey) : null;

  connect({ seat, token }, after, attemptsLeft = MOST_ATTEMPTS_TO_CONNECT - 1) {
    const address = `${plan.url.replace("http", "ws")}/v1/games/${this.id}/ws`;
    const socket = new WebSocket(address);
    socket.on("open", () => socket.send(JSON.stringify({ token, after, changes: true })));
    socket.on("message", (data) => this.hear(seat, JSON.parse(data)));
    socket.on("error", (error) => fail(error.message));
    // A busy gateway may turn a new socket away. To lose one in play still ends the run.
    const ended = async (code) => {
      const turnedAway = [503, 4503].includes(code) && !this.views[seat];
      if (!turnedAway || !attemptsLeft) fail(`a socket ended with ${code}`);
      reconnects++;
      await sleep(500);
      this.sockets[seat] = this.connect({ seat, token }, after, attemptsLeft - 1);
    };
    socket.on("unexpected-response", (_, answer) => ended(answer.resume().statusCode));
    socket.on("close", (code) => this.closed || ended(code));
    return socket;
  }

  hear(seat, message) {
    if (message.type === "update") {
      this.views[seat] = message.view ?? apply(this.views[seat], message.changes);
      const { result, decision } = this.views[seat];
      this.seen[seat] = result ? Infinity : (decision?.id ?? this.seen[seat]);
      if (Math.min(...this.seen) >= this.awaited) this.done();
    } else if (message.type === "retry") {
      retries++;
      this.send(this.line);
    } else if (message.type === "error") console.error(JSON.stringify(message));
    else if (message.type !== "accepted") fail(JSON.stringify(message));
  }

  allSeatsSee(decision) {
    this.awaited = decision;
    return new Promise((resolve) => (this.done = resolve));
  }

  // A line is the seat's digit, and then the move.
  send(line) {
    if (plan.by === "http") this.post(line);
    else this.sockets[line[0]].send(line.slice(1));
  }

  // A recorded move is canonical JSON already, with its keys in order.
  signed(line) {
    const [seat, body] = [line[0], JSON.parse(line.slice(1))];
    const [{ seq, hash }, { privateKey, key }] = [this.views[seat], this.keys[seat]];
    const text = ["stoneage/move/1", this.id, seat, seq, hash, body.decision];
    text.push(JSON.stringify(body.move));
    const value = crypto.sign(null, Buffer.from(text.join("\n")), privateKey).toString("hex");
    return seat + JSON.stringify({ ...body, signature: { key, seen: seq, value } });
  }

  post(line) {
    const headers = {
      authorization: `Bearer ${this.seats[line[0]].token}`,
      "content-type": "application/json",
    };
    const path = `/v1/games/${this.id}/moves`;
    const request = http.request({ ...server, method: "POST", path, headers }, (answer) => {
      answer.resume();
      if (answer.statusCode === 202 || answer.statusCode === 503) {
        retries++;
        this.post(line);
      } else if (answer.statusCode !== 200) fail(`a move got ${answer.statusCode}`);
    });
    request.on("error", (error) => fail(error.message));
    request.end(line.slice(1));
  }

  get left() {
    return this.recording.moves - this.played;
  }

  move() {
    const done = this.allSeatsSee(++this.played + 1);
    const end = this.recording.lines.indexOf("\n", this.offset);
    this.line = this.recording.lines.slice(this.offset, end);
    this.offset = end + 1;
    if (this.keys) this.line = this.signed(this.line);
    this.send(this.line);
    return done;
  }

  async advance(moves) {
    while (moves-- > 0 && this.left) await this.move();
  }

  close() {
    this.closed = true;
    for (const socket of this.sockets) socket.close();
  }
}

async function fiftyAtOnce(count, work) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let index; (index = next++) < count; ) results[index] = await work(index);
  };
  await Promise.all(Array.from({ length: 50 }, worker));
  return results;
}

// The next move follows the last, after the player's pause.
async function closedLoop(game, stage, end, latencies) {
  const think = stage.think_ms ?? 0;
  if (think) await sleep(random() * think);
  for (let moves = stage.moves ?? Infinity; moves > 0 && game.left; moves--) {
    const start = performance.now();
    if (start > end) return;
    await game.move();
    latencies.push(performance.now() - start);
    if (think) await sleep(think * (0.5 + random()));
  }
}

// Moves are due on a schedule that a slow server does not slow, and are timed from when due.
// A game that ends is replaced.
async function openLoop(games, index, stage, end, latencies) {
  let due = performance.now() + random() * stage.every_ms;
  for (; due < end; due += stage.every_ms) {
    await sleep(due - performance.now());
    await games[index].move();
    latencies.push(performance.now() - due);
    if (!games[index].left) {
      games[index].close();
      games[index] = await Game.open();
    }
  }
}

// One move, so that the services have each game in their caches, as they would by this point.
function joinGames(running) {
  return fiftyAtOnce(running.length, async (index) => {
    const game = await Game.join(running[index]);
    await game.move();
    return game;
  });
}

async function runStage(games, stage) {
  games.push(...(await joinGames(JSON.parse(await order()))));
  if (stage.leave) await Promise.all(games.map((game) => game.advance(game.left - stage.leave)));
  report({ ready: true });
  await order();
  const latencies = [];
  retries = 0;
  const start = performance.now();
  const end = start + (stage.seconds ?? 1800) * 1000;
  if (stage.whole_games) {
    await fiftyAtOnce(stage.whole_games, async () => {
      const game = await Game.open();
      await closedLoop(game, stage, end, latencies);
      game.close();
    });
  } else if (stage.every_ms) {
    await Promise.all(games.map((_, index) => openLoop(games, index, stage, end, latencies)));
  } else {
    await Promise.all(games.map((game) => closedLoop(game, stage, end, latencies)));
  }
  const seconds = (performance.now() - start) / 1000;
  report({ latencies, seconds, retries, reconnects });
}

async function main() {
  setTimeout(() => fail("the run took over an hour"), 3600_000);
  const warmUp = await Game.open(recordings.pop());
  await warmUp.advance(Infinity);
  warmUp.close();
  const games = await fiftyAtOnce(plan.games, () => Game.open());
  for (const stage of plan.stages) await runStage(games, stage);
  await order();
}

main();
