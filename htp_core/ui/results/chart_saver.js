// Saves the page's chart as a picture that stands by itself: dark on white, under its title and over its caption.

const SVG = "http://www.w3.org/2000/svg";
const FAMILY = "Arial, Helvetica, sans-serif";
const INK = "#18212e";
const MARGIN = 16;
const PNG_SCALE = 3;
const SAMPLE = "Aggressive planner + priors solves 85% of 100 generated problems";

/** @typedef {{ name: string, title: string, headline: string, caption: string }} Words */
/** @typedef {HTMLElement & { data: object[], layout: { width: number, height: number } }} Chart */

/** @param {{ parentElement: HTMLElement, data: Words }} component */
export default function ({ parentElement, data }) {
  const problem = document.createElement("p");
  problem.setAttribute("role", "alert");
  const buttons = ["png", "svg"].map((format) => {
    const button = document.createElement("button");
    button.textContent = `The chart as ${format.toUpperCase()}`;
    button.onclick = async () => {
      problem.textContent = "";
      try {
        const svg = await picture(data);
        download(format === "svg" ? svg : await toPng(svg), `${data.name}.${format}`);
      } catch {
        problem.textContent = "The chart could not be saved. Wait until it is drawn, and try again.";
      }
    };
    return button;
  });
  const box = document.createElement("div");
  box.className = "chart-saver";
  box.append(...buttons, problem);
  parentElement.querySelector(".chart-saver")?.remove();
  parentElement.append(box);
}

/** @param {Words} words */
async function picture(words) {
  const chart = /** @type {Chart} */ (document.querySelector(".st-key-plot .js-plotly-plot"));
  const { width, height } = chart.layout;
  const svg = element("svg", { "font-family": FAMILY, fill: INK });
  svg.append(element("rect", { width: "100%", height: "100%", fill: "white" }));
  let y = MARGIN;
  const write = (/** @type {string} */ text, /** @type {number} */ size, weight = "normal") => {
    for (const line of wrap(text, `${weight} ${size}px ${FAMILY}`, width)) {
      const placed = element("text", { x: MARGIN, y: y + size, "font-size": size, "font-weight": weight });
      placed.textContent = line;
      svg.append(placed);
      y += Math.round(1.3 * size);
    }
    y += 6;
  };
  write(words.title, 18, "bold");
  write(words.headline, 15);
  const group = element("g", { transform: `translate(${MARGIN} ${y})` });
  group.append(await redrawn(chart));
  svg.append(group);
  y += height + 4;
  write(words.caption, 13);
  const size = { width: width + 2 * MARGIN, height: y + MARGIN - 6 };
  for (const [name, value] of Object.entries({ ...size, viewBox: `0 0 ${size.width} ${size.height}` })) {
    svg.setAttribute(name, String(value));
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/**
 * A file cannot count on the page's typeface. It gets a common one, scaled so that each label keeps its width.
 * @param {Chart} chart
 */
async function redrawn(chart) {
  const scale = measure(SAMPLE, `100px ${getComputedStyle(chart).fontFamily}`) / measure(SAMPLE, `100px ${FAMILY}`);
  const restyle = (/** @type {string} */ key, /** @type {any} */ value) =>
    key.endsWith("font")
      ? { ...value, family: FAMILY, color: INK, size: value.size && value.size * Math.min(scale, 1) }
      : value;
  const figure = JSON.parse(JSON.stringify({ data: chart.data, layout: chart.layout }), restyle);
  const { width, height } = chart.layout;
  const plotly = /** @type {any} */ (window).Plotly;
  const markup = await plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
  const drawn = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  for (const whisker of drawn.querySelectorAll(".barlayer .errorbar path")) {
    /** @type {SVGElement} */ (whisker).style.stroke = INK;
  }
  return drawn;
}

/** @param {Blob} svg */
async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function download(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A word that is too long for a line is broken.
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
function wrap(text, font, width) {
  const lines = [""];
  for (const word of text.split(/(?<= )/)) {
    for (const piece of measure(word, font) > width ? [...word] : [word]) {
      if (measure((lines[lines.length - 1] + piece).trimEnd(), font) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.filter(Boolean);
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {string} text
 * @param {string} font
 */
function measure(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}
