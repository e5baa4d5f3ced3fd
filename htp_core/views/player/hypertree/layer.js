import { svg } from "../dom.js";

/** An SVG group that keeps what did not change from frame to frame, since laying out text is the dear part. */
export class Layer {
  constructor() {
    this.element = svg("g");
    this.drawn = new Map();
  }

  /** Each part is { key, make, transform }. Parts with equal keys must look alike, but for the transform. */
  show(parts) {
    const before = this.drawn;
    this.drawn = new Map(parts.map(({ key, make }) => [key, before.get(key) ?? make()]));
    for (const [key, element] of before) if (!this.drawn.has(key)) element.remove();
    let next = this.element.firstChild;
    for (const { key, transform } of parts) {
      const element = this.drawn.get(key);
      if (transform && element.getAttribute("transform") !== transform) element.setAttribute("transform", transform);
      if (element === next) next = next.nextSibling;
      else this.element.insertBefore(element, next);
    }
  }
}
