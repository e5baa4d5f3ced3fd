// A diagram draws a method that grows no hypertree. Each folder's diagram.js registers its own, under its name in
// views/diagrams.

/**
 * @typedef {object} Diagram
 * @property {HTMLElement} element It is given the stage's size, and must fit it.
 * @property {(told: number, animate: boolean) => void} show Draws what stands after so many of the method's events.
 * @property {() => void} [destroy]
 */

/**
 * What a click on a part of a diagram opens in the side panel, until the step changes.
 * `content` is for `h`. `questions` are the ids of the calls behind the part.
 * @typedef {{ title: string, content: unknown, questions?: (string | null)[] }} Part
 */

/** @typedef {{ inspect(part: Part): void }} DiagramHost */

/** @type {Record<string, new (data: never, host: DiagramHost) => Diagram>} */
export const DIAGRAMS = {};

/**
 * @template {keyof import("payload").Diagrams} Name
 * @param {Name} name
 * @param {new (data: import("payload").Diagrams[Name], host: DiagramHost) => Diagram} diagram
 */
export function registerDiagram(name, diagram) {
  DIAGRAMS[name] = diagram;
}
