// Who is where, and any student's runs.
import { h, refill } from "../../views/player/dom.js";
import { mountPlayer } from "../../views/player/player.js";
import { command } from "./commands.js";
import { button, confirmFirst, counted, DARK } from "./frame.js";
import { get } from "./server.js";

/** @import { Attendee, Offer, PlayerData } from "payload" */

const REFRESH_MILLISECONDS = 2000;
const LET_BACK_IN =
  "This is for a student who has lost their phone or closed a private tab. The first to join under their name in the next five minutes gets all their work.";
const COLUMNS = ["Name", "Where", "Last click", "Votes", "Contest", "Runs"];

export class AttendanceScreen {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.summary = h("h1", {});
    this.places = h("p", { class: "class-soft" });
    this.body = h("tbody");
    this.search = h("input", {
      type: "search",
      placeholder: "Find a name",
      "aria-label": "Find a name",
      oninput: () => this.draw(),
    });
    /** @type {Attendee[]} */
    this.students = [];
    this.drawn = "";
    const download = h(
      "a",
      { class: "class-button", href: "teacher/class.csv", download: "class.csv" },
      "Download CSV",
    );
    const tools = [this.search, download, button("Delete the class", () => this.deleteClass(), "danger")];
    const head = h(
      "thead",
      {},
      h(
        "tr",
        {},
        COLUMNS.map((name) => h("th", { scope: "col" }, name)),
      ),
    );
    const table = h("div", { class: "class-table" }, h("table", {}, head, this.body));
    parent.append(
      h("section", { class: "class-sheet" }, h("header", {}, h("div", {}, this.summary, this.places), tools), table),
    );
    // A row that is replaced under a press would lose the click.
    this.timer = setInterval(
      () => this.body.matches(":active") || this.refresh().catch(() => {}),
      REFRESH_MILLISECONDS,
    );
    this.refresh();
  }

  leave() {
    clearInterval(this.timer);
  }

  async refresh() {
    this.students = await get("teacher/students");
    this.draw();
  }

  draw() {
    const { students } = this;
    const here = students.filter((student) => !student.is_away);
    const stuck = students.filter((student) => student.stuck).length;
    this.summary.textContent = `${counted(students.length, "student")}: ${here.length} here, ${stuck} stuck`;
    /** @type {Map<string, number>} */
    const places = new Map();
    for (const place of here.map(({ where }) => where.split(":")[0])) places.set(place, (places.get(place) ?? 0) + 1);
    const busiest = [...places].sort((one, other) => other[1] - one[1]);
    this.places.textContent = busiest.map(([place, count]) => `${place}: ${count}`).join(" · ");

    const wanted = this.search.value.trim().toLowerCase();
    const found = students.filter(({ name }) => name.toLowerCase().includes(wanted));
    const drawn = JSON.stringify([wanted, found.map((each) => ({ ...each, seconds_ago: ago(each.seconds_ago) }))]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const none = students.length ? "No name fits." : "Nobody has joined yet. The Join tab has the address.";
    refill(this.body, found.length ? found.map(rowOf) : h("tr", {}, h("td", { colspan: COLUMNS.length }, none)));
  }

  deleteClass() {
    const consequence = `The names, votes, runs and homework of ${counted(this.students.length, "student")} are deleted for good. Download the CSV and the gradebook first, if you need them. Your own folder of runs stays.`;
    confirmFirst("Delete the class?", consequence, "Delete it all", async () => {
      await command("delete_class");
      await this.refresh();
    });
  }
}

/** @param {number | null} seconds */
function ago(seconds) {
  if (seconds === null) return "";
  if (seconds < 60) return "just now";
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min ago` : `${Math.floor(seconds / 3600)} h ago`;
}

/** @param {Attendee} student */
function rowOf({ id, name, where, seconds_ago, stuck, is_away, votes, contest, runs }) {
  const link = h("a", { href: `#class/${id}`, "data-key": id, dir: "auto" }, name);
  const alarm = stuck && h("b", { class: "class-stuck" }, `⚠ Stuck: ${stuck[0].toLowerCase()}${stuck.slice(1)}`);
  const cells = [[where, alarm], ago(seconds_ago), votes, contest, runs].map((cell) => h("td", {}, cell));
  return h("tr", { class: stuck ? "class-is-stuck" : is_away && "class-soft" }, h("th", { scope: "row" }, link), cells);
}

/** One student's runs. They go to this screen alone, and not to the phones. */
export class StudentScreen {
  /**
   * @param {HTMLElement} parent
   * @param {string} id
   * @param {string | undefined} run
   * @param {boolean} isContestOpen
   */
  constructor(parent, id, run, isContestOpen) {
    this.isContestOpen = isContestOpen;
    this.bar = h("header", {}, h("a", { class: "class-button", href: "#class" }, "← The class"));
    this.stage = h("div", { class: "class-stage" });
    /** @type {PlayerData | null} */
    this.data = null;
    parent.append(h("section", { class: "class-sheet" }, this.bar, this.stage));
    this.load(id, run);
  }

  /**
   * @param {string} id
   * @param {string | undefined} wanted
   */
  async load(id, wanted) {
    /** @type {[Attendee[], Offer[]]} */
    const [students, runs] = await Promise.all([get("teacher/students"), get(`teacher/students/${id}`)]);
    const name = students.find((student) => student.id === id)?.name ?? "";
    const run = wanted ?? runs[0]?.value[0];
    const options = runs.map(({ value, title, note }) =>
      h("option", { value: value[0], selected: value[0] === run }, `${title}: ${note}`),
    );
    const choice = h(
      "select",
      { "aria-label": "Run", onchange: () => location.replace(`#class/${id}/${choice.value}`) },
      options,
    );
    const letBackIn = () =>
      confirmFirst(`Let ${name} back in?`, LET_BACK_IN, "Free the name", () => command("let_back_in", { id }));
    const remove = () =>
      confirmFirst(
        `Remove ${name}?`,
        "Their name, votes, runs and homework are deleted for good. They can join again.",
        "Remove",
        async () => {
          await command("remove_student", { id });
          location.replace("#class");
        },
      );
    this.bar.append(
      h("h1", { dir: "auto" }, name),
      runs.length ? choice : "",
      button("Let back in", letBackIn),
      button("Remove", remove, "danger"),
    );
    if (!run)
      return this.stage.append(h("p", { class: "class-card" }, "No run yet. One appears with their first answer."));
    const open = async () => {
      this.data = await get(`teacher/students/${id}/${run}`);
      this.stage.replaceChildren();
      this.show();
    };
    const isOfContest = runs.some(({ value, title }) => value[0] === run && title.startsWith("Contest"));
    if (!(isOfContest && this.isContestOpen)) return open();
    const warning = h("p", {}, "The contest is still open. On the projector, this run gives its map away.");
    this.stage.append(h("div", { class: "class-card" }, warning, button("Show it anyway", open)));
  }

  show() {
    if (!this.data || !this.stage.isConnected) return;
    const follow = !["solved", "failed"].includes(this.data.panes[0].status);
    mountPlayer(this.stage, this.data, { styles: "", dark: DARK.matches, follow });
  }
}
