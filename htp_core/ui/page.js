// One action makes at most one entry in the browser's history. Streamlit makes one for each change of the address:
// to switch pages, it first gives the old page the new page's query, and Back would stop there.
let mayPush = true;

function limitPushes() {
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (mayPush) push(...entry);
    else history.replaceState(...entry);
    mayPush = false;
  };
  for (const type of ["pointerdown", "click", "keydown", "input", "popstate"]) {
    const note = () => {
      mayPush = type !== "popstate";
    };
    window.addEventListener(type, note, { capture: true });
  }
}

/** @param {MouseEvent} event */
function closeMenu({ target }) {
  if (!(target instanceof Element && target.closest(".st-key-page_menu_links a"))) return;
  /** @type {HTMLElement | null} */
  const opener = document.querySelector(".st-key-page_menu button[aria-expanded=true]");
  opener?.click();
}

// The rerun that an edit starts writes the address. If a link were followed meanwhile, that would replace the link's.
const LINK = "a[data-testid=stPageLink-NavLink]";
const MILLISECONDS = { toStart: 400, toEnd: 8000, poll: 40 };
let editedAt = Number.NEGATIVE_INFINITY;
let waiting = 0;

/** @param {Event} event */
function noteEdit({ type, target }) {
  if (!(target instanceof Element) || target.closest(LINK)) return;
  if (type === "pointerup" || target.matches("input, textarea")) editedAt = performance.now();
}

function isEditUnderWay() {
  const running = document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])");
  return performance.now() - editedAt < (running ? MILLISECONDS.toEnd : MILLISECONDS.toStart);
}

/** @param {MouseEvent} event */
function holdLink(event) {
  const link = event.target instanceof Element && event.target.closest(LINK);
  if (!link || !event.isTrusted || event.ctrlKey || event.metaKey || event.shiftKey) return;
  clearInterval(waiting);
  if (!isEditUnderWay()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  waiting = setInterval(() => {
    if (isEditUnderWay()) return;
    clearInterval(waiting);
    const alike = [...document.querySelectorAll(LINK)].find((other) => other.textContent === link.textContent);
    /** @type {HTMLElement | undefined} */ (link.isConnected ? link : alike)?.click();
  }, MILLISECONDS.poll);
}

if (!document.body.dataset.pageScript) {
  document.body.dataset.pageScript = "started";
  limitPushes();
  addEventListener("click", holdLink, true);
  addEventListener("click", closeMenu);
  for (const type of ["pointerup", "focusout", "keydown"]) addEventListener(type, noteEdit, true);
}

export default function () {}
