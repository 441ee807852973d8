// What outlasts a reload or a closed tab. The address has a secret, so each run has its own.

const prefix = location.pathname;

export function keep(name, value) {
  if (value === undefined) localStorage.removeItem(prefix + name);
  else localStorage.setItem(prefix + name, JSON.stringify(value));
}

export const kept = (name) => JSON.parse(localStorage.getItem(prefix + name)) ?? undefined;

export const keptUnder = (start) =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix + start))
    .sort()
    .map((name) => JSON.parse(localStorage.getItem(name)));
