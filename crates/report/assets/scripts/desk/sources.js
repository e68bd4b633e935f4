// Where the articles come from, and when each source last worked.

import { configure, redraw } from "report/desk/feedback";
import { dropZone, updateButton, updateNow } from "report/desk/intake";
import { field, form, heading, section, submitButton, textInput } from "report/desk/parts";
import { el } from "report/dom";
import { language, say } from "report/format";

const MOMENT = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** A source is read as soon as it is added, so that a wrong address shows at once. */
export function sourceForm() {
  const source = textInput("source", "", {
    required: "",
    placeholder: "https://example.jp/news/rss.xml",
    lang: "en",
  });
  async function submit() {
    if (!(await configure({ add_source: source.value }, say("saved")))) return;
    source.blur();
    await updateNow();
  }
  return form(
    "form.toolbar.line",
    submit,
    field(say("source_label"), source),
    submitButton("add-source", say("add")),
  );
}

function sourceRow({ source, last_worked: worked, failure }) {
  const onclick = async () =>
    (await configure({ remove_source: source }, say("source_removed", { source }))) && redraw();
  return el(
    "li.source",
    {},
    el(
      "div",
      {},
      el("code", {}, source),
      el(
        "p.note",
        {},
        worked
          ? say("last_worked", { moment: MOMENT.format(new Date(worked)) })
          : say("never_worked"),
      ),
      failure && el("p.note.bad", { lang: "en" }, failure),
    ),
    el(
      "button.outlined",
      { "aria-label": say("remove", { name: source }), onclick },
      say("remove_it"),
    ),
  );
}

export async function sourcesPage({ sources }) {
  return {
    title: say("sources"),
    content: [
      heading(
        "desk.toml",
        say("sources"),
        el("p.hint", {}, say("sources_hint")),
        sources.length > 0 && el("div.tools", {}, updateButton()),
      ),
      el("ul.after", {}, sources.map(sourceRow)),
      sourceForm(),
      section(say("files"), say("files_hint"), dropZone()),
    ],
  };
}
