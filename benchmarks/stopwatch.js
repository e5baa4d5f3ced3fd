// Runs before each page and frame. It notes when a key was pressed, and when each step was first painted.
window.paintedAt = {};
addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);

/** A message that is sent from an animation frame arrives once that frame is painted. */
window.notePaint = (step) => requestAnimationFrame(() => top.postMessage({ painted: step }, "*"));
addEventListener("message", ({ data }) => {
  if (data?.painted !== undefined) paintedAt[data.painted] ??= performance.now();
});

// The player draws in a shadow root. The baseline calls `notePaint` itself.
const { attachShadow } = Element.prototype;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  const onChange = () => {
    const step = root.querySelector(".player")?.dataset.step;
    if (!(step in paintedAt) && root.querySelector(".tree > g > *")) notePaint(step);
  };
  new MutationObserver(onChange).observe(root, { subtree: true, childList: true });
  return root;
};
