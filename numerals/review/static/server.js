// Calls to the server. An edit stays in an outbox until the server has answered it.

import { keep, keptUnder } from "./kept.js";

export class Unreachable extends Error {
  constructor() {
    const typed = unsent()
      .map(({ values }) => values.text ?? values.tokens)
      .filter(Boolean);
    const lost = typed.length
      ? ` Not saved: ${typed.join("; ")}`
      : " Your earlier edits are saved.";
    super(`numerals edit has stopped; start it again and open its new address.${lost}`);
  }
}

export async function look(name, values = {}, keepalive = false) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(values), keepalive };
  const response = await fetch(`call/${name}`, request).catch(() => null);
  if (!response || response.status === 403) throw new Unreachable();
  if (!response.ok) throw new Error(`That failed (${response.statusText}); see the terminal.`);
  const { result, error } = await response.json();
  if (error) throw new Error(error[0].toUpperCase() + error.slice(1));
  return result;
}

export const unsent = () => keptUnder("outbox ");

let last = Promise.resolve();
let serial = 0;
let held = null;

function post(name, values) {
  const id = values.id ?? `${Date.now()} ${String(serial++).padStart(6)} ${Math.random()}`;
  const edit = { name, values: { ...values, id } };
  keep(`outbox ${id}`, edit);
  return edit;
}

/** What is still being typed waits in the outbox too, in case the page is closed or crashes. */
export function hold(name, values) {
  release();
  held = post(name, values);
}

export const release = () => keep(`outbox ${held?.values.id}`, undefined);

/** Edits, and the calls that rest on them, reach the server in the order in which they were made. */
export function inTurn(call) {
  const answered = last.then(call);
  last = answered.catch(() => {});
  return answered;
}

export function send(name, values) {
  const edit = post(name, values);
  return inTurn(() => deliver(edit));
}

async function deliver({ name, values }) {
  try {
    const result = await look(name, values, true);
    keep(`outbox ${values.id}`, undefined);
    return result;
  } catch (error) {
    if (!(error instanceof Unreachable)) keep(`outbox ${values.id}`, undefined);
    throw error;
  }
}

/** A closing page cannot wait for one edit before it sends the next. */
export function sendAllNow() {
  for (const { name, values } of unsent()) look(name, values, true).catch(() => {});
}
