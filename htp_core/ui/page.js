// One action makes at most one entry in the browser's history. Streamlit makes one for each change of the address:
// to switch pages, it first gives the old page the new page's query, and Back would stop there.
let mayPush = true;

if (!Object.hasOwn(history, "pushState")) {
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

export default function () {
  addEventListener("click", closeMenu);
  return () => removeEventListener("click", closeMenu);
}
