// One student's scores beside their notebook, for answering a regrade request.

import { $, button, element, get, matching, parsePoints, post, setText } from "./page.js";

const MOST_FOUND = 30;

const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const complain =
  (node) =>
  ({ message }) =>
    Object.assign(node, { textContent: message, hidden: false });

function questionRow(who, question) {
  const { name, score, points, unadjusted, changedBy, failed } = question;
  const newScore = element("input", { value: score, size: 5, required: true, autocomplete: "off" });
  const comment = element("textarea", {
    value: question.comment,
    rows: 2,
    maxLength: 20_000,
    required: true,
  });
  const problem = element("p", { className: "callout bad", hidden: true, role: "alert" });

  async function send(value) {
    if (Number.isNaN(value)) throw new Error("The score must be a number.");
    await post("scores", {
      ...who,
      question: name,
      seen: score,
      score: value,
      comment: value === null ? "" : comment.value,
    });
    // Only this row is redrawn, so that a comment begun in another is kept.
    const now = await get("scores", who);
    if (!row.isConnected) return;
    const redrawn = questionRow(
      who,
      now.questions.find((each) => each.name === name),
    );
    row.replaceWith(redrawn);
    redrawn.querySelector("summary").focus();
    drawTotal(now);
  }

  const form = element(
    "form",
    {
      onsubmit: (event) => (
        event.preventDefault(),
        send(parsePoints(newScore.value)).catch(complain(problem))
      ),
    },
    ...failed.map(([test, message]) => element("pre", {}, `Failed: ${test}\n${message}`.trim())),
    element(
      "label",
      { className: "field row" },
      element("span", {}, `New score, out of ${points}`),
      newScore,
    ),
    element("label", { className: "field" }, "Comment for the student", comment),
    problem,
    element(
      "p",
      { className: "row" },
      element("button", { className: "main" }, "Change the score"),
      changedBy !== null &&
        button("Take the change back", () => send(null).catch(complain(problem))),
    ),
  );
  const summary = element(
    "summary",
    {},
    element("code", {}, name),
    changedBy !== null &&
      element(
        "span",
        { className: "quiet" },
        ` changed by ${changedBy}, from ${unadjusted || "no score"}`,
      ),
    element(
      "span",
      { className: `pill ${score === points ? "good" : ""}` },
      score ? `${score} / ${points}` : "pending",
    ),
  );
  const row = element("details", {}, summary, form);
  return row;
}

function drawTotal({ final, possible, notes }) {
  setText("final", final ? `Final: ${final} / ${possible}` : "No final score yet");
  $("notes").replaceChildren(
    ...notes.map((note) => element("p", { className: "callout warn" }, note)),
  );
}

async function showStudent() {
  const { assignment, student } = chosen();
  $("student").hidden = $("error").hidden = true;
  if (!student) return;
  const asked = location.hash;
  const work = await get("scores", { assignment, student });
  if (asked !== location.hash) return;
  setText("assignment", work.title);
  setText("who", work.student);
  drawTotal(work);
  $("scores").replaceChildren(
    ...work.questions.map((each) => questionRow({ assignment, student }, each)),
  );
  $("notebook").innerHTML = work.notebook;
  $("found").replaceChildren();
  $("student").hidden = false;
  $("who").focus();
}

const everyone = get("everyone");

async function search() {
  const query = $("name").value.trim();
  const found = matching(await everyone, query).slice(0, MOST_FOUND);
  const row = ({ assignment, key, name, title }) =>
    element(
      "a",
      { href: `#${new URLSearchParams({ assignment, student: key })}` },
      name,
      element("span", { className: "quiet" }, ` ${title}`),
    );
  $("found").replaceChildren(
    ...(!query ? [] : found.length ? found.map(row) : ["Nobody has that name."]),
  );
}

$("name").oninput = () => search().catch(complain($("error")));
$("name").onkeydown = ({ key }) =>
  key === "Enter" && search().then(() => $("found").firstElementChild?.focus());
addEventListener("hashchange", () => showStudent().catch(complain($("error"))));
showStudent().catch(complain($("error")));
