// Which page the address names, and keeping the reader's place on each.

import { apiEvents, get } from "report/desk/api";
import { deskEvents } from "report/desk/feedback";
import { setUpIntake } from "report/desk/intake";
import { heading, href, latestOnly, pageLink } from "report/desk/parts";
import { setUpReader } from "report/desk/reader";
import { searchPage } from "report/desk/search";
import { sourcesPage } from "report/desk/sources";
import { storyPageOf } from "report/desk/story";
import { todayPage } from "report/desk/today";
import { watchPage } from "report/desk/watch";
import { watchesPage } from "report/desk/watches";
import { byId, el, setChildren } from "report/dom";
import { language, say } from "report/format";
import { follow, state } from "report/state";
import "report/theme";

/** Each page's maker, the tab that it is under, and the keys of the address that make it another page. */
const PAGES = new Map([
  ["today", [todayPage, "today", ["stories"]]],
  ["search", [searchPage, "search", []]],
  ["story", [storyPageOf, null, ["story"]]],
  ["watches", [watchesPage, "watches", []]],
  ["watch", [watchPage, "watches", ["edit"]]],
  ["sources", [sourcesPage, "sources", []]],
]);
const TABS = ["today", "search", "watches", "sources"];

const pageName = () => (PAGES.has(state.page) ? state.page : "today");
const identity = () =>
  JSON.stringify([pageName(), ...PAGES.get(pageName())[2].map((key) => state[key])]);
function placeKey() {
  const own = Object.entries({ ...state, page: pageName() }).filter(
    ([key]) => key !== "read" && key !== "stories",
  );
  return `place ${own.toSorted()}`;
}

/** The last of each page, for Back to return to with all that was unfolded. A change elsewhere outdates it. */
const kept = new Map();
let wanted, shown, shownPlace;

/** The place is a row where there is one, since rows above it may have gone by the time the reader returns. */
function rememberPlace() {
  if (!shownPlace) return;
  const rows = [...document.querySelectorAll(".clip")].map((row) => [
    row.id,
    row.getBoundingClientRect().top,
  ]);
  const focused = document.activeElement?.closest("#page [id]");
  const place = {
    y: scrollY,
    focus: (focused?.closest(".clip") ?? focused)?.id,
    rows: rows.filter(([, top]) => top > 0).slice(0, 20),
  };
  sessionStorage.setItem(shownPlace, JSON.stringify(place));
}

function restorePlace(page) {
  const { y = 0, focus, rows = [] } = JSON.parse(sessionStorage.getItem(shownPlace)) ?? {};
  const [row, top] = (y > 0 && rows.find(([id]) => byId(id))) || [];
  scrollTo(0, row ? scrollY + byId(row).getBoundingClientRect().top - top : y);
  if (!byId("reader").open)
    ((focus && byId(focus)) || page.focus || byId("page").querySelector("h1")).focus({
      preventScroll: true,
    });
}

/** Only an entry of the history that has been shown has the mark, so a link always draws its page afresh. */
function keep() {
  shownPlace = placeKey();
  kept.set(pageName(), [identity() + shownPlace, shown]);
  history.replaceState({ ...history.state, wasShown: true }, "");
}

function show(page) {
  rememberPlace();
  shown = page;
  keep();
  document.title = `${page.title} – shiwake`;
  setChildren(byId("page"), page.content).ariaBusy = false;
  byId("page").dataset.page = pageName();
  restorePlace(page);
  document.body.dataset.ready = "";
  page.update?.();
}

function failedPage(error) {
  const again = el("button.outlined", { onclick: draw }, say("try_again"));
  return {
    title: say("not_loaded"),
    content: heading(
      "shiwake",
      say("not_loaded"),
      el("p.bad", { role: "alert" }, error.message),
      el("div.tools", {}, again),
    ),
  };
}

const load = latestOnly(
  async (make, earlier) => earlier ?? make(await get("desk")),
  show,
  (error) => show(failedPage(error)),
);

function draw({ isReturn } = {}) {
  const [make, tab] = PAGES.get(pageName());
  [wanted, shown] = [identity(), null];
  byId("page").ariaBusy = true;
  for (const link of byId("contents").children)
    link.ariaCurrent = link.hash === href({ page: tab }) ? "page" : null;
  const [key, earlier] = kept.get(pageName()) ?? [];
  load(make, isReturn && key === identity() + placeKey() ? earlier : null);
}

history.scrollRestoration = "manual";
setChildren(
  byId("contents"),
  TABS.map((page) => pageLink("a", { page }, say(page))),
);
byId("brand").addEventListener("click", () => (location.hash = href({ page: "today" })));
byId("language").addEventListener(
  "click",
  () => (location.search = `lang=${language === "ja" ? "en" : "ja"}`),
);
addEventListener("pagehide", rememberPlace);
deskEvents.on("redraw", () => {
  kept.clear();
  draw();
});
apiEvents.on("change", () => kept.forEach(([, page], name) => page === shown || kept.delete(name)));
follow("page", () => {
  if (identity() !== wanted) return draw({ isReturn: history.state?.wasShown });
  if (shown) keep();
  shown?.update?.();
});
setUpReader();
setUpIntake();
