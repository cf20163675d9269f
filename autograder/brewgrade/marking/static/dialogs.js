// The list of questions, the search for a student, and the rubric's editor.

import * as actions from "./actions.js";
import { acting, draw } from "./draw.js";
import { $, button, element, get, matching, parsePoints, points, post, setText } from "./page.js";
import { state } from "./state.js";
import { sync } from "./sync.js";

const MOST_FOUND = 30;

const thisQuestion = () => ({
  assignment: state.question.assignment,
  question: state.question.name,
});

function close(dialog) {
  $(dialog).close();
  $(state.finished ? "finished" : "answer").focus({ preventScroll: true });
}

export async function chooseQuestion() {
  setText("questions", "Loading…");
  $("questions-dialog").showModal();
  const { questions, message } = await get("questions").catch((error) => error);
  if (message) return setText("questions", message);
  const row = (each) => {
    const open = acting(() => (close("questions-dialog"), actions.openQuestion(each)));
    const node = button(`${each.title}: ${each.name} `, open);
    node.append(
      element("span", { className: "quiet" }, each.pending ? `${each.pending} left` : "marked"),
    );
    return node;
  };
  $("questions").replaceChildren(...questions.map(row));
  $("questions").firstChild?.focus();
}

function scoresLink({ key }, label) {
  const query = new URLSearchParams({ assignment: state.question.assignment, student: key });
  return element("a", { href: `scores.html#${query}` }, label);
}

function showOwners(owners) {
  $("owner").replaceChildren(
    ...owners.flatMap((owner) => [`${owner.name} `, scoresLink(owner, "All scores"), " "]),
  );
  $("owner").hidden = false;
}

export async function reveal() {
  const alias = state.viewing;
  const people = await get("names", thisQuestion()).catch(
    (error) => void (state.hint = error.message),
  );
  if (people && alias && alias === state.viewing)
    showOwners(people.filter((person) => person.alias === alias));
  draw();
}

export async function findStudent() {
  const people = get("names", thisQuestion());
  const row = (person) =>
    person.alias
      ? button(
          person.name,
          acting(() => (close("find-dialog"), actions.view(person.alias))),
        )
      : scoresLink(person, `${person.name}: no answer to mark`);
  async function search() {
    const found = matching(await people, $("find-name").value).slice(0, MOST_FOUND);
    $("found").replaceChildren(...(found.length ? found.map(row) : ["Nobody has that name."]));
    return found;
  }
  $("find-name").value = "";
  $("find-name").oninput = search;
  $("find-name").onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = await search();
    if (found.length === 1) $("found").firstElementChild.click();
    else $("found").firstElementChild?.focus();
  };
  setText("found", "Loading…");
  $("find-dialog").showModal();
  await search().catch((error) => setText("found", error.message));
}

export function editRubric() {
  const { rubric, points: worth } = state.question;
  const rows = [];
  const items = () =>
    rows.map(({ was, text, value }) => ({
      was,
      text: text.value,
      points: parsePoints(value.value || "0"),
    }));

  function addRow({ text: was = "", points = "" } = {}) {
    const text = element("textarea", { value: was, rows: 2, maxLength: 2000 });
    const value = element("input", { value: points, size: 5 });
    text.setAttribute("aria-label", `Item ${rows.length + 1}`);
    value.setAttribute("aria-label", `Points of item ${rows.length + 1}`);
    value.placeholder = "Points";
    rows.push({ was, text, value });
    $("rubric-rows").append(element("p", { className: "row" }, text, value));
    return text;
  }

  function drawSum() {
    const sum = items().reduce(
      (total, item) => total + (item.text && item.points > 0 ? item.points : 0),
      0,
    );
    setText(
      "rubric-sum",
      `The items give up to ${points(sum)}. The question stays worth ${points(worth)}, and no score goes above that or below 0.`,
    );
  }

  async function save() {
    if (items().some((item) => Number.isNaN(item.points)))
      throw new Error("Points must be a number, such as 1 or −0.5.");
    const seen = rubric.map((item) => [item.text, item.points]);
    await post("rubric", { ...thisQuestion(), seen, items: items() });
    close("rubric-dialog");
    sync();
  }

  $("rubric-rows").replaceChildren();
  rubric.forEach((item) => addRow(item));
  drawSum();
  $("rubric-error").hidden = true;
  $("add-item").onclick = () => addRow().focus();
  $("rubric-form").oninput = drawSum;
  $("rubric-form").onsubmit = (event) => {
    event.preventDefault();
    save().catch(({ message }) =>
      Object.assign($("rubric-error"), { textContent: message, hidden: false }),
    );
  };
  $("rubric-dialog").showModal();
}
