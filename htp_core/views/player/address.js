const DELAY = 120; // browsers refuse an address that changes many times a second

/** The address holds the step: in the app's query ("search"), or after the # of an exported file ("hash"). */
export class Address {
  /** `onChange` is called when the viewer edits the address, or goes back or forward within the page. */
  constructor(where, onChange, signal) {
    this.where = where;
    this.page = location.pathname;
    const changed = () => {
      this.pending = null;
      if (location.pathname === this.page) onChange();
    };
    addEventListener("popstate", changed, { signal });
    // A press may be one that leaves the page, and Back has to find the step there.
    addEventListener("pointerdown", () => this.flush(), { signal, capture: true });
    addEventListener("keydown", (event) => event.key === "Enter" && this.flush(), { signal, capture: true });
    if (where === "search") window.navigation?.addEventListener("currententrychange", (event) => this.mend(event), { signal });
  }

  /** Streamlit does not know the step. When it changes another parameter, it drops the step or puts back an old one. */
  mend({ navigationType, from }) {
    const subject = (href) => [new URL(href).pathname, ...new URL(href).searchParams.getAll("run")].join();
    if (navigationType !== "push" || subject(from.url) !== subject(location.href)) return;
    this.write(this.values);
    queueMicrotask(() => this.flush());
  }

  get parameters() {
    return new URLSearchParams(location[this.where].slice(1));
  }

  read() {
    return { step: Number.parseInt(this.parameters.get("step"), 10), clock: this.parameters.get("clock") };
  }

  /** A value of null is taken out. */
  write(values) {
    if (location.pathname !== this.page) return;
    this.values = values;
    this.pending = { values, href: location.href };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), DELAY);
  }

  flush() {
    const { pending, parameters } = this;
    this.pending = null;
    // An address that has changed meanwhile is about something else, and a notebook's frame has none.
    if (pending?.href !== location.href || location.protocol === "about:") return;
    for (const [name, value] of Object.entries(pending.values)) {
      if (value === null) parameters.delete(name);
      else parameters.set(name, value);
    }
    const url = new URL(location.href);
    url[this.where] = parameters.toString();
    history.replaceState(history.state, "", url);
  }
}
