// A board draws the runs of one sort. Each folder's board.js registers its own, under its name in views/boards.py.

/**
 * What a board is made with. `state` is that of the board before it, where the same runs have grown.
 * `shown` is the pane that is in view where only one fits.
 * @template Data, State
 * @typedef {{ panes: { data: Data, stage: HTMLElement, element: HTMLElement }[], side: HTMLElement, state?: State, shown: number }} Setup
 */

/**
 * @typedef {object} Board
 * @property {(steps: number[], animate: boolean) => void} show Draws the step that each pane stands at.
 * @property {(pane: number) => void} activate Makes a pane the one that the side panel is about.
 * @property {import("./tabs.js").Tabs} tabs
 * @property {unknown} state
 * @property {() => void} destroy
 */

/** @typedef {{ new (setup: never): Board, opensSide(data: import("payload").PlayerData): boolean }} BoardClass */

/** @type {Record<string, BoardClass>} */
export const BOARDS = {};

/**
 * @param {keyof import("payload").Panes} name
 * @param {BoardClass} board
 */
export function registerBoard(name, board) {
  BOARDS[name] = board;
}
