// An answer redraws the seat, so a second click or key would land on a button that nobody has read yet.
// The seat therefore takes no input until the page has run again.

const CONTROLS = ".st-key-seat :is(button, a):not([role=tab])";
const SHORTCUT = /^[1-9s]$/i;
/** In milliseconds. A mouse can do with less, since the browser says which of its clicks is a second one. */
const LEAST_PAUSE = { mouse: 100, other: 400 };
const POLL = 30;

const { dataset } = document.body;

export default function () {
  if (dataset.seat) return;
  dataset.seat = "ready";
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/** @param {PointerEvent} event */
function onClick(event) {
  if (!(event.target instanceof Element && event.target.closest(CONTROLS))) return;
  const byMouse = event.pointerType === "mouse";
  admit(event, byMouse && event.detail > 1, byMouse ? LEAST_PAUSE.mouse : LEAST_PAUSE.other);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [target] = event.composedPath();
  const typing = target instanceof Element && target.closest("input, textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !SHORTCUT.test(event.key)) return;
  if (document.querySelector(".st-key-seat kbd")) admit(event, event.repeat, LEAST_PAUSE.other);
}

/**
 * @param {Event} event
 * @param {boolean} repeated
 * @param {number} pause
 */
function admit(event, repeated, pause) {
  if (repeated || dataset.seat === "busy") {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  dataset.seat = "busy";
  setTimeout(release, pause);
}

function release() {
  if (document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])")) {
    setTimeout(release, POLL);
  } else {
    dataset.seat = "ready";
  }
}
