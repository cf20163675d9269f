// Marks that the server has yet to confirm. The browser keeps them, so a closed page loses none.

const entries = new Map(); // By visit, oldest first. Each is { save, madeAt, refusal }.
let prefix;

// Storage may be full or switched off. The marks then wait in this page alone.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

export function restore(course, marker) {
  prefix = `brewgrade ${course} ${marker}: `;
  withStorage((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(prefix));
    const stored = keys.map((key) => JSON.parse(storage.getItem(key)));
    stored.sort((a, b) => a.madeAt - b.madeAt);
    for (const entry of stored) entries.set(entry.save.visit, entry);
  });
}

export function put(save) {
  const entry = { save, madeAt: Date.now() };
  entries.set(save.visit, { ...entry, refusal: entries.get(save.visit)?.refusal });
  withStorage((storage) => storage.setItem(prefix + save.visit, JSON.stringify(entry)));
}

// A later revision that was made meanwhile stays, whether in this page or in another.
export function remove({ visit, revision }) {
  if (entries.get(visit)?.save.revision === revision) entries.delete(visit);
  withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(prefix + visit));
    if (stored?.save.revision === revision) storage.removeItem(prefix + visit);
  });
}

export function refuse({ visit }, refusal) {
  if (entries.has(visit)) entries.get(visit).refusal = refusal;
}

export const all = () => [...entries.values()];
export const refused = () => all().filter((entry) => entry.refusal);
export const unsent = () =>
  all()
    .filter((entry) => !entry.refusal)
    .map((entry) => entry.save);

export const about = ({ assignment, name }, alias) =>
  all().filter(
    ({ save }) => save.assignment === assignment && save.question === name && save.alias === alias,
  );
