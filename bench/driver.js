// Plays recorded games against a server: four WebSockets a game, one move in flight in each.
// A move is done when all four seats have the view with the next decision.
// The plan is JSON in argv. Each stage is reported as a line, and waits for a line in return.
const fs = require("fs");
const readline = require("readline");
const WebSocket = require("ws");

const plan = JSON.parse(process.argv[2]);
const recordings = JSON.parse(fs.readFileSync(plan.recordings)).filter(
  (_, index) => index % plan.drivers === plan.number,
);
const orders = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let retries = 0;

// A seeded generator, so that runs repeat.
let state = plan.number + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function report(line) {
  console.log(JSON.stringify(line));
  if ((await orders.next()).done) process.exit();
}

class Game {
  static async open(recording = recordings.shift()) {
    const game = new Game();
    game.recording = recording ?? fail("there are too few recordings");
    const seats = ["A", "B", "C", "D"].map((name) => ({ name }));
    const body = JSON.stringify({ seats, seed: game.recording.seed });
    const answer = await fetch(`${plan.url}/v1/games`, { method: "POST", body });
    if (answer.status !== 201) fail(await answer.text());
    const created = await answer.json();
    const ready = game.allSeatsSee(1);
    game.sockets = created.seats.map((seat) => game.connect(created.id, seat));
    await ready;
    return game;
  }

  played = 0;
  offset = 0;
  seen = [0, 0, 0, 0];

  connect(id, { seat, token }) {
    const address = `${plan.url.replace("http", "ws")}/v1/games/${id}/ws`;
    const socket = new WebSocket(address);
    socket.on("open", () => socket.send(JSON.stringify({ token })));
    socket.on("message", (data) => this.hear(seat, JSON.parse(data)));
    socket.on("error", (error) => fail(error.message));
    socket.on("close", (code) => this.closed || fail(`a socket closed with ${code}`));
    return socket;
  }

  hear(seat, message) {
    if (message.type === "update") {
      const { result, decision } = message.view;
      this.seen[seat] = result ? Infinity : (decision?.id ?? this.seen[seat]);
      if (Math.min(...this.seen) >= this.awaited) this.done();
    } else if (message.type === "retry") {
      retries++;
      this.send();
    } else if (message.type !== "accepted") fail(JSON.stringify(message));
  }

  allSeatsSee(decision) {
    this.awaited = decision;
    return new Promise((resolve) => (this.done = resolve));
  }

  send() {
    this.sockets[this.line[0]].send(this.line.slice(1));
  }

  get left() {
    return this.recording.moves - this.played;
  }

  move() {
    const done = this.allSeatsSee(++this.played + 1);
    const end = this.recording.lines.indexOf("\n", this.offset);
    this.line = this.recording.lines.slice(this.offset, end);
    this.offset = end + 1;
    this.send();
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

// Opens games, and plays each up to a random move, `scatter` at most.
function openGames(count, scatter = 0) {
  return fiftyAtOnce(count, async () => {
    const game = await Game.open();
    await game.advance(Math.floor(random() * Math.min(scatter, game.left)));
    return game;
  });
}

async function runStage(games, stage) {
  if (stage.more) games.push(...(await openGames(Math.ceil(stage.more / plan.drivers), stage.scatter)));
  if (stage.leave) await Promise.all(games.map((game) => game.advance(game.left - stage.leave)));
  await report({ ready: true });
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
  await report({ latencies, seconds, retries });
}

async function main() {
  setTimeout(() => fail("the run took over an hour"), 3600_000);
  const warmUp = await Game.open(recordings.pop());
  await warmUp.advance(Infinity);
  warmUp.close();
  const games = await openGames(plan.games);
  for (const stage of plan.stages) await runStage(games, stage);
  process.exit();
}

main();
