// What every page has around its own sections: masthead, contents and theme.

const data = JSON.parse(byId("data").textContent);
const themeEvents = d3.dispatch("change");

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = (dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", dark);
    themeEvents.call("change");
  };
  apply(system.matches);
  system.addEventListener("change", () => apply(system.matches));
  byId("theme").addEventListener("click", () => apply(root.dataset.theme !== "dark"));
}

/** `facts` are [term, value] pairs to show under the headline. */
function drawMasthead(headline, facts, ...children) {
  document.title = `${headline} – shiwake`;
  byId("headline").textContent = headline;
  const inputs = [say("inputs"), formatList(data.run.inputs, 3)];
  fill(byId("masthead"), {}, [definitions("facts", [inputs, ...facts]), children]);
}

/** Links to the sections that are shown, so it is drawn last. */
function drawContents() {
  const link = ({ id }) => el("a", { href: `#${id}` }, byId(`${id}-title`).textContent);
  setChildren(byId("contents"), [...document.querySelectorAll("section:not([hidden])")].map(link));
}

function goToSection(id) {
  byId(`${id}-title`).focus({ preventScroll: true });
  byId(id).scrollIntoView();
}

setUpTheme();
addEventListener("scroll", hideTooltip, { passive: true });
