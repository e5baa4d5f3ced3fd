// Draws what player_feed.py sends. A tab gets this once, with the player, and keeps it across pages.
import { mountPlayer } from "../views/player/player.js";
import { isDark } from "./theme.js";

/**
 * @typedef {{ version: string, has_code: boolean, whole?: string, base?: string, patch?: string }} Feed
 * @typedef {[unknown] | { in: Record<string, Patch>, out?: string[], length?: number }} Patch
 * @typedef {Document & { showRuns?: (component: Component) => boolean }} Page
 * @typedef {{
 *   parentElement: ShadowRoot & { ownerDocument: Page, latest?: Component, drawn?: string },
 *   data: { feed: Feed, forks: boolean, amends: boolean, offer: number },
 *   setTriggerValue: (name: string, value: unknown) => void,
 * }} Component
 */

const VERSIONS_KEPT = 4;
/** @type {Map<string, string>} */
const versions = new Map();

/** @param {string} styles */
export function install(styles) {
  /** @type {Page} */ (document).showRuns ??= ({ parentElement: parent, data: { feed, ...options } }) => {
    const text = textOf(feed);
    if (text === undefined) return false;
    const dark = isDark(parent.host);
    const drawn = JSON.stringify([feed.version, options, dark]);
    if (parent.drawn === drawn) return true;
    parent.drawn = drawn;
    /** @type {(pane: number, question: number) => void} */
    const fork = (pane, question) => parent.latest?.setTriggerValue("fork", { pane, question });
    /** @type {(pane: number, node: number) => void} */
    const amend = (pane, node) => parent.latest?.setTriggerValue("amend", { pane, node });
    /** @type {(target: string) => void} */
    const onPick = (target) => parent.latest?.setTriggerValue("pick", { target, offer: options.offer });
    mountPlayer(parent, JSON.parse(text), {
      ...options,
      styles,
      dark,
      onFork: options.forks ? fork : undefined,
      onAmend: options.amends ? amend : undefined,
      onPick,
    });
    return true;
  };
  dispatchEvent(new Event("htp-player-loaded"));
}

/**
 * The runs as JSON, or nothing if this tab lacks what the feed builds on.
 * @param {Feed} feed
 */
function textOf({ version, whole, base, patch }) {
  const before = base && kept(base);
  let text = kept(version) ?? whole;
  if (text === undefined && before && patch) text = JSON.stringify(patched(JSON.parse(before), JSON.parse(patch)));
  if (text !== undefined) versions.set(version, text);
  for (const old of [...versions.keys()].slice(0, -VERSIONS_KEPT)) versions.delete(old);
  return text;
}

/** @param {string} version */
function kept(version) {
  const text = versions.get(version);
  versions.delete(version);
  if (text !== undefined) versions.set(version, text);
  return text;
}

/**
 * @param {unknown} old
 * @param {Patch} patch
 * @returns {unknown}
 */
function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  // A key may be any text of a user's, even "__proto__", so none is assigned to.
  const parts = new Map(Object.entries(/** @type {object} */ (old)));
  for (const key of patch.out ?? []) parts.delete(key);
  for (const [key, change] of Object.entries(patch.in)) parts.set(key, patched(parts.get(key), change));
  if (patch.length === undefined) return Object.fromEntries(parts);
  return Array.from({ length: patch.length }, (_, at) => parts.get(String(at)));
}
