// @ts-check
// What the controls of every page share: stepping a number, closing a menu, downloading.

import { all, find } from "./dom.js";

/** @import { Send } from "./view.js" */

/** @param {Send} send */
export function listenToControls(send) {
  for (const button of all("[data-step]")) {
    button.onclick = () => {
      const input = find("input", HTMLInputElement, button.parentElement ?? button);
      input.stepUp(Number(button.dataset.step));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    };
  }
  for (const button of all("[data-download]")) {
    button.onclick = () => send({ download: button.dataset.download });
  }
  const closeMenus = (/** @type {EventTarget | null} */ except) => {
    const others = all(".menu").filter((menu) => !(except instanceof Node && menu.contains(except)));
    for (const menu of others) menu.removeAttribute("open");
  };
  document.addEventListener("pointerdown", ({ target }) => closeMenus(target));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
}
