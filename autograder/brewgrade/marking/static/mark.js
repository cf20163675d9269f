// Starts the marking page, and connects its controls.

import * as actions from "./actions.js";
import { chooseQuestion, editRubric, findStudent, reveal } from "./dialogs.js";
import { acting, draw, drawNotebook } from "./draw.js";
import { moveOn, onKey } from "./keys.js";
import * as outbox from "./outbox.js";
import { $, get } from "./page.js";
import { state } from "./state.js";
import { startSyncing } from "./sync.js";

const RETRY_MS = 1000;

function toggleNotebook() {
  $("notebook").hidden = !$("notebook").hidden;
  $("toggle-notebook").setAttribute("aria-expanded", !$("notebook").hidden);
  document.body.classList.toggle("with-notebook", !$("notebook").hidden);
  drawNotebook();
  if (!$("notebook").hidden) $("notebook").focus();
}

function connect() {
  const clicks = {
    "choose-question": chooseQuestion,
    find: findStudent,
    reveal,
    "edit-rubric": editRubric,
    "toggle-notebook": toggleNotebook,
    "toggle-review": () => actions.setReviewing(!state.reviewing),
    "no-points": actions.toggleNoPoints,
    previous: () => actions.step(-1),
    next: () => actions.step(1),
    undo: actions.undo,
    "move-on": moveOn,
  };
  for (const [id, action] of Object.entries(clicks)) $(id).onclick = acting(action);
  $("settle").onclick = () => {
    acting(actions.showConflict)();
    $("notices").querySelector("button")?.focus();
  };
  $("comment").oninput = acting(() => actions.setComment($("comment").value));
  $("part-points").oninput = acting(() => actions.typePartPoints($("part-points").value));
  addEventListener("keydown", onKey);
  // A button that kept the focus after a mouse click would take the next Enter.
  addEventListener(
    "click",
    (event) => event.detail && event.target.closest("button, summary")?.blur(),
    true,
  );
}

async function start() {
  const { course, marker, questions, message } = await get("questions").catch((error) => error);
  if (!questions?.length) {
    state.trouble = message ?? "No assignment has a written question.";
    if (message) setTimeout(start, RETRY_MS);
    return draw();
  }
  state.marker = marker;
  outbox.restore(course, marker);
  connect();
  startSyncing(() => (actions.arrive(), draw()));
  // After a reload, come back to the same answer.
  const was = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const same = questions.find(
    (each) => each.assignment === was.assignment && each.name === was.question,
  );
  actions.openQuestion(
    same ?? questions.find((each) => each.pending) ?? questions[0],
    (same && was.alias) || null,
  );
}

start();
