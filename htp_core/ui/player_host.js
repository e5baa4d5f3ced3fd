// Streamlit runs this again whenever the data or the theme changes.
export default function ({ parentElement, data, setTriggerValue }) {
  const element = parentElement.host ?? parentElement;
  const probe = document.createElement("canvas").getContext("2d");
  probe.fillStyle = getComputedStyle(element).getPropertyValue("--st-background-color");
  const dark = Number.parseInt(probe.fillStyle.slice(3, 5), 16) < 128;
  const fork = (pane, question) => {
    leaveInOneEntry();
    setTriggerValue("fork", { pane, question });
  };
  const onFork = data.forks ? fork : undefined;
  const onPick = (target) => setTriggerValue("pick", { target, offer: data.offer });
  const { runs, ...host } = data;
  mountPlayer(parentElement, JSON.parse(runs), { ...host, styles: STYLES, dark, onFork, onPick });
}

/**
 * To switch pages, Streamlit first pushes the new page's query onto the old page's path. Back would lead there, and not
 * to the runs and the step that were left. So that entry is kept out of the history.
 */
function leaveInOneEntry() {
  const { pushState } = history;
  history.pushState = (state, title, address) => {
    const url = new URL(address, location.href);
    if (url.pathname === location.pathname && url.searchParams.has("fork")) return;
    history.pushState = pushState;
    history.pushState(state, title, address);
  };
}
