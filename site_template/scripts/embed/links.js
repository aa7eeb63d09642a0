// Links in an embed. One within it moves only the embed, and any other opens a new tab.

import { isShown, openDivesAround } from "../place/place.js";
import { goTo } from "../place/steps.js";
import { showToCopy } from "../sharing/clipboard.js";

const TAB_OPENS_WITHIN_MS = 1000;

export function connectLinks() {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const href = link?.getAttribute("href");
    if (href?.startsWith("#")) {
      event.preventDefault();
      show(document.getElementById(decodeURIComponent(href.slice(1))));
    } else if (link?.target && !(event.ctrlKey || event.metaKey)) offerIfRefused(link);
  });
}

function show(target) {
  const sheet = target.closest("[popover]");
  if (!sheet) {
    openDivesAround(target);
    return goTo(target);
  }
  if (!isShown(sheet)) sheet.showPopover();
  for (const item of sheet.querySelectorAll("li")) item.classList.toggle("sought", item === target);
  sheet.scrollTop = target.offsetTop - sheet.clientHeight / 3;
}

/** A sandbox may forbid new tabs, and says so only by opening none. */
function offerIfRefused(link) {
  const timer = setTimeout(() => {
    const sheet = link.closest("[popover]");
    if (sheet && isShown(sheet)) sheet.hidePopover(); // It would cover the notice.
    showToCopy(link.href, []);
  }, TAB_OPENS_WITHIN_MS);
  for (const type of ["blur", "visibilitychange"]) {
    addEventListener(type, () => clearTimeout(timer), { once: true });
  }
}
