// The sheet that slides over the page to show an article. What it shows is in the address.

import { byId, hideTooltip, setChildren } from "report/dom";
import { change, state } from "report/state";

/** `keys` are those of the address that open it. Gives the function that shows its contents, or closes it. */
export function setUpSheet(keys) {
  const sheet = byId("reader");
  const shown = () => keys.map((key) => state[key]).join();
  let firstOpened;
  // Closing steps back over what opening added, unless the page itself was opened on the article.
  const close = () =>
    firstOpened === shown() && history.state?.isOwn
      ? history.back()
      : change(Object.fromEntries(keys.map((key) => [key, null])), { replaces: true });
  sheet.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  // The sheet's content fills it, so a click on the dialog itself is on the backdrop.
  sheet.addEventListener(
    "click",
    ({ target }) => (target === sheet || target.id === "reader-close") && close(),
  );
  return (contents) => {
    if (!contents) return sheet.close();
    const focused = document.activeElement?.id;
    setChildren(sheet.querySelector("article"), contents);
    hideTooltip();
    if (!sheet.open) {
      firstOpened = "ready" in document.body.dataset ? shown() : undefined;
      sheet.showModal();
    }
    // Whoever steps through a story keeps the button under their finger.
    const step = focused?.startsWith("reader-") && byId(focused);
    (step && !step.disabled ? step : byId("reader-close")).focus();
    sheet.scrollTop = 0;
  };
}
