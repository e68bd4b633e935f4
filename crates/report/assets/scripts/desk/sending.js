// The brief on its way out: copied, downloaded, and marked as sent.

import { getFile, save } from "report/desk/api";
import { redraw, saveUndoable, showFailure, tell } from "report/desk/feedback";
import { downloadButton } from "report/desk/parts";
import { el } from "report/dom";
import { say } from "report/format";

/** `forms` are the brief's form for each type that the clipboard is to hold. */
function copyButton(id, text, forms, through) {
  // The clipboard takes promises, so the click still counts when the answer comes.
  const item = ([type, form]) => [
    type,
    getFile("brief", { form, through }).then((blob) => new Blob([blob], { type })),
  ];
  const onclick = async () => {
    try {
      await navigator.clipboard.write([
        new ClipboardItem(Object.fromEntries(Object.entries(forms).map(item))),
      ]);
      tell(say("copied"));
    } catch (error) {
      showFailure(say("not_copied"), error);
    }
  };
  return el("button.outlined", { id, onclick }, text);
}

const markSent = (through) =>
  saveUndoable("sent", { through }, say("mark_sent"), () => ({ again: through }));

/** For a mail that was lost, or a click too many. */
export function unsendButton() {
  const onclick = () =>
    save("sent", { again: null }).then(redraw, (error) => showFailure(say("not_saved"), error));
  return el("button.outlined", { id: "unsend", onclick }, say("unsend"));
}

/** Each covers the articles up to `through`, so what an update brings meanwhile waits for the next brief. */
export function sendingButtons({ through, last_day: day }) {
  const file = (text, extension) =>
    downloadButton(text, `brief${day ? `-${day}` : ""}.${extension}`, "brief", { through });
  return [
    copyButton(
      "copy-mail",
      say("copy_mail"),
      { "text/html": "html", "text/plain": "text" },
      through,
    ),
    copyButton("copy-chat", say("copy_chat"), { "text/plain": "md" }, through),
    el(
      "details.menu",
      {},
      el("summary.outlined", { id: "download-brief" }, say("download_as")),
      el(
        "div",
        {},
        file("Excel", "xlsx"),
        file("HTML", "html"),
        file("Markdown", "md"),
        file(say("plain_text"), "txt"),
      ),
    ),
    el(
      "button.outlined.primary",
      { id: "sent", onclick: () => markSent(through) },
      say("mark_sent"),
    ),
  ];
}
