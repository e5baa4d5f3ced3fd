// The teacher's page, made for the projector. The address holds its tab.
import { h } from "../../views/player/dom.js";
import { AttendanceScreen, StudentScreen } from "./attendance.js";
import { chooserScreen } from "./chooser.js";
import { command } from "./commands.js";
import { DARK, Frame } from "./frame.js";
import { homeworkScreen } from "./homework.js";
import { InvitationScreen, shortAddress } from "./invitation.js";
import { LeadScreen } from "./leading.js";
import { follow, get } from "./server.js";
import { ContestBoard } from "./standings.js";

/** @import { Invitation, TeacherView } from "payload" */
/** @import { Given, Screen } from "./frame.js" */

const TABS = ["Join", "Class", "Lead", "Contest", "Homework"];

/** @param {Given} given */
export function start(given) {
  const tabs = TABS.map((name) => h("a", { href: `#${name.toLowerCase()}` }, name));
  const address = h("span", { class: "class-address" });
  const hide = h("input", { type: "checkbox", onchange: () => command("hide_names", { hidden: hide.checked }) });
  const frame = new Frame(h("nav", {}, tabs), address, h("label", { class: "class-hide" }, hide, "Hide names"));
  /** @type {TeacherView | null} */
  let latest = null;
  /** @type {Invitation | null} */
  let invitation = null;

  const show = (view = latest) => {
    if (view?.hide_names !== latest?.hide_names) hide.checked = Boolean(view?.hide_names);
    latest = view;
    if (!view || !invitation) return;
    const [wanted, ...rest] = location.hash.slice(1).split("/");
    const tab = TABS.map((name) => name.toLowerCase()).find((name) => name === wanted) ?? "join";
    const live = { nothing: "", contest: "#contest" }[/** @type {"nothing"} */ (view.doing)] ?? "#lead";
    for (const link of tabs) {
      link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
      link.classList.toggle("class-live", link.hash === live);
      link.title = link.hash === live ? "The phones are following this" : "";
    }
    address.textContent = tab === "join" ? "" : `Join at ${shortAddress(invitation)}`;
    const [name, make] = screenOf(tab, rest, view, invitation);
    frame.open(name, make).show?.(view);
  };

  /** @type {(tab: string, rest: string[], view: TeacherView, invited: Invitation) => [string, (parent: HTMLElement) => Screen]} */
  const screenOf = (tab, [student, run], view, invited) => {
    const names = `names ${view.hide_names}`;
    if (tab === "class" && student)
      return [`${location.hash} ${names}`, (at) => new StudentScreen(at, student, run, view.doing === "contest")];
    if (tab === "class") return [`class ${names}`, (at) => new AttendanceScreen(at)];
    if (tab === "lead" && view.slide) return ["lead", (at) => new LeadScreen(at)];
    if (tab === "lead") return ["choose", (at) => chooserScreen(at, given)];
    if (tab === "contest") return ["contest", (at) => new ContestBoard(at, given)];
    if (tab === "homework") return [`homework ${names}`, homeworkScreen];
    return [`join ${invited.address}`, (at) => new InvitationScreen(at, invited, invite)];
  };

  const invite = async () => {
    invitation = await get("teacher/invitation");
    show();
  };
  let wasConnected = false;
  addEventListener("hashchange", () => show());
  DARK.addEventListener("change", () => show());
  follow("teacher/follow", show, (connected) => {
    frame.showConnection(connected);
    if (connected && !wasConnected) invite();
    wasConnected = connected;
  });
}
