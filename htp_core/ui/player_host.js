// This is sent again with each change of the data, so all but the waiting is in player_feed.js, which comes once.

/** @param {import("./player_feed.js").Component} component */
export default function (component) {
  const { parentElement: parent, data, setTriggerValue } = component;
  const isDone = () => parent.latest !== component || parent.ownerDocument.showRuns?.(component);
  /** @param {number} pause */
  const ask = (pause) => {
    if (!parent.isConnected || isDone()) return; // drawing a player that has left would write its step to the address
    setTriggerValue("missed", true);
    setTimeout(ask, pause, 2 * pause);
  };
  parent.latest = component;
  if (isDone()) return;
  addEventListener("htp-player-loaded", isDone, { once: true });
  setTimeout(ask, data.feed.has_code ? 15_000 : 0, 15_000);
}
