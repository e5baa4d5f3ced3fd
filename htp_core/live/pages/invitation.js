// What the projector shows while the room joins.
import { h, refill } from "../../views/player/dom.js";
import { command } from "./commands.js";
import { button, counted, dialog, form } from "./frame.js";

/** @import { Invitation, TeacherView } from "payload" */

const NEWEST_NAMES = 24;
const ONLY_HERE = [
  "Only this computer can reach that address. Start the class with ",
  h("code", {}, "htp --classroom --host 0.0.0.0"),
  ". If you did, change the address to this computer's on the room's network.",
];

/** @param {Invitation} invitation */
export const shortAddress = ({ address }) => address.replace(/^http:\/\//, "");

export class InvitationScreen {
  /**
   * @param {HTMLElement} parent
   * @param {Invitation} invitation
   * @param {() => Promise<void>} onChange
   */
  constructor(parent, invitation, onChange) {
    this.count = h("h2", { role: "status" });
    this.names = h("ul", { class: "class-names" });
    this.listed = "";
    const address = shortAddress(invitation);
    const words = [
      h("p", {}, "Scan the code, or open"),
      h("h1", { style: `--letters: ${address.length}` }, address),
      !invitation.is_reachable && h("p", { class: "class-warning" }, ONLY_HERE),
      this.count,
      this.names,
      button("Change the address", () => changeAddress(onChange)),
    ];
    const code = h("img", { src: invitation.code, alt: `A QR code of ${invitation.address}` });
    parent.append(h("section", { class: "class-invitation" }, code, h("div", {}, words)));
  }

  /** @param {TeacherView} view */
  show({ names, hide_names }) {
    const listed = JSON.stringify(names);
    if (listed === this.listed) return;
    this.listed = listed;
    const verb = names.length === 1 ? "has" : "have";
    this.count.textContent = names.length
      ? `${counted(names.length, "student")} ${verb} joined`
      : "Nobody has joined yet";
    const newest = hide_names ? [] : names.slice(-NEWEST_NAMES).reverse();
    refill(
      this.names,
      newest.map((name) => h("li", { dir: "auto" }, name)),
    );
  }
}

/** @param {() => Promise<void>} onChange */
function changeAddress(onChange) {
  const address = h("input", { placeholder: "192.168.1.20:8501", autocapitalize: "off", autofocus: true });
  const why = "A computer with a VPN, or on several networks, has several. Left empty, the server's own is shown.";
  dialog("The address that students use", (close) =>
    form([h("label", {}, "Address", address), h("p", {}, why)], "Show this address", async () => {
      await command("set_address", { address: address.value });
      await onChange();
      close();
    }),
  );
}
