// @ts-check
// The one player on the page.

import { Player } from "../../player/web/player.js";
import { find } from "./dom.js";

/** @import { Send, View } from "./view.js" */

/** @type {{ player: Player, root: HTMLElement, stage: string } | null} */
let mounted = null;

/** Tell the style sheet how much of the window is above the player, so that it fills the rest. */
function measureTop() {
  if (!mounted || document.fullscreenElement) return;
  mounted.root.style.setProperty("--above", `${mounted.root.getBoundingClientRect().top + scrollY}px`);
}

/**
 * @param {View["player"]} message  With none, the player is taken away.
 * @param {HTMLElement} holder
 * @param {string} stage  What it plays. Another stage gets a fresh player.
 * @param {Send} send
 */
export function showPlayer(message, holder, stage, send) {
  if (mounted && (!message || mounted.stage !== stage)) {
    mounted.player.close();
    mounted.root.remove();
    mounted = null;
  }
  if (!message) return;
  if (!mounted) {
    holder.replaceChildren(find("#player", HTMLTemplateElement).content.cloneNode(true));
    const root = find(".km-player", HTMLElement, holder);
    mounted = { player: new Player(root), root, stage };
  }
  measureTop();
  mounted.player.receive(message, (/** @type {object[]} */ actions) => send({ actions }));
}

new ResizeObserver(measureTop).observe(document.body);
