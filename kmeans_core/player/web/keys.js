// @ts-check
// A widget keeps the focus after its choice is made, and with it the keys that drive the player.
// Once the choice is made, by pointer or by Enter, the next such key goes to the player instead.

const PLAYER_KEYS = [" ", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"];
let listening = new AbortController();

/** @param {Element} focused */
function isStillInUse(focused) {
  return focused.closest(".km-player, [role=dialog], [aria-expanded=true]") !== null;
}

export default function mount() {
  listening.abort(); // a change of theme mounts it again
  listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const memory = /** @type {Window & { hasChosen?: boolean }} */ (window); // outlasts one player

  /** @param {PointerEvent} event */
  const onPointer = ({ target }) => {
    memory.hasChosen = !(target instanceof HTMLInputElement && target.type !== "radio");
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const player = document.querySelector(".km-player");
    const isForPlayer = memory.hasChosen && PLAYER_KEYS.includes(event.key);
    memory.hasChosen = event.key === "Enter";
    if (!isForPlayer || !(player instanceof HTMLElement)) return;
    if (event.target instanceof Element && isStillInUse(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    player.focus({ preventScroll: true });
    player.dispatchEvent(new KeyboardEvent("keydown", event));
  };

  window.addEventListener("pointerup", onPointer, options);
  window.addEventListener("keydown", onKey, options);
  return () => listening.abort();
}
