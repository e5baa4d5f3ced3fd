// Talking to the server. Every address is relative, so the pages work under a proxy's prefix too.

const RETRY = { least: 400, most: 3000 };
const UNREACHABLE = "The class's server cannot be reached. Check the network, and try again.";

/** What the server refused, in words for the user. */
export class Refusal extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function get(path, options) {
  const reply = await fetch(path, { signal: AbortSignal.timeout(30_000), ...options })
    .then((response) => response.json())
    .catch(() => ({ problem: UNREACHABLE }));
  if (reply?.problem) throw new Refusal(reply.problem);
  return reply;
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Requests go out one after another, so that they take effect in the order of the clicks.
 * @param {string} path
 * @param {() => object} body It is called when the request's turn comes.
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const sent = queue.then(() => get(path, { method: "POST", headers, body: JSON.stringify(body()) }));
  queue = sent.catch(() => {});
  return await sent; // a promise of the caller's own, whose refusal the page shows unless they handle it
}

/**
 * Keep a socket open, through a phone's sleep and the server's restart.
 * @param {string} path
 * @param {(view: any) => void} onView
 * @param {(connected: boolean) => void} onConnection
 */
export function follow(path, onView, onConnection, pause = RETRY.least) {
  const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
  let next = Math.min(2 * pause, RETRY.most);
  socket.onmessage = ({ data }) => {
    next = RETRY.least;
    onConnection(true);
    onView(JSON.parse(data));
  };
  socket.onclose = () => {
    onConnection(false);
    setTimeout(() => follow(path, onView, onConnection, next), next * (0.5 + Math.random()));
  };
}
