// Tells the page how wide its chart may be, lets a finger on the chart scroll the page, and shows what a click chose.

const SETTLE_MILLISECONDS = 150;
// A report leaves this much to spare, so that a scroll bar which comes and goes does not redraw the chart.
const SPARE = 16;

/** @type {WeakMap<Element, { stop: () => void, clicks: number }>} */
const earlier = new WeakMap();

/**
 * Streamlit runs this again whenever the data changes, with no clean-up in between.
 * @param {{
 *   parentElement: HTMLElement,
 *   data: { width: number, slack: number, least: number, most: number, clicks: number },
 *   setTriggerValue: (name: string, value: number) => void,
 * }} component
 */
export default function ({ parentElement, data, setTriggerValue }) {
  const room = parentElement.closest(".st-key-plot");
  if (!room) return;
  const before = earlier.get(room);
  before?.stop();

  const panel = document.querySelector(".st-key-panel");
  const isBelow = panel && panel.getBoundingClientRect().top >= room.getBoundingClientRect().bottom;
  if (isBelow && before && data.clicks > before.clicks) panel.scrollIntoView({ block: "nearest", behavior: "smooth" });

  const report = () => {
    const width = Math.min(Math.max(room.clientWidth, data.least), data.most);
    const fits = data.width <= width && width <= data.width + data.slack;
    if (room.clientWidth && !fits) setTriggerValue("width", width - SPARE);
  };
  let timer = 0;
  const observer = new ResizeObserver(() => {
    room.toggleAttribute("data-too-narrow", Math.max(room.clientWidth, data.least) < data.width * 0.8);
    clearTimeout(timer);
    timer = setTimeout(report, SETTLE_MILLISECONDS);
  });
  observer.observe(room);

  // Plotly cancels every touch that reaches it. Kept from it, a swipe scrolls and a tap arrives as a click.
  const keepFromPlotly = (/** @type {Event} */ event) => event.stopPropagation();
  room.addEventListener("touchstart", keepFromPlotly, { capture: true, passive: true });

  const stop = () => {
    clearTimeout(timer);
    observer.disconnect();
    room.removeEventListener("touchstart", keepFromPlotly, { capture: true });
  };
  earlier.set(room, { stop, clicks: data.clicks });
  return stop;
}
