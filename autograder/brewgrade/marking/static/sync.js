// One request at a time carries marks to the server, and brings back the next answers.

import * as outbox from "./outbox.js";
import { post } from "./page.js";
import { beginVisit, markIn, newId, state } from "./state.js";

const POLL_MS = 2000;
const RETRY_MS = 700;
const MOST_SAVES = 25;

let tab = newId();
let timer, onReply;
let requests = 0;
let busy = false;
let wanted = false;

export function startSyncing(listener) {
  onReply = listener;
  addEventListener("pagehide", () => navigator.sendBeacon(`api/leave?tab=${tab}`));
  addEventListener("pageshow", ({ persisted }) => persisted && (tab = newId())); // Back again.
  addEventListener("beforeunload", (event) => outbox.all().length && event.preventDefault());
  document.addEventListener("visibilitychange", () => sync());
}

export function sync(delay = 0) {
  wanted = true;
  if (busy) return;
  clearTimeout(timer);
  timer = setTimeout(exchange, delay);
}

async function exchange() {
  [busy, wanted] = [true, false];
  const { question, viewing, hand, reviewing, answers } = state;
  const loaded = [viewing, ...hand].filter((alias) => answers.has(alias));
  const sent = {
    tab,
    number: ++requests,
    assignment: question.assignment,
    question: question.name,
    edition: question.edition ?? "",
    saves: outbox.unsent().slice(0, MOST_SAVES),
    viewing,
    visit: state.visit?.id ?? "",
    holding: [...hand],
    after: state.after,
    reviewing,
    resting: document.hidden,
    rendered: Object.fromEntries(loaded.map((alias) => [alias, answers.get(alias).fingerprint])),
  };
  const reply = await post("sync", sent).catch((error) => void (state.trouble = error.message));
  if (reply) {
    state.trouble = "";
    sent.saves.forEach((save, n) =>
      reply.refusals[n] ? outbox.refuse(save, reply.refusals[n]) : outbox.remove(save),
    );
    if (question === state.question) takeIn(reply, sent);
  }
  busy = false;
  timer = setTimeout(exchange, !reply ? RETRY_MS : wanted || outbox.unsent().length ? 0 : POLL_MS);
  onReply();
}

function takeIn(reply, sent) {
  Object.assign(state.question, reply.question);
  state.news = { ...reply, about: sent.viewing };
  // These lists only grow, so that a key or a click keeps its meaning.
  state.ownComments = [...new Set([...state.ownComments, ...reply.ownComments])];
  state.otherComments = [...new Set([...state.otherComments, ...reply.otherComments])];
  reply.answers.forEach(takeInAnswer);
  if (
    sent.viewing &&
    sent.viewing === state.viewing &&
    !reply.answers.some(({ alias }) => alias === sent.viewing)
  ) {
    Object.assign(state, { viewing: null, visit: null }); // A regrade has removed it.
  }
  if (sent.reviewing !== state.reviewing) return;
  // The marker may have moved on while the request was under way.
  const passed = (alias) => sent.holding.includes(alias) && !state.hand.includes(alias);
  const inHand = (alias) =>
    alias === state.viewing || outbox.about(state.question, alias).length > 0;
  state.hand = reply.hand.filter((alias) => !passed(alias) && !inHand(alias));
  state.finished =
    Boolean(reply.questions) && !state.viewing && !state.hand.length && !outbox.unsent().length;
  if (state.finished) state.typedAhead = "";
}

function takeInAnswer(news) {
  const known = state.answers.get(news.alias);
  const unconfirmed = outbox.about(state.question, news.alias).at(-1)?.save;
  const differs =
    known && (known.version !== news.version || known.fingerprint !== news.fingerprint);
  if (unconfirmed) {
    const { visit, revision } = unconfirmed;
    if (!known)
      state.answers.set(news.alias, {
        ...news,
        ...markIn(unconfirmed),
        version: `${visit}.${revision}`,
      });
  } else if (differs && news.alias === state.viewing && state.visit) {
    // What is in view never changes under a marker's fingers. The page offers to show it.
    known.newer = news;
  } else {
    // A comment comes back trimmed, which would take the space from someone who is still typing.
    const typing = known &&
      news.alias === state.viewing &&
      state.visit && { comment: known.comment };
    state.answers.set(news.alias, { ...known, ...news, ...typing, newer: null });
  }
}

export function adopt(news) {
  state.answers.set(news.alias, { ...state.answers.get(news.alias), ...news, newer: null });
  beginVisit();
}
