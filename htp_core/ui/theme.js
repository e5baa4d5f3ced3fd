/**
 * Whether Streamlit's theme is a dark one.
 * @param {Element} element One that a component is mounted in.
 */
export function isDark(element) {
  const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  probe.fillStyle = getComputedStyle(element).getPropertyValue("--st-background-color");
  return Number.parseInt(String(probe.fillStyle).slice(3, 5), 16) < 128;
}
