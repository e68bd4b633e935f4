// Requests to the desk's server. Addresses are relative, so each carries the token.

import { language, say } from "report/format";

/** Tells of each request that may change the desk. */
export const apiEvents = d3.dispatch("change");

let changes = Promise.resolve();
let unsaved = 0;

function address(path, values) {
  const given = Object.entries({ ...values, lang: language }).filter(([, value]) => value != null);
  return `api/${path}?${new URLSearchParams(given)}`;
}

async function request(path, values, options) {
  const response = await fetch(address(path, values), options).catch(() => {
    throw new Error(say("server_gone"));
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const getFile = async (path, values) => {
  await changes;
  return (await request(path, values)).blob();
};

/** What is read comes after the changes that were made before it. */
export const get = async (path, values) => {
  await changes;
  return peek(path, values);
};

export const peek = async (path, values) => (await request(path, values)).json();

/** `body` is a file, or else is sent as JSON. */
export async function post(path, body, values) {
  const asJson = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const content = body instanceof Blob ? { body } : asJson;
  return (await request(path, values, { method: "POST", ...content })).json();
}

/** Changes go one after the other, in the order of the clicks. */
export function save(path, body) {
  apiEvents.call("change");
  document.body.dataset.unsaved = ++unsaved;
  const saved = changes.then(() => post(path, body));
  changes = saved.catch(() => {}).then(() => (document.body.dataset.unsaved = --unsaved));
  return saved;
}

addEventListener("beforeunload", (event) => unsaved > 0 && event.preventDefault());
