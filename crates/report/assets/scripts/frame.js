// What every page has around its own sections: masthead, contents and theme.

import { data } from "report/data";
import { byId, definitions, el, fill, goToSection, setChildren } from "report/dom";
import { formatList, say, selectionTexts } from "report/format";
import "report/theme";

/** `facts` are [term, value] pairs to show under the headline. */
export function drawMasthead(headline, facts, ...children) {
  document.title = `${headline} – shiwake`;
  byId("headline").textContent = headline;
  const inputs = [say("inputs"), formatList(data.run.inputs, 3)];
  const selection = [say("selection"), selectionTexts(data.run.selection).join(" · ") || null];
  fill(byId("masthead"), {}, [definitions("facts", [inputs, selection, ...facts]), children]);
}

/** Buttons for the sections that are shown, so it is drawn last. A link would replace the address. */
export function drawContents() {
  const button = ({ id }) =>
    el("button", { onclick: () => goToSection(id) }, byId(`${id}-title`).textContent);
  setChildren(
    byId("contents"),
    [...document.querySelectorAll("section:not([hidden])")].map(button),
  );
  document.body.dataset.ready = "";
}

byId("brand").addEventListener("click", () => scrollTo(0, 0));
