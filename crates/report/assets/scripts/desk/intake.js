// Taking in articles: from the sources, or from files that are chosen or dropped.

import { peek, post } from "report/desk/api";
import { redraw, showFailure, tell } from "report/desk/feedback";
import { byId, el } from "report/dom";
import { say } from "report/format";

const POLL_MS = 300;
/** The stages of an update that have words of their own. */
const STAGES = ["fetch", "read", "tokenize", "join", "store", "watch"];

let updates = 0;

function showProgress(running) {
  const bar = byId("progress").querySelector("progress");
  byId("progress").hidden = !running;
  byId("progress").firstChild.textContent = say(
    STAGES.includes(running?.stage) ? `stage_${running.stage}` : "updating",
  );
  if (running?.total) bar.value = running.done / running.total;
  else bar.removeAttribute("value");
}

/** Shows the progress for as long as an update runs, this page's or another's. Says whether one did. */
async function followProgress() {
  for (let polls = 0; ; polls++) {
    const running = await peek("update").catch(() => null);
    showProgress(running ?? (updates > 0 && {}));
    if (!running && updates === 0) return polls > 0;
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

function finish() {
  // Whoever has begun to type meanwhile keeps their words.
  if (!document.activeElement?.matches("input:not([type=file])")) redraw();
}

async function run(requests) {
  if (updates++ === 0) followProgress();
  showProgress({});
  const done = [];
  for (const request of requests) {
    await request().then(
      (update) => done.push(update),
      (error) => showFailure(say("not_read"), error),
    );
  }
  showProgress(--updates > 0 && {});
  for (const failure of done.flatMap(({ failed }) => failed)) showFailure(say("not_read"), failure);
  const notes = done.flatMap(({ notes }) => notes).map((note) => el("small", { lang: "en" }, note));
  if (done.length > 0) tell(say("updated", { n: d3.sum(done, ({ added }) => added) }), notes);
  finish();
}

export const updateNow = () => run([() => post("update", null)]);
const addFiles = (files) =>
  run([...files].map((file) => () => post("file", file, { name: file.name })));

export const updateButton = () =>
  el(
    "button.outlined",
    { id: "update", onclick: () => updates === 0 && updateNow() },
    say("update"),
  );

export function dropZone() {
  const input = el("input", {
    id: "file",
    type: "file",
    multiple: "",
    onchange: () => addFiles(input.files),
  });
  return el(
    "label.drop",
    {},
    el("span", {}, say("drop_files")),
    input,
    el("small", {}, say("drop_formats")),
  );
}

export function setUpIntake() {
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    addFiles(event.dataTransfer.files);
  });
  followProgress().then((wasRunning) => wasRunning && updates === 0 && finish());
}
