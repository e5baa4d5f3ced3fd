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

export default function () {}
