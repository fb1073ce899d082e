// Floods of HTTP requests that are dear to parse. Each client sends its next as soon as the last is dealt with.
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const REST_MS = 20;
const CHUNKS = 65_000; // nearly the largest body that a poll may have

const head = (line, ...headers) => `${line} HTTP/1.1\r\n${["Host: localhost", ...headers].join("\r\n")}\r\n\r\n`;
const language = (spaces) => head("GET /", `Accept-Language: a${" ".repeat(spaces)}!`);
const cookie = (backslashes) => head("GET /api/seats/backup", `Cookie: wartable_seats="${"\\".repeat(backslashes)}"`);
// A busy server may not finish such a body in the time, so its "100 Continue" shows that it has begun.
const chunked = (line, body) =>
  `${head(line, "Content-Type: application/json", "Transfer-Encoding: chunked", "Expect: 100-continue")}${[...body].map((byte) => `1\r\n${byte}\r\n`).join("")}0\r\n\r\n`;

function exchange(port, tally, bytes) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1");
    let [hasLanded, isAnswered, ending] = [false, false, "closed"];
    socket.on("connect", () => {
      tally.connections++;
      tally.requests++;
      tally.bytes += bytes.length;
      socket.write(bytes);
    });
    socket.on("data", (data) => {
      if (isAnswered) return;
      const statuses = [...data.toString("latin1", 0, 200).matchAll(/^HTTP\/1\.1 (\d+)/gm)].map(([, status]) => status);
      for (const status of statuses) tally.note(`status_${status}`);
      if (!hasLanded) tally.landed++;
      hasLanded = true;
      isAnswered = statuses.some((status) => status !== "100");
      if (isAnswered) socket.resetAndDestroy();
    });
    socket.on("error", (error) => (ending = error.code));
    socket.on("close", () => {
      if (!isAnswered) tally.note(ending);
      resolve();
    });
  });
}

const repeating = (clients, requests) => ({
  flood({ port, scaled, tally }) {
    const built = requests.map((request) => Buffer.from(request));
    const http = tally("HTTP");
    Array.from({ length: scaled(clients) }, async (_, turn) => {
      for (; ; await sleep(REST_MS)) await exchange(port, http, built[turn++ % built.length]);
    });
  },
});

export const HTTP_FLOODS = {
  languages: repeating(20, [language(16_000), language(32_000)]),
  "long headers": repeating(10, [language(60_000), language(600_000)]),
  cookies: repeating(10, [cookie(30_000), cookie(300_000)]),
  chunks: repeating(100, [
    chunked("POST /poll/open", "{}".padEnd(CHUNKS)),
    chunked("POST /poll/send", "{}".padEnd(CHUNKS)),
    chunked("PUT /api/seats/backup", "a".repeat(2048)),
  ]),
};
