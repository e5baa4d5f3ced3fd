// Streamlit runs this again whenever the data or the theme changes.
export default function ({ parentElement, data, setTriggerValue }) {
  const element = parentElement.host ?? parentElement;
  const probe = document.createElement("canvas").getContext("2d");
  probe.fillStyle = getComputedStyle(element).getPropertyValue("--st-background-color");
  const dark = Number.parseInt(probe.fillStyle.slice(3, 5), 16) < 128;
  const fork = (pane, question) => setTriggerValue("fork", { pane, question });
  const onFork = data.forks ? fork : undefined;
  const onPick = (target) => setTriggerValue("pick", { target, offer: data.offer });
  const { runs, ...host } = data;
  mountPlayer(parentElement, JSON.parse(runs), { ...host, styles: STYLES, dark, onFork, onPick });
}
