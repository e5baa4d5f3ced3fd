// Choosing what to lead.
import { h } from "../../views/player/dom.js";
import { command } from "./commands.js";
import { button, form, isRepeatedPress } from "./frame.js";
import { get } from "./server.js";

/** @import { Offer, Offers } from "payload" */
/** @import { Given } from "./frame.js" */

/**
 * @param {HTMLElement} parent
 * @param {Given} given
 */
export function chooserScreen(parent, { tasks }) {
  const task = h("input", { type: "number", min: 1, max: tasks, placeholder: "usual" });
  const address = h("input", { placeholder: "…/Episodes?run=…" });
  const pasted = form([h("label", {}, "Or paste an address from the app", address)], "Lead them", () =>
    command("lead_address", { address: address.value }),
  );
  get("teacher/offers").then((/** @type {Offers} */ { lessons, runs, exercises, problems, left }) => {
    const columns = [
      column("A lesson", "The phones follow your pages, and vote on each question.", [
        problems.map((problem) => h("p", { class: "class-warning" }, problem)),
        buttons(lessons, ([name]) => command("lead_lesson", { name })),
      ]),
      column("Be the model together", "The majority picks each leaf, branch or move.", [
        buttons(exercises, ([exercise]) => command("lead_model", { exercise, task: task.value || null })),
        h("label", { class: "class-inline" }, `Task, from 1 to ${tasks}`, task),
      ]),
      column("Any run", "Step through it, and ask the room what comes next.", [
        buttons(runs, (references) => command("lead_runs", { references })),
        pasted,
      ]),
    ];
    if (left)
      columns[1].append(
        h("h2", {}, "Broken off"),
        button(`Go on: ${left}`, () => command("go_on"), "main-action"),
      );
    parent.append(h("div", { class: "class-chooser" }, columns));
  });
  return {};
}

/** @type {(title: string, purpose: string, content: unknown[]) => HTMLElement} */
const column = (title, purpose, content) =>
  h("section", {}, h("h2", {}, title), h("p", { class: "class-soft" }, purpose), content);

/**
 * @param {Offer[]} offers
 * @param {(value: string[]) => unknown} choose
 */
function buttons(offers, choose) {
  const one = (/** @type {Offer} */ { value, title, note }) =>
    h(
      "button",
      { class: "class-offer", onclick: () => isRepeatedPress() || choose(value) },
      h("b", {}, title),
      note && h("span", {}, note),
    );
  return h("div", { class: "class-offers" }, offers.map(one));
}
