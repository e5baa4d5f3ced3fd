// Fits the player to the room that it has. The style sheets do the rest, by the classes and the property set here.

const NARROW_PIXELS = 640;
const COMPACT_PIXELS = 830;
const LEAST_PANE_PIXELS = 280;
const LEAST_HEIGHT = 340;
const FLAT_WINDOW_PIXELS = 480;

/**
 * Call `onChange` whenever the player's size or place may have changed. What grows above it resizes an ancestor.
 * @param {HTMLElement} root
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchRoom(root, onChange, signal) {
  // A change of size from within the observer's own call would be reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(onChange));
  for (const element of [root, ...ancestorsOf(root)]) observer.observe(element);
  addEventListener("resize", onChange, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * `narrow` is a phone's layout and `flat` that of one on its side. `compact` has fewer controls in view, and `switching`
 * shows one pane at a time.
 * @param {HTMLElement} root
 * @param {number} panes
 */
export function fit(root, panes) {
  const { width, top } = root.getBoundingClientRect();
  if (!width) return;
  const narrow = width < NARROW_PIXELS;
  const flat = !narrow && innerHeight <= FLAT_WINDOW_PIXELS;
  root.classList.toggle("narrow", narrow);
  root.classList.toggle("flat", flat);
  root.classList.toggle("compact", flat || width < COMPACT_PIXELS);
  root.classList.toggle("switching", panes > 1 && (narrow || flat || width / panes < LEAST_PANE_PIXELS));
  const above = ancestorsOf(root).reduce((sum, element) => sum + element.scrollTop, top);
  // A player that starts too far down is scrolled to, and has the window to itself.
  const scrolledTo = above > innerHeight / 2 && innerHeight - above < LEAST_HEIGHT;
  root.style.setProperty("--above", `${scrolledTo ? 48 : Math.ceil(above)}px`);
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function ancestorsOf(element) {
  const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
